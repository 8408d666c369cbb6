//! The tags that sentences give a move.

use rulesmith_rules::general::{BitBoard, Piece};

use super::powers::Powers;
use super::progress::Stage;
use super::{Interpreter, Rule};
use crate::reference::{Action, Board, Motion, Turn};

impl<'a> Interpreter<'a> {
    /// The names of a legal turn's tags from sentences, and those of `[pass_through]` and of a first move if it has them.
    pub fn tags(self, board: &Board, turn: &Turn) -> Vec<&'a str> {
        let mut sentences = turn.changed_by.clone();
        sentences.extend(turn.choice.as_ref().map(|choice| choice.sentence));
        if board.step > 1 {
            let repeaters = self.model.book.repeaters(turn.color).into_iter().map(|(sentence, _)| sentence);
            sentences.extend(repeaters.filter(|&sentence| board.again.is_none_or(|held| held == sentence)));
        }
        let mut names = Vec::new();
        if !matches!(
            turn.motion,
            Motion::Instead | Motion::Pass | Motion::Drop | Motion::Castling(_) | Motion::EnPassant
        ) {
            let powers = self.powers(board, turn.from);
            let enabling = self.enabling_rules(&powers, turn);
            enabling.iter().for_each(|rule| self.note(rule, Stage::Fired, 0));
            sentences.extend(enabling.iter().map(|rule| rule.sentence));
            let is_first_move = !turn.by_keys && powers.by_first_move(action(turn), powers.blockers()).has(turn.to);
            names.extend(is_first_move.then_some("first-move"));
            names.extend(self.needs_to_pass(&powers, turn, powers.passes_by_keys).then_some("pass-through"));
        }
        names.extend(sentences.into_iter().map(|sentence| self.model.sentence_name(turn.color, sentence)));
        names
    }

    /// The `can` clauses that make a move possible.
    fn enabling_rules(self, powers: &Powers<'a>, turn: &Turn) -> Vec<&'a Rule> {
        let (action, blockers) = (action(turn), powers.blockers());
        let giving = powers.grants(action).filter(|grant| powers.by_grant(grant, action, blockers).has(turn.to));
        let mut rules = Vec::from_iter(giving.filter(|_| !turn.by_keys).map(|grant| grant.rule));
        if !powers.passes.is_empty()
            && !self.arrives(powers, turn, (powers.occupied - powers.passes_by_keys) | powers.walls)
        {
            let needed = powers.passes.iter().filter(|&&(_, squares)| self.needs_to_pass(powers, turn, squares));
            rules.extend(needed.map(|&(rule, _)| rule));
        }
        rules
    }

    /// Whether the piece would get to its target past these blockers.
    fn arrives(self, powers: &Powers<'_>, turn: &Turn, blockers: BitBoard) -> bool {
        match turn.motion {
            Motion::DoubleStep if turn.piece == Piece::Pawn => self.double_steps(powers, blockers).has(turn.to),
            _ => powers.targets(action(turn), blockers).has(turn.to),
        }
    }

    /// Whether the pieces on these squares would stop it.
    fn needs_to_pass(self, powers: &Powers<'_>, turn: &Turn, squares: BitBoard) -> bool {
        !squares.is_empty() && !self.arrives(powers, turn, powers.blockers() | (squares & powers.occupied))
    }
}

fn action(turn: &Turn) -> Action {
    if turn.captured.is_some() { Action::Capture } else { Action::Move }
}
