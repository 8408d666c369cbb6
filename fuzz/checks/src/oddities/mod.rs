//! Odd situations, found by tests that know no variant: a comparison with other rules, the consequences of tagged
//! moves, and the shapes of checks.

mod captions;
mod checks;
mod consequence;
mod contrast;
mod counterpart;
mod difference;
mod forced_win;
mod idle_keys;
mod idle_sentences;
mod renumber;
mod repetition;
mod smallest;
mod why_illegal;

use rulesmith_rules::general::Setup;
use rulesmith_rules::{Example, Move, Position, Rules};

pub(crate) use contrast::Contrast;
pub(crate) use difference::is_of_sentence;
pub(crate) use forced_win::{forced_line, forced_win};
pub(crate) use idle_keys::idle_keys;
pub(crate) use idle_sentences::idle_sentences;
pub(crate) use smallest::Smallest;

use crate::case::{is_affordable, sample};
use crate::grid::Grid;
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

    fn position(&self, setup: &Setup) -> Option<Position<'_>> {
        self.contrast.position(0, setup)
    }
}

impl Probe for Oddities {
    type Kind = Oddity;

    fn grid(&self) -> Grid {
        self.contrast.grid()
    }

    fn scan(&self, setup: &Setup, report: &mut dyn FnMut(Oddity, Option<Move>)) {
        self.contrast.scan(setup, &mut |difference, mv| report(Oddity::Difference(difference), mv));
        let goes_on = |position: &Position<'_>| position.outcome(1).is_none() && is_affordable(position);
        let Some(position) = self.position(setup).filter(goes_on) else { return };
        let moves = position.legal_moves();
        for mv in sample(&position, &moves) {
            Consequence::all(&position, mv, &moves).for_each(|found| report(Oddity::Consequence(found), Some(mv)));
            OddCheck::all(&position, mv).for_each(|found| report(Oddity::Check(found), Some(mv)));
        }
    }

    fn describe(&self, setup: &Setup, kind: Oddity, mv: Option<Move>) -> Example {
        let mut example = match (kind, self.position(setup).zip(mv)) {
            (Oddity::Difference(difference), _) => self.contrast.describe(setup, difference, mv),
            (Oddity::Consequence(consequence), Some((position, mv))) => consequence.describe(&position, mv),
            (Oddity::Check(check), Some((position, mv))) => check.describe(&position, mv),
            (_, None) => unreachable!("consequences and checks are found with a move in a valid position"),
        };
        example.rules.clone_from(&self.contrast.subjects[0].rules.set().name);
        example
    }
}
