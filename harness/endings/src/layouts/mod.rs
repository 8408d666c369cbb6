//! Between placements and the rules' own positions. That work is compiled once for each of the rules' layouts, and names
//! all that depends on the layout through `super::layout`.
#![allow(clippy::duplicate_mod, reason = "that is the purpose")]
#![allow(clippy::useless_conversion, reason = "the other layout needs it")]

mod narrow;
mod wide;

use rulesmith_rules::general::Square;
use rulesmith_rules::{Position, PositionError};

use crate::class::{Class, Placement, Squares};
use crate::facts::Facts;
use crate::refusal::Refusal;
use crate::value::Value;

/// A move that takes one man to an empty square, and leaves the others as they are.
#[derive(Clone, Copy, Debug)]
pub struct Shift {
    pub slot: usize,
    pub to: Square,
}

/// Where a move leads.
pub enum Step {
    /// To the class that shifts usually lead to.
    Usual(Shift),
    /// To the end of the game.
    End(Value),
    /// To any position.
    Other {
        /// In a box, so that the usual steps stay small.
        placement: Box<Placement>,
        shift: Option<Shift>,
        /// What the move does to the hash beyond the board. Two shifts in one class that share it lead to one class.
        change_of_state: u64,
    },
}

/// What a placement turns out to be.
pub enum Status {
    Illegal,
    Over(Value),
    /// With the value of play that goes on for ever.
    Open(Value),
}

/// What a position is to the solver.
pub enum Reading {
    /// The game is over whether or not there is a move, so it needs no table.
    Over(Value),
    Placed(Placement),
}

/// Visits positions of one class.
pub trait Walker {
    /// Finds what a placement is, and if it is open, where each of its moves leads.
    fn visit(&mut self, squares: &Squares, steps: &mut Vec<Step>) -> Result<Status, Refusal>;

    /// Whether it is a position, with the side to move in check.
    fn is_check(&mut self, squares: &Squares) -> bool;
}

/// `usual_change` is the [change of state](Step::Other::change_of_state) of the shifts that are [`Step::Usual`]. Under
/// rules without memory, all are but those that offer en passant.
pub fn walker<'a>(facts: &'a Facts<'a>, class: &'a Class, usual_change: Option<u64>) -> Box<dyn Walker + 'a> {
    match (facts.rules.narrow(), facts.rules.wide()) {
        (Some(rules), _) => Box::new(narrow::walk::Walk::new(facts, rules, class, usual_change)),
        (_, Some(rules)) => Box::new(wide::walk::Walk::new(facts, rules, class, usual_change)),
        _ => unreachable!("rules are in one of the layouts"),
    }
}

pub fn position<'r>(facts: &Facts<'r>, class: &Class, squares: &Squares) -> Result<Position<'r>, PositionError> {
    let mut setup = wide::setup::without_men(facts, class);
    wide::setup::place_men(facts, class, squares, &mut setup);
    facts.rules.general().position(&setup)
}

pub fn read(facts: &Facts<'_>, position: &Position<'_>) -> Result<Reading, Refusal> {
    match (position.narrow(), position.wide()) {
        (Some(position), _) => narrow::walk::read(facts, position),
        (_, Some(position)) => wide::walk::read(facts, position),
        _ => unreachable!("a position is in one of the layouts"),
    }
}
