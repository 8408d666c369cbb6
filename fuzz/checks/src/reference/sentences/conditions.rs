//! Whether a condition holds, and whether a move is of the sort that a clause is about.

use rulesmith_rules::Color;
use rulesmith_rules::general::Square;
use rulesmith_rules::syntax::{Comparison, Condition, Filter, MoveSort, Number, Pattern, Relation, Set, Side};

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
            Number::InHand(side, kinds) => {
                let counted =
                    self.interpreter.model.pieces.iter().filter(|&&piece| self.is_among(piece, kinds.as_deref()));
                counted.map(|&piece| i64::from(self.board.held(self.color(*side), piece))).sum()
            }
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
            MoveSort::Quiet => candidate.victim.is_none() && !candidate.motion.is_instead(),
            MoveSort::Capture => candidate.victim.is_some(),
            MoveSort::Promotion => candidate.may_promote(self.interpreter.model),
            MoveSort::Castling => matches!(candidate.motion, Motion::Castling(_)),
            MoveSort::Drop => candidate.motion == Motion::Drop,
            MoveSort::EnPassant => candidate.motion == Motion::EnPassant,
        };
        let is_in = |square: Option<Square>, set: &Option<Set>| {
            set.as_ref().is_none_or(|set| square.is_some_and(|square| self.set(set).has(square)))
        };
        let names = candidate.names();
        is_of_sort
            && is_in(names.victim, of)
            && match candidate.motion {
                Motion::Drop => by.as_ref().is_none_or(|set| self.has_dropped(set, candidate)),
                _ => is_in(names.mover, by),
            }
            && is_in(names.origin, from)
            && is_in(names.target, to)
    }

    /// Whether a set holds the piece of a drop, which has a colour and a kind but no square.
    fn has_dropped(&self, set: &Set, drop: &Candidate) -> bool {
        match set {
            Set::Pieces { side, unmoved: false, kinds } => {
                side.is_none_or(|side| self.color(side) == drop.color) && self.is_among(drop.piece, kinds.as_deref())
            }
            Set::Union(parts) => parts.iter().any(|part| self.has_dropped(part, drop)),
            Set::Filtered(base, filters) => {
                let keeps = |filter: &Filter| {
                    filter.negated != (filter.relation == Relation::On && self.has_dropped(&filter.operand, drop))
                };
                self.has_dropped(base, drop) && filters.iter().all(keeps)
            }
            _ => false,
        }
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
