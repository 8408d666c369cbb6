//! The counters, marks and other state of a setup under sentences.

use rulesmith_rules::general::BitBoard;
use rulesmith_rules::syntax::{Number, Part};
use rulesmith_rules::{Color, RuleSet};

use super::Dice;
use super::sketch::Sketch;

impl Sketch<'_, '_> {
    /// Marks come before the pieces, which a sentence may want to stand on them.
    pub(super) fn scatter_marks(&mut self) {
        for mark in &self.model.set().marks {
            let mut draw = || {
                let count = self.u.pick(&[0, 1, 1, 2, 4, 10]);
                let few: BitBoard = (0..count).filter_map(|_| self.u.square_in(self.model.squares)).collect();
                if !mark.blocks && self.u.one_in(8) { self.model.squares - few } else { few }
            };
            let sets = [draw(), draw()];
            if !self.u.one_in(4) {
                self.setup.marks.insert(mark.name.clone(), sets);
            }
        }
    }

    /// Marks some squares that matter, and draws the rest of what sentences keep.
    pub(super) fn finish_state(&mut self) {
        let (set, turn) = (self.model.set(), self.setup.turn);
        let occupied = self.occupied();
        for sets in self.setup.marks.values_mut() {
            for _ in 0..self.u.below(4) {
                let square = if self.u.one_in(2) { self.u.square_in(occupied) } else { self.u.pick_any(&self.foci) };
                sets[self.u.below(2)] |= square.into_iter().collect();
            }
        }

        let numbers = written_numbers(set);
        for counter in &set.counters {
            let mut draw = || {
                let near = self.u.pick(&numbers).saturating_add_signed(self.u.pick(&[0, -1, 1]));
                self.u.pick(&[near, near, 0, counter.max.into()]).min(counter.max.into()) as u8
            };
            self.setup.counters.insert(counter.name.clone(), [draw(), draw()]);
        }
        if self.u.one_in(2) {
            self.setup.fullmove_number = self.u.pick(&numbers).max(1);
        }
        if !self.u.one_in(4) {
            let moved: BitBoard = occupied.into_iter().filter(|_| self.u.one_in(3)).collect();
            self.setup.unmoved = Some(occupied - moved);
        }

        let [repeaters, _] = self.model.field_values(turn);
        if !repeaters.is_empty() && self.u.one_in(3) {
            self.setup.step = self.u.pick(&[2, 2, 2, 2, 3, 3, 98, 99]);
            self.setup.again = Some(self.u.pick(&repeaters).into());
        }
        let [_, endings] = self.model.field_values(if self.setup.step > 1 { turn } else { !turn });
        if self.u.one_in(24) {
            self.setup.ended = self.u.pick_any(&endings).map(String::from);
        }
    }
}

/// The numbers that the sentences compare with, and 1.
fn written_numbers(set: &RuleSet) -> Vec<u32> {
    let sentences = Color::ALL.into_iter().flat_map(|color| &set.side(color).sentences);
    let parts = sentences.flat_map(|sentence| Part::Clause(&sentence.tree().clause).walk());
    let written =
        parts.filter_map(|part| if let Part::Number(&Number::Digits(number)) = part { Some(number) } else { None });
    written.chain([1]).collect()
}
