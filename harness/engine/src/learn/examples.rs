//! What there is to learn from a game.

use rulesmith_rules::general::Placed;
use rulesmith_rules::{Color, Game, Move, Outcome, Position, Reason};

use super::strangeness;
use crate::{eval, score};

/// A position's target is this much the next position's target, and the rest the search's own score.
const TARGET_DECAY: f64 = 0.88;
/// Under rules that are no kin to chess the first scores mean little, so this much more of it is the next one's.
const STRANGE_DECAY: f64 = 0.07;

/// A quiet position, and White's share of the point there, judged by how the game went on.
pub struct Example<'r> {
    pub position: Position<'r>,
    pub target: f64,
}

/// One for each ply, or `None` if its position is not one that an evaluation should be held to.
pub fn examples<'r>(game: &Game<'r>, scores: &[i16], outcome: Outcome) -> impl Iterator<Item = Option<Example<'r>>> {
    let mut target = f64::from(outcome.result.quarters(Color::White)) / 4.0;
    let decay = TARGET_DECAY + STRANGE_DECAY * strangeness(game.start().rules());
    let mut smoothed = |&score: &i16| {
        target = decay * target + (1.0 - decay) * score::expectation(score.into());
        (target, score::is_forced(score.into()))
    };
    let targets: Vec<(f64, bool)> = scores.iter().rev().map(&mut smoothed).collect();
    game.plies().zip(targets.into_iter().rev()).map(move |((position, mv), (target, is_forced))| {
        (!is_forced && outcome.reason != Reason::TooManyChoices && is_quiet(&position, mv))
            .then_some(Example { position, target })
    })
}

pub fn is_quiet(position: &Position<'_>, best: Move) -> bool {
    let changes = position.general().changes(best);
    let is_kept =
        |added: &Placed| changes.removed().iter().any(|gone| (gone.color, gone.piece) == (added.color, added.piece));
    let changes_kinds = (position.rules().set().has_sentences() || !position.rules().is_narrow())
        && !changes.added().iter().all(is_kept);
    let changes_material =
        changes.added().len() != changes.removed().len() || best.general().promotion.is_some() || changes_kinds;
    !position.is_pressed() && !changes_material && !eval::is_hunt(position)
}
