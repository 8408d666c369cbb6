//! The mechanics. Each file holds one table of a rule file: its keys, their constraints, its rules in words, and the
//! clauses that it is shorthand for. The keys of the tables without clauses are compiled to the tables of the core.

pub mod blast;
pub mod board;
pub mod capture;
pub mod castling;
pub mod check;
pub mod draws;
pub mod extinction;
pub mod goal;
pub mod hand;
pub mod king;
pub mod notation;
pub mod pass;
pub mod pass_through;
pub mod pawn;
pub mod pieces;
pub mod poison;
pub mod promotion;
pub mod rebirth;
pub mod scoring;
pub mod shuffle;
pub mod start;

use cozy_chess::{Color, Piece};

use super::sentence::{self, Clause, Sentence, Vocabulary};
use super::{Advice, Explanation, Fault, Key, Kind, RuleSet, Tag};
use crate::board::{KindName, Reason, Size, betza};

/// Declares [`SideRules`], with its mechanics as a list.
macro_rules! side_rules {
    ($($table:ident: $keys:ty,)+) => {
        /// The tables that may differ between the colours.
        #[derive(Clone, Debug, Default, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct SideRules {
            $(#[doc = concat!("`[", stringify!($table), "]`")] pub $table: $keys,)+
            /// `[kinds]`, by name. [`RuleSet::kinds`] gives all that the side has.
            pub kinds: Vec<Kind>,
            /// `[rule]`, in the order in which they run.
            pub sentences: Vec<Sentence>,
        }

        impl SideRules {
            pub(crate) fn mechanics(&self) -> Vec<&dyn Mechanic> {
                vec![$(&self.$table),+]
            }

            pub(crate) fn mechanics_mut(&mut self) -> Vec<&mut dyn Mechanic> {
                vec![$(&mut self.$table),+]
            }
        }
    };
}

// Their order is that of a rule set's settings, which identify a game, so a new one goes last.
side_rules! {
    pawn: pawn::Pawn,
    castling: castling::Castling,
    capture: capture::Capture,
    goal: goal::Goal,
    pieces: pieces::Pieces,
    rebirth: rebirth::Rebirth,
    pass_through: pass_through::PassThrough,
    poison: poison::Poison,
    promotion: promotion::Promotion,
    blast: blast::Blast,
    king: king::King,
    check: check::Checks,
    extinction: extinction::Extinction,
    scoring: scoring::Scoring,
    hand: hand::Hand,
    pass: pass::Pass,
}

/// A table of a rule file.
pub(crate) trait Mechanic {
    fn table(&self) -> &'static str;

    fn keys(&mut self) -> Vec<Key<'_>>;

    /// Checks the constraints, and gives equal rules one form: sorted lists, and defaults for a mechanic that is off.
    fn settle(&mut self, size: Size) -> Result<(), Fault>;

    /// Checks the constraints that involve other tables, once all are settled.
    fn fit(&self, _: Matchup<'_>) -> Result<(), Fault> {
        Ok(())
    }

    /// Adds sentences for whatever differs from chess.
    fn explain(&self, _: Matchup<'_>, out: &mut Explanation);

    /// Adds the clauses that these keys are shorthand for.
    fn clauses(&self, _: &mut Clauses) {}

    /// The tags that moves can carry with these keys, besides those of its clauses.
    fn tags(&self, _: Matchup<'_>) -> Vec<Tag> {
        Vec::new()
    }

    /// Takes back whatever of the advice for chess does not hold with these keys.
    fn advise(&self, _: &mut Advice) {}
}

/// The tables of one side, with those that it plays against.
#[derive(Clone, Copy)]
pub(crate) struct Matchup<'a> {
    pub color: Color,
    pub own: &'a SideRules,
    pub enemy: &'a SideRules,
    pub set: &'a RuleSet,
}

impl Matchup<'_> {
    /// Whether this side lacks a rule, or some side that has it could use it. A rule for both colours may be idle for
    /// one.
    fn allows(self, has: impl Fn(&SideRules) -> bool, can_use: impl Fn(&SideRules, &SideRules) -> bool) -> bool {
        !has(self.own) || can_use(self.own, self.enemy) || has(self.enemy) && can_use(self.enemy, self.own)
    }
}

/// The clauses of one side's keys: those that it has itself, and those that they give to its enemy.
pub(crate) struct Clauses<'a> {
    pub set: &'a RuleSet,
    pub color: Color,
    pub vocabulary: Vocabulary,
    pub own: Vec<Shorthand>,
    pub enemy: Vec<Shorthand>,
}

/// A clause that keys stand for.
pub(crate) struct Shorthand {
    /// What refusals call it, and the tag of the moves that it acts on.
    pub name: &'static str,
    pub manner: Manner,
    pub clause: Clause,
}

/// What a clause of the keys says beyond its sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Manner {
    /// Nothing.
    Plain,
    /// Its effects are left out when a pawn is first played as a pawn, to see whether it promotes.
    AfterPromotion,
    /// Its choice is written like a promotion to this kind, after the move, and makes no capture compulsory.
    Suffix(Piece),
    /// Its `win`, which reads only the material, is a sudden win with this reason.
    Sudden(Reason),
    /// Its choice brings this kind from the hand, and is written with its letter alone.
    Gate(KindName),
    /// Its `can play` asks for a drop that is legal under every other clause.
    DueDrop,
    /// Its move is written as a pass.
    Pass,
}

impl<'a> Clauses<'a> {
    /// None yet, for the side of `color`.
    pub fn new(set: &'a RuleSet, color: Color) -> Self {
        Self { set, color, vocabulary: set.vocabulary(), own: Vec::new(), enemy: Vec::new() }
    }

    /// Those of a kind's `moves` that have an `i`.
    pub(super) fn first_moves(&mut self, kind: KindName, moves: &str) {
        let mut terms = betza::settled(moves);
        terms.retain_mut(|term| std::mem::take(&mut term.is_first_move));
        if !terms.is_empty() {
            self.own("first-move", Manner::Plain, &format!("my unmoved {kind} can move as {}", betza::write(&terms)));
        }
    }

    fn own(&mut self, name: &'static str, manner: Manner, sentence: &str) {
        self.own.push(Shorthand { name, manner, clause: sentence::clause_of_keys(sentence, &self.vocabulary) });
    }

    /// The sentence speaks for the enemy.
    fn enemy(&mut self, name: &'static str, manner: Manner, sentence: &str) {
        self.enemy.push(Shorthand { name, manner, clause: sentence::clause_of_keys(sentence, &self.vocabulary) });
    }
}

/// The words for the squares that are in any of `sets`.
fn union(sets: impl Iterator<Item = String>) -> String {
    format!("({})", sets.reduce(|all, set| format!("{all}/{set}")).unwrap_or("squares except squares".into()))
}

/// The words for the pieces of these kinds.
fn kinds(pieces: &[KindName]) -> String {
    union(pieces.iter().map(KindName::to_string))
}

/// `tags` without those whose condition is false.
fn tags_where<const N: usize>(tags: [(bool, Tag); N]) -> impl Iterator<Item = Tag> {
    tags.into_iter().filter_map(|(holds, tag)| holds.then_some(tag))
}
