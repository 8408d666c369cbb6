//! Where perpetual check loses, the proof that no side needs it.
//!
//! The tables take all endless play for a drawn game. That is right if a side can always keep its result, and come to a
//! move that gives no check or that leaves the component.

use rayon::prelude::*;
use rulesmith_rules::keys::Award;
use rulesmith_rules::{Color, Position};
use rustc_hash::FxHashMap;

use super::{Effort, Tables};
use crate::class::Class;
use crate::facts::Facts;
use crate::layouts::{self, Reading};
use crate::refusal::Refusal;
use crate::value::Value;

const BATCH: usize = 1 << 16;

pub fn check(facts: &Facts<'_>, tables: &Tables, classes: &[Class], effort: &mut Effort<'_>) -> Result<(), Refusal> {
    let set = facts.set();
    let is_punished = |color| matches!(set.side(color).scoring.perpetual_check, Some(Award::Loss | Award::Quarter));
    for class in classes.iter().filter(|class| set.draws.repetitions.is_some() && is_punished(class.state.turn)) {
        let table = tables.get(class).expect("it is solved");
        let needs_perpetual = |cell| {
            let (squares, value) = table.entry(cell);
            let checker = class.state.turn;
            let may_lose_by_it = value.plies().is_none() && value != Value::NONE && value.winner() != Some(!checker);
            let position = may_lose_by_it.then(|| layouts::position(facts, class, &squares).ok())??;
            let mut search = Search { facts, tables, classes, checker, value, seen: FxHashMap::default() };
            (!search.can_stop_checking(&position, 0)).then(|| position.fen())
        };
        for start in (0..table.index.cells()).step_by(BATCH) {
            let cells = (start..table.index.cells().min(start + BATCH)).into_par_iter();
            if let Some(fen) = cells.find_map_first(needs_perpetual) {
                return Err(Refusal::NotEnumerable(format!(
                    "in {fen} a side may hold out only by checking for ever, and with `scoring.perpetual_check` the \
                     result then depends on the moves that led there"
                )));
            }
            effort.report(0)?;
        }
    }
    Ok(())
}

struct Search<'a> {
    facts: &'a Facts<'a>,
    tables: &'a Tables,
    classes: &'a [Class],
    checker: Color,
    /// What the checker must keep.
    value: Value,
    /// By hash. A position that is still being searched counts as a failure, as it would be a repetition.
    seen: FxHashMap<u64, bool>,
}

impl Search<'_> {
    /// A longer run of checks counts as endless.
    const MAX_PLIES: u32 = 200;

    fn can_stop_checking(&mut self, position: &Position<'_>, plies: u32) -> bool {
        if let Some(&known) = self.seen.get(&position.hash()) {
            return known;
        }
        let is_checkers_turn = position.turn() == self.checker;
        let mut lines = Vec::new();
        for mv in position.legal_moves() {
            let mut after = position.clone();
            after.make(mv);
            let Ok(reading) = layouts::read(self.facts, &after) else { return false };
            match self.tables.value_of(&reading) {
                Some(value) if value == self.value => {}
                // Only the mirror image of its class may be solved. That counts against the checker.
                None if !is_checkers_turn => return false,
                _ => continue,
            }
            let is_check = after.in_check() && after.turn() != self.checker;
            let stops = is_checkers_turn && !is_check || self.has_left(&reading);
            match (stops, is_checkers_turn) {
                (true, true) => return true,
                (true, false) => {}
                (false, _) => lines.push(after),
            }
        }
        self.seen.insert(position.hash(), false);
        let (is_over, mut lines) = (lines.is_empty(), lines.iter());
        let stops = |after| plies < Self::MAX_PLIES && self.can_stop_checking(after, plies + 1);
        let can_stop = is_over || if is_checkers_turn { lines.any(stops) } else { lines.all(stops) };
        self.seen.insert(position.hash(), can_stop);
        can_stop
    }

    fn has_left(&self, reading: &Reading) -> bool {
        let Reading::Placed(placement) = reading else { return true };
        !self.classes.iter().any(|class| (&class.men, &class.state) == (&placement.class.men, &placement.class.state))
    }
}
