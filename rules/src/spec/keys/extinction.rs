//! `[extinction]`: losing every piece, or every piece of one kind, ends the game.

use cozy_chess::{Color, Piece};

use super::{Clauses, Manner, Matchup, Mechanic, tags_where};
use crate::board::{KindName, Reason, Size};
use crate::spec::{Advice, Explanation, Fault, Key, RuleSet, Tag, Wider, key, words};
use crate::spelling::list;

/// The table `[extinction]`. It belongs to the side that loses its pieces.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Extinction {
    /// Whether the rule is on.
    pub enabled: bool,
    /// The kinds that count. At least one. The six of chess together stand for all of a game's kinds.
    pub pieces: Vec<Piece>,
    all_pieces: Wider<KindName>,
    /// How many of those kinds must be gone.
    pub when: ExtinctionWhen,
    /// What that means for the side that has lost them.
    pub result: ExtinctionResult,
}

words! {
    /// How many of the kinds that count must be gone.
    ExtinctionWhen {
        /// Any one of them.
        Any = "any",
        /// All of them.
        All = "all",
    }
}

words! {
    /// The result for a side that is extinct.
    ExtinctionResult {
        /// It has lost.
        Loss = "loss",
        /// It has won.
        Win = "win",
    }
}

impl Default for Extinction {
    fn default() -> Self {
        let pieces = Piece::ALL.into_iter().rev().collect();
        Self {
            all_pieces: Wider::default(),
            enabled: false,
            pieces,
            when: ExtinctionWhen::Any,
            result: ExtinctionResult::Loss,
        }
    }
}

impl Extinction {
    /// `pieces`, with the kinds that chess lacks.
    pub fn kinds(&self) -> Vec<KindName> {
        self.all_pieces.get(&self.pieces)
    }

    /// The kinds that count for `color`. With other kinds than those of chess, all six stand for all that the game has,
    /// or if any one decides, for all that the side starts with.
    pub(crate) fn counted(&self, set: &RuleSet, color: Color) -> Vec<KindName> {
        let mut all = set.vocabulary().kinds;
        if !self.enabled
            || self.pieces.len() < Piece::NUM
            || all == KindName::of_chess() && set.board.size() == Size::CHESS
        {
            return self.kinds();
        }
        all.retain(|&kind| self.when == ExtinctionWhen::All || !set.squares_at_start(color, kind).is_empty());
        if all.is_empty() { self.kinds() } else { all }
    }

    #[inline]
    pub(super) fn ends_in(&self, result: ExtinctionResult) -> bool {
        self.enabled && self.result == result
    }
}

impl Mechanic for Extinction {
    fn table(&self) -> &'static str {
        "extinction"
    }

    fn keys(&mut self) -> Vec<Key<'_>> {
        vec![
            key("enabled", &mut self.enabled),
            self.all_pieces.key("pieces", &mut self.pieces),
            key("when", &mut self.when),
            key("result", &mut self.result),
        ]
    }

    fn settle(&mut self, _: Size) -> Result<(), Fault> {
        self.all_pieces.settle("pieces", &mut self.pieces)?;
        Fault::unless(!self.kinds().is_empty(), "pieces", "needs at least one kind of piece")?;
        if !self.enabled {
            *self = Self::default();
        }
        Ok(())
    }

    fn fit(&self, Matchup { own, .. }: Matchup<'_>) -> Result<(), Fault> {
        let needs_king =
            self.pieces.contains(&Piece::King) && (self.when == ExtinctionWhen::All || self.kinds().len() == 1);
        let cause =
            "can never all be lost, since a royal king is never captured; leave the king out, or set `king.role`";
        Fault::unless(!(self.enabled && needs_king && own.king.is_royal()), "pieces", cause)
            .map_err(|fault| fault.or_key("when"))
    }

    fn explain(&self, _: Matchup<'_>, out: &mut Explanation) {
        if !self.enabled {
            return;
        }
        let lacks = match (self.when, self.pieces.len()) {
            (ExtinctionWhen::All, Piece::NUM) => "has no piece left".into(),
            (ExtinctionWhen::Any, Piece::NUM) => "runs out of any one kind of piece".into(),
            (when, _) => {
                let lacks = self.kinds().into_iter().map(|kind| format!("no {kind}"));
                format!("has {} left", list(lacks, if when == ExtinctionWhen::All { "and" } else { "or" }))
            }
        };
        let result = if self.result == ExtinctionResult::Win { "wins" } else { "loses" };
        out.rules.push(format!("A player who {lacks} {result}."));
        if self.when == ExtinctionWhen::Any && self.pieces.contains(&Piece::Pawn) {
            out.rulings.push(format!("A player who promotes the last pawn {result} too."));
        }
    }

    fn tags(&self, _: Matchup<'_>) -> Vec<Tag> {
        tags_where([(self.enabled, Tag::EXTINCTION)]).collect()
    }

    fn clauses(&self, out: &mut Clauses) {
        let kinds = self.counted(out.set, out.color);
        let win_if = |holder: &str| {
            let lacks = Vec::from_iter(kinds.iter().map(|kind| format!("{holder} no {kind}")));
            format!("win if {}", lacks.join(if self.when == ExtinctionWhen::All { " and " } else { " or " }))
        };
        if self.ends_in(ExtinctionResult::Win) {
            out.own("extinction", Manner::Sudden(Reason::Extinction), &win_if("I have"));
        } else if self.ends_in(ExtinctionResult::Loss) {
            out.enemy("extinction", Manner::Sudden(Reason::Extinction), &win_if("enemy has"));
        }
    }

    fn advise(&self, advice: &mut Advice) {
        let sheds_all = self.ends_in(ExtinctionResult::Win) && self.when == ExtinctionWhen::All;
        advice.limit_kinship(self.enabled, 70);
        advice.limit_kinship(self.ends_in(ExtinctionResult::Win), if sheds_all { 0 } else { 40 });
        advice.values_material &= !sheds_all;
        advice.hunts_king &= !sheds_all;
    }
}
