//! A naive interpreter of sentences. It walks their syntax trees, and shares only the parser with the fast code.
//!
//! It plays every game that has a sentence, a counter or a mark, and so states again how the keys meet them. It
//! alone knows other boards, other kinds, hands, first moves, passes and the zones of pawns and of promotion.

mod attacks;
mod book;
mod candidates;
mod conditions;
mod drops;
mod effects;
mod endings;
mod moves;
mod play;
mod powers;
mod progress;
mod sets;
mod state;
mod tags;

use std::cell::RefCell;

use rulesmith_rules::Color;

pub(super) use book::Book;
use book::Rule;
pub use progress::Progress;

use super::Model;

/// A turn has at most this many moves.
const LAST_STEP: u8 = 99;

/// The model while it works one thing out.
#[derive(Clone, Copy)]
pub(super) struct Interpreter<'a> {
    model: &'a Model,
    task: Task,
    /// Whether it looks for a reply to a drop that may not mate. The reply may.
    is_testing_mate: bool,
    /// Where to note how far each sentence gets, if anybody asks.
    progress: Option<&'a RefCell<Progress>>,
}

/// What is being worked out, which decides the clauses that are off.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Task {
    Moves,
    CanPlay,
    Attacks,
}

impl Model {
    /// `None` for a game whose keys the model states without it.
    pub(super) fn interpreter(&self) -> Option<Interpreter<'_>> {
        let has_state = !self.set.counters.is_empty() || !self.set.marks.is_empty();
        (self.book.has_sentences() || has_state || self.has_keys_of_interpreter).then_some(Interpreter {
            model: self,
            task: Task::Moves,
            is_testing_mate: false,
            progress: None,
        })
    }
}

impl<'a> Interpreter<'a> {
    fn working_out(self, task: Task) -> Self {
        Self { task, progress: None, ..self }
    }

    /// The clauses of a side that are on, in order.
    fn rules(self, color: Color) -> impl Iterator<Item = &'a Rule> {
        self.model.book.rules(color).iter().filter(move |rule| match self.task {
            Task::Moves => true,
            Task::CanPlay => !rule.holds_can_play,
            Task::Attacks => !rule.holds_can_play && !rule.holds_attack_or_check,
        })
    }
}
