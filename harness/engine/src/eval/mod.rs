//! The evaluation: linear terms that see the actual rules, plus a network that corrects them. In the narrow layout both
//! start from what was trained on chess. In the wide one the terms start from each kind's moves, and only a
//! lesson gives it a network.

pub mod draft;
pub mod narrow;
pub mod network;
mod positional;
pub mod prior;
pub mod refined;
pub mod shape;
pub mod terms;
pub mod weights;
pub mod wide;

use rulesmith_rules::{Color, GameResult, Position, RuleSet, Rules};

use self::draft::Inputs;
use self::terms::Term;
use crate::player::Player;
use crate::score;

/// Evaluates single positions of one rule set, in whichever layout that needs.
pub enum Judge {
    Narrow(Box<narrow::Evaluator>),
    Wide(Box<wide::Evaluator>),
}

impl Judge {
    pub fn new(player: &Player, rules: &Rules) -> Self {
        match (rules.narrow(), rules.wide()) {
            (Some(rules), _) => Self::Narrow(Box::new(narrow::Evaluator::new(player, rules, 0))),
            (_, rules) => Self::Wide(Box::new(wide::Evaluator::new(player, rules.expect("there are two layouts"), 0))),
        }
    }

    /// For the side to move. It also calls `count` with every term: its colour, its place and its amount for White.
    /// Gives the phase too.
    pub fn evaluate(&mut self, position: &Position<'_>, count: &mut dyn FnMut(Color, Term, f32)) -> (i32, i32) {
        match self {
            Self::Narrow(evaluator) => {
                let position = crate::layouts::narrow::position_in(position);
                evaluator.reset(position);
                (evaluator.evaluate(position), evaluator.each_term(position, count))
            }
            Self::Wide(evaluator) => {
                let position = crate::layouts::wide::position_in(position);
                evaluator.reset(position);
                (evaluator.evaluate(position), evaluator.each_term(position, count))
            }
        }
    }

    /// The linear terms' score for the side to move, and what the network sees.
    pub fn parts(&mut self, position: &Position<'_>) -> (i32, Inputs) {
        match self {
            Self::Narrow(evaluator) => {
                let position = crate::layouts::narrow::position_in(position);
                evaluator.reset(position);
                evaluator.parts(position)
            }
            Self::Wide(evaluator) => {
                let position = crate::layouts::wide::position_in(position);
                evaluator.reset(position);
                evaluator.parts(position)
            }
        }
    }
}

/// Whether one side hunts a bare king. Such games are all won, so results cannot teach how to win them.
pub fn is_hunt(position: &Position<'_>) -> bool {
    position.narrow().and_then(narrow::hunter).or_else(|| position.wide().and_then(wide::hunter)).is_some()
}

/// An evaluation for `turn` gives way to the worth of a `drawn` game as the halfmove `clock` nears its limit.
#[inline(always)]
pub fn faded(evaluation: i32, set: &RuleSet, clock: u32, drawn: GameResult, turn: Color) -> i32 {
    let left = set.draws.quiet_plies.unwrap_or(u32::MAX).saturating_sub(clock);
    let drawn = score::of_quarters(drawn.quarters(turn));
    drawn + (evaluation - drawn) * (100 + left.min(100) as i32) / 200
}

/// [`faded`] in a position.
pub fn faded_in(evaluation: i32, position: &Position<'_>) -> i32 {
    faded(evaluation, position.rules().set(), position.halfmove_clock(), position.result_if_drawn(), position.turn())
}

#[inline(always)]
fn sign(color: Color) -> i32 {
    score::relative(1, color)
}

/// A bonus for driving a bare king to a corner of a board with so many files and ranks, and walking up to it. Squares are
/// given as their files and ranks.
fn mating_net([own, bare]: [(i32, i32); 2], (files, ranks): (i32, i32)) -> i32 {
    const WON: i32 = 500;
    let off_centre = |index: i32, count: i32| (2 * index + 1 - count).abs() / 2;
    let apart = (own.0 - bare.0).abs() + (own.1 - bare.1).abs();
    WON + 30 * (off_centre(bare.0, files) + off_centre(bare.1, ranks)) - 20 * apart
}
