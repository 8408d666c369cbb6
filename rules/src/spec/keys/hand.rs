//! `[hand]`: pieces that a side holds off the board, and how they come onto it.

use cozy_chess::Piece;

use super::{Clauses, Manner, Matchup, Mechanic, kinds, tags_where};
use crate::board::{KindName, Size};
use crate::spec::{Advice, Explanation, Fault, Key, Tag, Zone, as_piece_set, key};
use crate::spelling::any_of;

/// The table `[hand]`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hand {
    /// Whether what the side captures goes to its hand.
    pub captures: bool,
    /// Whether a promoted pawn goes there as a pawn. A kind whose letter has a `+` always goes as the kind without.
    pub reverts: bool,
    /// Whether the side may put a piece from its hand on an empty square, instead of moving.
    pub drops: bool,
    /// The only squares for that.
    pub zone: Option<Zone>,
    /// Whether it must drop while it can.
    pub compulsory: bool,
    /// The kinds that may not be dropped on a file that has one of the side's own.
    pub one_per_file: Vec<KindName>,
    /// The kinds whose drop may not give check.
    pub no_check: Vec<KindName>,
    /// The kinds whose drop may not give mate.
    pub no_mate: Vec<KindName>,
    /// Whether a piece that first leaves its square of the first rank may leave one from the hand there.
    pub gating: bool,
    /// Whether every drop resets the count of quiet moves, and not only that of a pawn.
    pub resets_clock: bool,
}

impl Default for Hand {
    fn default() -> Self {
        Self {
            captures: false,
            reverts: true,
            drops: true,
            zone: None,
            compulsory: false,
            one_per_file: Vec::new(),
            no_check: Vec::new(),
            no_mate: Vec::new(),
            gating: false,
            resets_clock: false,
        }
    }
}

impl Mechanic for Hand {
    fn table(&self) -> &'static str {
        "hand"
    }

    fn keys(&mut self) -> Vec<Key<'_>> {
        vec![
            key("captures", &mut self.captures),
            key("reverts", &mut self.reverts),
            key("drops", &mut self.drops),
            key("zone", &mut self.zone),
            key("compulsory", &mut self.compulsory),
            key("one_per_file", &mut self.one_per_file),
            key("no_check", &mut self.no_check),
            key("no_mate", &mut self.no_mate),
            key("gating", &mut self.gating),
            key("resets_clock", &mut self.resets_clock),
        ]
    }

    fn settle(&mut self, _: Size) -> Result<(), Fault> {
        as_piece_set("one_per_file", &mut self.one_per_file)?;
        as_piece_set("no_check", &mut self.no_check)?;
        as_piece_set("no_mate", &mut self.no_mate)?;
        Fault::unless(self.drops || !self.compulsory, "compulsory", "needs drops, and `hand.drops` is false")
    }

    fn explain(&self, Matchup { set, .. }: Matchup<'_>, out: &mut Explanation) {
        let unless_none = |kinds: &[KindName], words: &str| {
            (!kinds.is_empty()).then(|| format!("No player may drop {} {words}.", any_of(kinds)))
        };
        let place = self.zone.as_ref().map_or("an empty square".into(), |zone| format!("an empty square of {zone}"));
        let reverting = if self.reverts { ", a promoted pawn as a pawn" } else { "" };
        let drops = self.drops && set.has_hands();
        let rules = [
            self.captures.then(|| format!("A captured piece goes to its capturer's hand{reverting}.")),
            drops.then(|| format!("Instead of moving, a player may drop a piece from the hand on {place}.")),
            self.compulsory.then(|| "A player who can drop a piece must.".into()),
            self.resets_clock.then(|| "Every drop resets the count of quiet moves.".into()),
            unless_none(&self.one_per_file, "on a file that has another of the player's own"),
            unless_none(&self.no_check, "to give check"),
            unless_none(&self.no_mate, "to give mate"),
            self.gating.then(|| {
                "When a piece first leaves its square of the first rank, a piece from the hand may enter there in the \
                 same move. In castling that is the square of either piece."
                    .into()
            }),
        ];
        out.rules.extend(rules.into_iter().flatten());
        if drops {
            out.rulings.push(
                "No piece is dropped where it could never move, and no pawn on a rank where it may not stand. A dropped \
                 piece does not promote or castle."
                    .into(),
            );
        }
    }

    fn clauses(&self, out: &mut Clauses) {
        for kind in &self.one_per_file {
            out.own("hand.one_per_file", Manner::Plain, &format!("forbid a drop of {kind} to the file of my {kind}"));
        }
        let bans =
            [("hand.no_check", &self.no_check, ""), ("hand.no_mate", &self.no_mate, " and enemy cannot play any move")];
        for (name, pieces, more) in bans.into_iter().filter(|(_, pieces, _)| !pieces.is_empty()) {
            out.own(
                name,
                Manner::Plain,
                &format!("forbid a drop of {} leaving enemy is in check{more}", kinds(pieces)),
            );
        }
        if self.compulsory {
            out.own("hand.compulsory", Manner::DueDrop, "forbid any move from squares if I can play a drop");
        }
        let may_stand = |kind: KindName| kind != Piece::Pawn.into() || out.set.side(out.color).pawn.first_rank;
        let entering =
            out.vocabulary.kinds.iter().copied().filter(|&kind| out.set.may_enter(out.color, kind) && may_stand(kind));
        for kind in Vec::from_iter(entering.filter(|_| self.gating)) {
            for (sort, gates) in [("any move from gates", "the origin"), ("castling", "gates except the origin")] {
                let choice = format!("may choose gate in {gates} on empty squares: drop {kind} on gate");
                out.own("gating", Manner::Gate(kind), &format!("after {sort} if I have {kind} in hand: {choice}"));
            }
        }
    }

    fn tags(&self, Matchup { set, .. }: Matchup<'_>) -> Vec<Tag> {
        tags_where([(self.drops && set.has_hands(), Tag::DROP)]).collect()
    }

    fn advise(&self, advice: &mut Advice) {
        advice.limit_kinship(self.captures, 40);
        advice.hunts_king &= !self.captures;
    }
}
