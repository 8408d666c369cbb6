//! Whether a condition holds, and whether a move is of the sort that a clause is about.

use rulesmith_rules::syntax::{Comparison, Condition, MoveSort, Number, Pattern, Set, Side};
use rulesmith_rules::{Color, Square};

use super::Task;
use super::candidates::Candidate;
use super::play::Play;
use super::sets::View;
use crate::reference::Motion;

impl View<'_> {
    pub fn holds(&self, condition: &Condition) -> bool {
        let board = self.board;
        match condition {
            Condition::Not(inner) => !self.holds(inner),
            Condition::And(parts) => parts.iter().all(|part| self.holds(part)),
            Condition::Or(parts) => parts.iter().any(|part| self.holds(part)),
            Condition::Has(side, set) => !self.set(set).is_disjoint(board.occupied_by(self.color(*side))),
            Condition::Exists(set) => !self.set(set).is_empty(),
            Condition::Meets(first, second) => !self.set(first).is_disjoint(self.set(second)),
            Condition::Within(all, others) => {
                let all = self.set(all);
                !all.is_empty() && all.is_subset(self.set(others))
            }
            Condition::InCheck(side) => self.interpreter.in_check(board, self.color(*side)),
            Condition::White(side) => self.color(*side) == Color::White,
            Condition::ToMove(side) => self.color(*side) == board.turn,
            Condition::CanPlay { side, pattern, leaving } => self.can_play(*side, pattern, leaving.as_deref()),
            Condition::Compare(left, comparison, right) => {
                let (left, right) = (self.number(left), self.number(right));
                match comparison {
                    Comparison::Equal => left == right,
                    Comparison::Less => left < right,
                    Comparison::Greater => left > right,
                    Comparison::AtMost => left <= right,
                    Comparison::AtLeast => left >= right,
                }
            }
        }
    }

    pub fn number(&self, number: &Number) -> i64 {
        match number {
            Number::Digits(digits) => (*digits).into(),
            Number::Count(set) => self.set(set).len().into(),
            Number::Counter(counter) => {
                let values = self.board.counters[self.interpreter.model.counter_index(&counter.name)];
                values[self.color(counter.side) as usize].into()
            }
            Number::InHand(..) => unimplemented!("hands"),
            Number::MoveNumber => self.board.fullmove_number.into(),
            Number::Step => self.board.step.into(),
            Number::Sum(added, subtracted) => {
                let sum = |terms: &[Number]| terms.iter().map(|term| self.number(term)).sum::<i64>();
                sum(added) - sum(subtracted)
            }
        }
    }

    /// Whether a move from this position fits.
    pub fn fits(&self, pattern: &Pattern, candidate: &Candidate) -> bool {
        (pattern.sort != MoveSort::Promotion || candidate.promotion.is_some()) && self.may_fit(pattern, candidate)
    }

    /// The same, before it is known whether the move promotes.
    fn may_fit(&self, Pattern { sort, of, by, from, to }: &Pattern, candidate: &Candidate) -> bool {
        let is_of_sort = match sort {
            MoveSort::Any => true,
            MoveSort::Quiet => candidate.victim.is_none() && candidate.motion != Motion::Instead,
            MoveSort::Capture => candidate.victim.is_some(),
            MoveSort::Promotion => candidate.takes_pawn_to_last_rank(),
            MoveSort::Castling => matches!(candidate.motion, Motion::Castling(_)),
            MoveSort::Drop => false,
            MoveSort::EnPassant => candidate.motion == Motion::EnPassant,
        };
        let is_in = |square: Option<Square>, set: &Option<Set>| {
            set.as_ref().is_none_or(|set| square.is_some_and(|square| self.set(set).has(square)))
        };
        let names = candidate.names();
        is_of_sort
            && is_in(names.victim, of)
            && is_in(names.mover, by)
            && is_in(names.origin, from)
            && is_in(names.target, to)
    }

    fn can_play(&self, side: Side, pattern: &Pattern, leaving: Option<&Condition>) -> bool {
        let (color, mut board) = (self.color(side), self.board.clone());
        if color != board.turn {
            (board.turn, board.step) = (color, 1);
            (board.en_passant, board.double_stepped) = self.offer.unzip();
        }
        let interpreter = self.interpreter.working_out(Task::CanPlay);
        let before = View { interpreter, board: &board, ..*self };
        let is_such = |play: Play<'_>| {
            before.fits(pattern, &play.candidate)
                && leaving.is_none_or(|leaving| View { board: &play.board, ..before }.holds(leaving))
        };
        interpreter.plays(&board, |candidate| before.may_fit(pattern, candidate)).any(is_such)
    }
}
