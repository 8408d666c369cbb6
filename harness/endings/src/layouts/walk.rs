//! Asking the rules about a placement and its moves.

use rulesmith_rules::{Reason, general};

use super::layout::{Move, Position, Rules, Scope, Setup};
use super::setup;
use crate::class::{Class, Placement, Squares};
use crate::facts::Facts;
use crate::layouts::{Reading, Shift, Status, Step, Walker};
use crate::refusal::Refusal;
use crate::value::Value;

pub struct Walk<'a> {
    facts: &'a Facts<'a>,
    rules: &'a Rules,
    class: &'a Class,
    usual_change: Option<u64>,
    setup: Setup,
    moves: Vec<Move>,
}

impl<'a> Walk<'a> {
    pub fn new(facts: &'a Facts<'a>, rules: &'a Rules, class: &'a Class, usual_change: Option<u64>) -> Self {
        Self { facts, rules, class, usual_change, setup: setup::without_men(facts, class), moves: Vec::new() }
    }

    fn position(&mut self, squares: &Squares) -> Option<Position<'a>> {
        let men = &squares[..self.class.men.len()];
        if (1..men.len()).any(|slot| men[..slot].contains(&men[slot])) {
            return None;
        }
        setup::place_men(self.facts, self.class, squares, &mut self.setup);
        // Where the rules drop the en passant square, the position is in another class.
        let position = Position::from_setup(self.rules, &self.setup).ok();
        position.filter(|position| position.en_passant() == self.setup.en_passant)
    }

    /// The shift that a move is, as far as the board shows.
    fn shift(&self, position: &Position<'_>, squares: &Squares, mv: Move) -> Option<Shift> {
        let changes = position.changes(mv);
        let ([left], [arrived]) = (changes.removed(), changes.added()) else { return None };
        let (from, to): (general::Square, general::Square) = (left.square.into(), arrived.square.into());
        let is_same_man = (left.color, left.piece) == (arrived.color, arrived.piece);
        let slot = squares.iter().position(|&square| square == from)?;
        (is_same_man && from != to && to != general::Square::Hand).then_some(Shift { slot, to })
    }

    fn may_offer_en_passant(&self, mv: Move) -> bool {
        self.facts.is_pawn(self.class.state.turn, mv.piece().into())
            && (mv.from().rank() as u8).abs_diff(mv.to().rank() as u8) > 1
    }

    /// For a move that has to be made to see where it leads.
    #[inline(never)]
    fn step(
        &self,
        position: &mut Position<'_>,
        squares: &Squares,
        mv: Move,
        shift: Option<Shift>,
    ) -> Result<Step, Refusal> {
        let hash_if_plain = if shift.is_some() { position.likely_hash_after(mv) } else { 0 };
        let undo = position.make(mv);
        let change_of_state = position.hash() ^ hash_if_plain;
        let step = match shift {
            Some(shift) if Some(change_of_state) == self.usual_change => Ok(Step::Usual(shift)),
            _ => read(self.facts, position).map(|read| match read {
                Reading::Over(value) => Step::End(value),
                Reading::Placed(placement) => {
                    let shift = shift.filter(|&shift| self.keeps_men(squares, shift, &placement));
                    Step::Other { placement: Box::new(placement), shift, change_of_state }
                }
            }),
        };
        position.unmake(&undo);
        step
    }

    /// Whether each man has the same marks after a shift as before.
    fn keeps_men(&self, squares: &Squares, shift: Shift, after: &Placement) -> bool {
        let mut squares = *squares;
        squares[shift.slot] = shift.to;
        self.class.men.iter().copied().zip(squares).all(|placed| after.placed().any(|other| other == placed))
    }
}

impl Walker for Walk<'_> {
    fn visit(&mut self, squares: &Squares, steps: &mut Vec<Step>) -> Result<Status, Refusal> {
        steps.clear();
        let Some(mut position) = self.position(squares) else { return Ok(Status::Illegal) };
        if let Some(value) = ending_by_position(&position)? {
            return Ok(Status::Over(value));
        }
        within_limits(&position)?;
        self.moves.clear();
        position.each_move(Scope::All, |mv| self.moves.push(mv));
        if self.moves.is_empty() {
            return Ok(Status::Over(Value::finished(position.outcome_without_moves().result)));
        }
        for &mv in &self.moves {
            match self.shift(&position, squares, mv) {
                Some(shift) if !self.facts.has_memory && !self.may_offer_en_passant(mv) => {
                    steps.push(Step::Usual(shift));
                }
                shift => steps.push(self.step(&mut position, squares, mv, shift)?),
            }
        }
        let repeated =
            position.outcome_despite_moves(u32::MAX).expect("a position that recurs without end ends the game");
        Ok(Status::Open(Value::endless(repeated.result)))
    }

    fn is_check(&mut self, squares: &Squares) -> bool {
        self.position(squares).is_some_and(|position| position.in_check())
    }
}

pub fn read(facts: &Facts<'_>, position: &Position<'_>) -> Result<Reading, Refusal> {
    match ending_by_position(position)? {
        Some(value) => Ok(Reading::Over(value)),
        None => setup::placement(facts, position).map(Reading::Placed),
    }
}

/// The end of a game that is over whether or not there is a move. The quiet-move rule is ignored.
fn ending_by_position(position: &Position<'_>) -> Result<Option<Value>, Refusal> {
    let despite_moves = || position.outcome_despite_moves(1).filter(|outcome| outcome.reason != Reason::QuietMoves);
    // Mate and stalemate come before those endings.
    let outcome = position.sudden_outcome().or_else(|| despite_moves().and_then(|_| position.outcome(1)));
    outcome.map(|outcome| within_limits(position).map(|()| Value::finished(outcome.result))).transpose()
}

fn within_limits(position: &Position<'_>) -> Result<(), Refusal> {
    position.check_limits().map_err(|error| Refusal::NotEnumerable(format!("in {}, {error}", position.fen())))
}
