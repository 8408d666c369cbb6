//! Odd situations, found by tests that know no variant: a comparison with other rules, the consequences of tagged
//! moves, and the shapes of checks.

mod captions;
mod cause;
mod checks;
mod consequence;
mod contrast;
mod counterpart;
mod difference;
mod forced_win;
mod idle_keys;
mod idle_sentences;
mod near_miss;
mod refusal;
mod renumber;
mod repetition;
mod smallest;

use rulesmith_rules::general::Setup;
use rulesmith_rules::{Example, Move, Position, Rules};

pub(crate) use contrast::Contrast;
pub(crate) use difference::is_of_sentence;
pub(crate) use forced_win::{forced_line, forced_win};
pub(crate) use idle_keys::idle_keys;
pub(crate) use idle_sentences::idle_sentences;
pub(crate) use near_miss::NearMisses;
pub(crate) use smallest::Smallest;

use crate::case::{is_affordable, sample};
use crate::grid::Grid;
use cause::Cause;
use checks::OddCheck;
use consequence::Consequence;
use difference::Difference;

/// A test that finds kinds of things in a setup.
pub(crate) trait Probe: Sync {
    /// Findings of one kind share one example. Examples are listed in this order.
    type Kind: Copy + Ord + Send + Sync;

    /// The board that its setups are on.
    fn grid(&self) -> Grid;

    /// Reports each finding, with the move that it is about. An invalid setup has none.
    fn scan(&self, setup: &Setup, report: &mut dyn FnMut(Self::Kind, Option<Move>));

    /// Puts a finding that `scan` reported for this setup into words.
    fn describe(&self, setup: &Setup, kind: Self::Kind, mv: Option<Move>) -> Example;

    /// What such a finding comes from, if findings of other kinds may come from the same.
    fn cause(&self, _setup: &Setup, _kind: Self::Kind, _mv: Option<Move>) -> Option<Cause> {
        None
    }
}

/// Everything that is odd about one rule set in a single position.
pub(crate) struct Oddities {
    /// The rule set, against the game that it is a change to.
    pub contrast: Contrast,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Oddity {
    Consequence(Consequence),
    Check(OddCheck),
    Difference(Difference),
}

impl Oddities {
    pub fn new(rules: &Rules) -> Self {
        Self { contrast: Contrast::with_baseline(rules) }
    }

    /// The setup as a position in which the game goes on, and whose moves can be looked at.
    fn open_position(&self, setup: &Setup) -> Option<Position<'_>> {
        self.contrast.position(0, setup).filter(|position| position.outcome(1).is_none() && is_affordable(position))
    }
}

impl Probe for Oddities {
    type Kind = Oddity;

    fn grid(&self) -> Grid {
        self.contrast.grid()
    }

    fn scan(&self, setup: &Setup, report: &mut dyn FnMut(Oddity, Option<Move>)) {
        self.contrast.scan(setup, &mut |difference, mv| report(Oddity::Difference(difference), mv));
        let Some(position) = self.open_position(setup) else { return };
        let moves = position.legal_moves();
        for mv in sample(&position, &moves) {
            Consequence::all(&position, mv, &moves).for_each(|found| report(Oddity::Consequence(found), Some(mv)));
            OddCheck::all(&position, mv).for_each(|found| report(Oddity::Check(found), Some(mv)));
        }
    }

    fn describe(&self, setup: &Setup, kind: Oddity, mv: Option<Move>) -> Example {
        let mut example = match (kind, self.open_position(setup).zip(mv)) {
            (Oddity::Difference(difference), _) => self.contrast.describe(setup, difference, mv),
            (Oddity::Consequence(consequence), Some((position, mv))) => consequence.describe(&position, mv),
            (Oddity::Check(check), Some((position, mv))) => check.describe(&position, mv),
            (_, None) => unreachable!("consequences and checks are found with a move in a valid position"),
        };
        example.rules.clone_from(&self.contrast.subjects[0].rules.set().name);
        example.is_forbidden = matches!(kind, Oddity::Difference(Difference::Legal { side: 1, .. }));
        example
    }

    fn cause(&self, setup: &Setup, kind: Oddity, mv: Option<Move>) -> Option<Cause> {
        let Oddity::Difference(difference) = kind else { return None };
        self.contrast.cause(setup, difference, mv)
    }
}
