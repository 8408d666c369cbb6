//! One game of a lesson, and what there is to learn from it.

use rulesmith_rules::general::Placed;
use rulesmith_rules::{Color, Game, Move, Position, Reason, Rules};

use super::NODES;
use crate::play::Opening;
use crate::player::Player;
use crate::searcher::{Limits, Searcher};
use crate::{eval, score};

/// Wide enough to reach lopsided positions, which are the ones that show what things are worth.
const WIDE_OPENING: Opening = Opening { plies: 12, noise: 250, seed: 0 };
/// A game with such an opening stops at this score.
const HOPELESS: i32 = 1000;
/// A game stops as a draw after so many plies.
const MOST_PLIES: usize = 400;

/// Where the games of a lesson start.
#[derive(Clone, Copy)]
pub struct Starts<'p, 'r> {
    pub rules: &'r Rules,
    /// In the place of the rules' own starts.
    pub position: Option<&'p Position<'r>>,
}

/// A game, in few enough bytes that thousands can be kept.
pub struct Practice {
    seed: u64,
    moves: Box<[Move]>,
    /// For each move, its score for White, and whether an evaluation should be held to its position.
    scores: Box<[(i16, bool)]>,
    /// White's share of the point at the end.
    ending: f64,
    /// White's quarters of the point, if the game started as those of a study do and was played to its end.
    pub result: Option<u8>,
}

impl<'r> Starts<'_, 'r> {
    fn of_game(self, seed: u64) -> Position<'r> {
        self.position.cloned().unwrap_or_else(|| self.rules.start_numbered((seed >> 32) as u32))
    }
}

impl Practice {
    /// Has `player` play itself. Half of all seeds give a wide opening.
    pub fn play(player: &Player, starts: Starts<'_, '_>, seed: u64) -> Self {
        let is_wide = seed.is_multiple_of(2);
        let opening = if is_wide { Opening { seed, ..WIDE_OPENING } } else { Opening::new(seed) };
        let (mut game, mut searcher) = (Game::new(starts.of_game(seed)), Searcher::new(player, starts.rules, NODES));
        let mut plies = Vec::new();
        let (ending, result) = loop {
            let (position, outcome) = (game.position(), game.outcome());
            if outcome.is_some_and(|outcome| outcome.reason == Reason::TooManyChoices) {
                return Self { seed, moves: Box::default(), scores: Box::default(), ending: 0.5, result: None };
            }
            let stopped = (plies.len() == MOST_PLIES).then(|| position.result_if_drawn());
            if let Some(result) = outcome.map(|outcome| outcome.result).or(stopped) {
                let quarters = result.quarters(Color::White);
                break (f64::from(quarters) / 4.0, Some(quarters).filter(|_| !is_wide));
            }
            let limits = Limits { nodes: Some(NODES), ..opening.limits(&game) };
            let choice = searcher.search(&game, &limits).expect("a game that is not over has a move");
            let score = score::relative(choice.score.into(), position.turn());
            if is_wide && score.abs() >= HOPELESS {
                break (score::expectation(score.into()), None);
            }
            plies
                .push((score as i16, limits.noise == 0 && !score::is_forced(score) && is_quiet(position, choice.best)));
            game.play(choice.best);
        };
        Self { seed, moves: game.moves().into(), scores: plies.into(), ending, result }
    }

    /// A game that has only `mv`, with this score for White.
    #[cfg(test)]
    pub fn of_one_move(mv: Move, score: i16) -> Self {
        let ending = score::expectation(score.into());
        Self { seed: 0, moves: [mv].into(), scores: [(score, true)].into(), ending, result: None }
    }

    /// What `look` makes of each position that an evaluation should be held to, and of its target: White's share of the
    /// point, judged by how the game went on. A target is the share `decay` of the next position's target, and the rest
    /// of the search's own score.
    pub fn examples<T>(
        &self,
        starts: Starts<'_, '_>,
        decay: f64,
        mut look: impl FnMut(&Position<'_>, f64) -> T,
    ) -> Vec<T> {
        let smoothed = |target: &mut f64, &(score, counts): &(i16, bool)| {
            *target = decay * *target + (1.0 - decay) * score::expectation(score.into());
            Some(counts.then_some(*target))
        };
        let targets = Vec::from_iter(self.scores.iter().rev().scan(self.ending, smoothed));
        let (mut position, mut examples) = (starts.of_game(self.seed), Vec::new());
        for (&mv, target) in self.moves.iter().zip(targets.into_iter().rev()) {
            examples.extend(target.map(|target| look(&position, target)));
            position.make(mv);
        }
        examples
    }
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
