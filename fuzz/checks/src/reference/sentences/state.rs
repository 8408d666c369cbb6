//! What a position keeps for sentences: counters, marks, unmoved pieces, the step, and two names.

use rulesmith_rules::Color;
use rulesmith_rules::general::{BitBoard, Setup, Square};

use super::LAST_STEP;
use super::sets::spread;
use crate::reference::{Board, Model};

impl Model {
    /// Copies a setup without judging it. What it lacks has its starting value, and what the rules do not keep is dropped.
    pub fn board(&self, setup: &Setup) -> Board {
        let mut board = Board::of_keys(setup);
        let counters = self.set.counters.iter();
        board.counters = counters.map(|it| setup.counters.get(&it.name).copied().unwrap_or([it.start; 2])).collect();
        for mark in &self.set.marks {
            let start: BitBoard = mark.start.iter().copied().collect();
            let mirrored = mark.start.iter().map(|&square| self.size.relative(square, Color::Black)).collect();
            let [white, black] = setup.marks.get(&mark.name).copied().unwrap_or([start, mirrored]);
            let allowed = if mark.travels { board.occupied() } else { self.squares };
            board.marks.push([white & allowed, if mark.shared { white } else { black } & allowed]);
        }
        if self.book.uses_unmoved {
            let as_at_start = || {
                let start = self.start_squares();
                Square::ALL.into_iter().filter(|&square| board.at(square) == start[square as usize]).collect()
            };
            board.unmoved = setup.unmoved.unwrap_or_else(as_at_start) & board.occupied();
        }
        if setup.step > 1
            && let Some(&(first, _)) = self.book.repeaters(board.turn).first()
        {
            board.step = setup.step;
            let named = self.sentence_named(board.turn, setup.again.as_deref());
            board.again = self.book.remembers_again(board.turn).then(|| named.unwrap_or(first));
        }
        let has_ending = |&sentence: &usize| {
            self.book.rules(board.last_mover()).iter().any(|rule| rule.sentence == sentence && rule.ending.is_some())
        };
        board.ended = self.sentence_named(board.last_mover(), setup.ended.as_deref()).filter(has_ending);
        board
    }

    /// The position in the form that the fast code also gives.
    pub fn setup(&self, board: &Board) -> Setup {
        let mut setup = board.setup_of_keys();
        setup.counters =
            self.set.counters.iter().map(|counter| counter.name.clone()).zip(board.counters.clone()).collect();
        setup.marks = self.set.marks.iter().map(|mark| mark.name.clone()).zip(board.marks.clone()).collect();
        setup.unmoved = self.book.uses_unmoved.then_some(board.unmoved);
        setup.step = board.step;
        setup.again = board.again.map(|sentence| self.sentence_name(board.turn, sentence).into());
        setup.ended = board.ended.map(|sentence| self.sentence_name(board.last_mover(), sentence).into());
        setup
    }

    /// Whether no counter is beyond its `max`, the step is one that a turn can have, and the names that count fit.
    pub(in crate::reference) fn state_is_possible(&self, setup: &Setup, board: &Board) -> bool {
        let mut counters = board.counters.iter().zip(&self.set.counters);
        let keeps_ended =
            Color::ALL.into_iter().flat_map(|color| self.book.rules(color)).any(|rule| rule.ending.is_some());
        let is_among = |name: &Option<String>, color, field: usize| {
            name.as_deref().is_none_or(|name| self.field_values(color)[field].contains(&name))
        };
        counters.all(|(values, counter)| values.iter().all(|&value| value <= counter.max))
            && setup.step <= LAST_STEP
            && (board.again.is_none() || is_among(&setup.again, board.turn, 0))
            && (!keeps_ended || is_among(&setup.ended, board.last_mover(), 1))
    }

    /// The names of the sentences that can stand in the fields `again` and `ended` for a side.
    pub fn field_values(&self, color: Color) -> [Vec<&str>; 2] {
        let names = |has_it: fn(&super::Rule) -> bool| {
            let rules = self.book.rules(color).iter().filter(|rule| has_it(rule));
            rules.map(|rule| self.sentence_name(color, rule.sentence)).collect()
        };
        [names(|rule| rule.again.is_some()), names(|rule| rule.ending.is_some())]
    }

    pub(in crate::reference) fn sentence_name(&self, color: Color, sentence: usize) -> &str {
        self.side(color).sentences[sentence].name()
    }

    fn sentence_named(&self, color: Color, name: Option<&str>) -> Option<usize> {
        self.side(color).sentences.iter().position(|sentence| Some(sentence.name()) == name)
    }

    pub(super) fn counter_index(&self, name: &str) -> usize {
        self.set.counters.iter().position(|counter| counter.name == name).expect("a counter is declared")
    }

    pub(super) fn mark_index(&self, name: &str) -> usize {
        self.set.marks.iter().position(|mark| mark.name == name).expect("a mark is declared")
    }

    /// The squares of the marks that block, and the holes.
    pub(in crate::reference) fn walls(&self, board: &Board) -> BitBoard {
        let blocking = board.marks.iter().zip(&self.set.marks).filter(|(_, mark)| mark.blocks);
        spread(blocking, |(&[white, black], _)| white | black) | self.holes
    }

    /// The squares that are not empty.
    pub(in crate::reference) fn obstacles(&self, board: &Board) -> BitBoard {
        board.occupied() | self.walls(board)
    }
}
