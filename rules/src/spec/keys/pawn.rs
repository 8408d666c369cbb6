//! `[pawn]`: how pawns step, capture and promote.

mod explain;

use cozy_chess::Piece;

use super::{Matchup, Mechanic, promotion, tags_where};
use crate::board::{KindName, Size};
use crate::spec::{Advice, Explanation, Fault, Key, Tag, Wider, Zone, as_set, key, words};

/// The table `[pawn]`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pawn {
    /// The ranks from which a pawn may step two squares, counted from its owner's side.
    pub double_step_ranks: Vec<u32>,
    /// Whether a pawn may step along its rank.
    pub sideways: bool,
    /// Whether a pawn may step back.
    pub backward: bool,
    /// What a pawn may promote to. No pawn. With none it stays a pawn on the last rank.
    pub promotions: Vec<Piece>,
    all_promotions: Wider<KindName>,
    /// The directions in which it steps, besides those of `sideways` and `backward`.
    pub steps: Vec<Direction>,
    /// The directions in which it captures.
    pub captures: Vec<Direction>,
    /// Whether it may stand on its first rank.
    pub first_rank: bool,
    /// The squares from which it may step two, in the place of `double_step_ranks`.
    pub double_step_zone: Option<Zone>,
    /// The squares from which it may step three.
    pub triple_step_zone: Option<Zone>,
    /// Whether it may capture en passant.
    pub en_passant: bool,
}

words! {
    /// A direction as a pawn's owner sees it, to the left and to the right alike.
    Direction {
        /// Straight ahead.
        Forward = "forward",
        /// Ahead and one file aside.
        ForwardDiagonal = "forward-diagonal",
        /// Along the rank.
        Sideways = "sideways",
        /// Straight back.
        Backward = "backward",
        /// Back and one file aside.
        BackwardDiagonal = "backward-diagonal",
    }
}

impl Direction {
    pub(crate) fn ranks(self) -> i8 {
        [1, 1, 0, -1, -1][self as usize]
    }

    /// The files to the east that it may cross.
    pub(crate) fn files(self) -> &'static [i8] {
        if matches!(self, Self::Forward | Self::Backward) { &[0] } else { &[-1, 1] }
    }
}

impl Default for Pawn {
    fn default() -> Self {
        Self {
            all_promotions: Wider::default(),
            double_step_ranks: vec![2],
            sideways: false,
            backward: false,
            promotions: vec![Piece::Queen, Piece::Rook, Piece::Bishop, Piece::Knight],
            steps: vec![Direction::Forward],
            captures: vec![Direction::ForwardDiagonal],
            first_rank: false,
            double_step_zone: None,
            triple_step_zone: None,
            en_passant: true,
        }
    }
}

impl Pawn {
    /// `promotions`, with the kinds that chess lacks.
    pub fn promotion_kinds(&self) -> Vec<KindName> {
        self.all_promotions.get(&self.promotions)
    }

    pub(crate) fn has_new_directions(&self) -> bool {
        self.steps != [Direction::Forward] || self.captures != [Direction::ForwardDiagonal]
    }

    pub(crate) fn moves_as_in_chess(&self) -> bool {
        !self.has_new_directions() && !self.sideways && !self.backward
    }

    pub(crate) fn all_steps(&self) -> Vec<Direction> {
        let others = [self.sideways.then_some(Direction::Sideways), self.backward.then_some(Direction::Backward)];
        self.steps.iter().copied().chain(others.into_iter().flatten()).collect()
    }
}

impl Mechanic for Pawn {
    fn table(&self) -> &'static str {
        "pawn"
    }

    fn keys(&mut self) -> Vec<Key<'_>> {
        vec![
            key("double_step_ranks", &mut self.double_step_ranks),
            key("sideways", &mut self.sideways),
            key("backward", &mut self.backward),
            self.all_promotions.key("promotions", &mut self.promotions),
            key("steps", &mut self.steps),
            key("captures", &mut self.captures),
            key("first_rank", &mut self.first_rank),
            key("double_step_zone", &mut self.double_step_zone),
            key("triple_step_zone", &mut self.triple_step_zone),
            key("en_passant", &mut self.en_passant),
        ]
    }

    fn settle(&mut self, size: Size) -> Result<(), Fault> {
        as_set("double_step_ranks", &mut self.double_step_ranks)?;
        self.all_promotions.settle("promotions", &mut self.promotions)?;
        as_set("steps", &mut self.steps)?;
        as_set("captures", &mut self.captures)?;
        let lowest = if self.first_rank { 1 } else { 2 };
        let highest = u32::from(size.ranks - 2).max(2);
        let ranks_fit = self.double_step_ranks.iter().all(|rank| (lowest..=highest).contains(rank));
        let cause = format!("may hold only 2 to {highest}, and 1 if `pawn.first_rank` is true");
        Fault::unless(ranks_fit, "double_step_ranks", &cause)?;
        if self.double_step_zone.is_some() {
            self.double_step_ranks = Self::default().double_step_ranks;
        }
        let steps_fit = !self.steps.iter().any(|step| matches!(step, Direction::Sideways | Direction::Backward));
        Fault::unless(
            steps_fit,
            "steps",
            r#"may not hold "sideways" or "backward"; set `pawn.sideways` or `pawn.backward`"#,
        )
    }

    fn fit(&self, matchup: Matchup<'_>) -> Result<(), Fault> {
        let has_pawns = matchup.set.vocabulary().kinds.contains(&Piece::Pawn.into())
            || matchup.own.kinds.iter().any(|kind| kind.pawn);
        promotion::check_kinds("promotions", &if has_pawns { self.promotion_kinds() } else { Vec::new() }, matchup)
    }

    fn explain(&self, _: Matchup<'_>, out: &mut Explanation) {
        self.describe(out);
    }

    fn tags(&self, _: Matchup<'_>) -> Vec<Tag> {
        let torpedo = self.double_step_ranks.iter().any(|&rank| rank > 2)
            || self.double_step_zone.is_some()
            || self.triple_step_zone.is_some();
        tags_where([
            (torpedo, Tag::TORPEDO),
            (self.sideways, Tag::PAWN_SIDEWAYS),
            (self.backward, Tag::PAWN_BACK),
            (self.has_new_directions(), Tag::NEW_MOVEMENT),
            (self.first_rank, Tag::PAWN_FIRST_RANK),
        ])
        .collect()
    }

    fn advise(&self, advice: &mut Advice) {
        advice.limit_kinship(self.has_new_directions(), 50);
    }
}
