//! The solver, which keeps its tables from one ending to the next.

use std::ops::ControlFlow;

use rulesmith_rules::{Position, Rules};

use crate::answers::Forecast;
use crate::class::Class;
use crate::facts::Facts;
use crate::history;
use crate::layouts::{self, Reading};
use crate::refusal::Refusal;
use crate::solve::{self, Effort, Progress, Tables, Watcher};
use crate::value::Value;

/// The memory that a [`Solver`] may take for its tables, unless it is told otherwise.
pub const DEFAULT_MEGABYTES: u64 = 1000;

/// Solves endings under one rule set, on rayon's threads. No answer depends on how many there are.
pub struct Solver<'r> {
    pub(crate) facts: Facts<'r>,
    pub(crate) tables: Tables,
    pub(crate) watcher: Watcher<'r>,
    pub(crate) megabytes: u64,
    /// The positions that it may still visit.
    pub(crate) budget: u64,
}

impl<'r> Solver<'r> {
    /// One that has solved nothing yet.
    pub fn new(rules: &'r Rules) -> Self {
        Self {
            facts: Facts::new(rules),
            tables: Tables::default(),
            watcher: &|_| ControlFlow::Continue(()),
            megabytes: DEFAULT_MEGABYTES,
            budget: u64::MAX,
        }
    }

    /// It refuses an ending whose tables need more memory.
    pub fn with_megabytes(self, megabytes: u64) -> Self {
        Self { megabytes, ..self }
    }

    /// It refuses an ending that would take it beyond so many positions in all. Mirror images count once, and a position
    /// with very many moves counts for several.
    pub fn with_budget(self, positions: u64) -> Self {
        Self { budget: positions, ..self }
    }

    /// It tells `watcher` of its progress several times a second, and stops if that says so.
    pub fn watched_by(self, watcher: &'r dyn Fn(Progress<'_>) -> ControlFlow<()>) -> Self {
        Self { watcher, ..self }
    }

    /// What its endings take for granted under these rules, a sentence each.
    pub fn assumptions(&self) -> Vec<String> {
        history::assumptions(self.facts.rules, self.facts.move_number)
    }

    /// How a position under its rules ends with best play, if it is late in the game, every piece has moved, and the
    /// quiet-move rule is ignored.
    pub fn forecast(&mut self, position: &Position<'r>) -> Result<Forecast, Refusal> {
        self.value("", position).map(Value::forecast)
    }

    /// A line of play from a solved position may need a further class, which is a mirror image of one that is solved.
    pub(crate) fn value(&mut self, ending: &str, position: &Position<'_>) -> Result<Value, Refusal> {
        let reading = layouts::read(&self.facts, position)?;
        if let (None, Reading::Placed(placement)) = (self.tables.value_of(&reading), &reading) {
            self.solve_class(ending, &placement.class)?;
        }
        Ok(self.tables.value_of(&reading).expect("its class is solved"))
    }

    pub(crate) fn solve_class(&mut self, ending: &str, class: &Class) -> Result<(), Refusal> {
        let (has_earlier_tables, bytes) = (self.tables.bytes() > 0, self.megabytes.saturating_mul(1_000_000));
        let mut effort = Effort::new(ending, self.watcher, &mut self.budget, bytes);
        match solve::solve(&self.facts, &mut self.tables, class, &mut effort) {
            Err(Refusal::Memory(_)) if has_earlier_tables => {
                self.tables.clear();
                self.solve_class(ending, class)
            }
            solved => solved,
        }
    }
}
