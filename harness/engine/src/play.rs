//! Playing a game to its end.

use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;
use rulesmith_rules::{Color, Game, GameRecord, Move, Outcome, Position, Reason, Rules};

use crate::player::Player;
use crate::score;
use crate::searcher::{Limits, Searcher};

/// A game that reaches this many plies stops as a draw.
pub const MOVE_LIMIT: usize = 2000;

/// How a game gets its variety: its first moves are sampled among the near-best.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Opening {
    /// How many plies are sampled.
    pub plies: u32,
    /// How far below the best a sampled move may score, in centipawns.
    pub noise: u16,
    /// Seeds the sampling.
    pub seed: u64,
}

impl Opening {
    /// The plies that are sampled by default.
    pub const PLIES: u32 = 8;
    const NOISE: u16 = 50;

    /// The default sampling.
    pub fn new(seed: u64) -> Self {
        Self { plies: Self::PLIES, noise: Self::NOISE, seed }
    }

    /// The noise for the next move of `game`, as limits that set no budget.
    pub fn limits(&self, game: &Game<'_>) -> Limits<'static> {
        let ply = game.moves().len() as u64;
        let noise_seed = SplitMix64::seed_from_u64(SplitMix64::seed_from_u64(self.seed).next_u64() ^ ply).next_u64();
        Limits { noise: if ply < self.plies.into() { self.noise } else { 0 }, noise_seed, ..Limits::default() }
    }
}

/// One side of a game.
pub trait Chooser {
    /// Why it may fail to give a move.
    type Error;

    /// A legal move, and its score for the side to move. The game is not over. `limits` holds the opening's noise,
    /// if any; the chooser sets its own budget.
    fn choose(&mut self, game: &Game<'_>, limits: Limits<'_>) -> Result<(Move, i16), Self::Error>;
}

/// The player with a budget of nodes for each move, fresh for one game.
pub struct Seat {
    searcher: Searcher,
    nodes: u64,
}

impl Seat {
    /// Seats `player` at a game under `rules`.
    pub fn new(player: &Player, rules: &Rules, nodes: u64) -> Self {
        Self { searcher: Searcher::new(player, rules, nodes), nodes }
    }
}

impl Chooser for Seat {
    type Error = std::convert::Infallible;

    fn choose(&mut self, game: &Game<'_>, limits: Limits<'_>) -> Result<(Move, i16), Self::Error> {
        let choice = self.searcher.search(game, &Limits { nodes: Some(self.nodes), ..limits });
        Ok(choice.map(|choice| (choice.best, choice.score)).expect("a game that is not over has a move"))
    }
}

/// Plays from `start` until the rules or [`MOVE_LIMIT`] end the game. `seats` are White's and Black's.
///
/// A game that ends with [`Reason::TooManyChoices`] is a fault of its rules, and must not be counted.
pub fn play_game<C: Chooser>(
    start: Position<'_>,
    seats: &mut [C; 2],
    opening: Opening,
) -> Result<GameRecord, C::Error> {
    let (game, scores, outcome) = play(start, seats, opening)?;
    let mut record = GameRecord::new(&game, outcome);
    record.scores = scores;
    Ok(record)
}

/// Gives the game, its scores for White and its outcome.
pub(crate) fn play<'r, C: Chooser>(
    start: Position<'r>,
    seats: &mut [C; Color::NUM],
    opening: Opening,
) -> Result<(Game<'r>, Vec<i16>, Outcome), C::Error> {
    let (mut game, mut scores) = (Game::new(start), Vec::new());
    loop {
        let stopped = Outcome { result: game.position().result_if_drawn(), reason: Reason::MoveLimit };
        if let Some(outcome) = game.outcome().or((scores.len() == MOVE_LIMIT).then_some(stopped)) {
            return Ok((game, scores, outcome));
        }
        let turn = game.position().turn();
        let (mv, score) = seats[turn as usize].choose(&game, opening.limits(&game))?;
        scores.push(score::relative(score.into(), turn) as i16);
        game.play(mv);
    }
}
