//! The player's move, and its best lines.

use std::sync::atomic::AtomicBool;

use rulesmith_engine::{Limits, Line, Player, Searcher};
use rulesmith_reports::parts;
use rulesmith_rules::{Color, Game, pgn};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::request::{GameText, Refusal, load};

const MAX_NODES: u64 = 5_000_000;
const LINES: usize = 3;

#[derive(Deserialize)]
pub struct Search {
    #[serde(flatten)]
    game: GameText,
    nodes: u64,
    /// The most centipawns that chance adds to a move's score.
    #[serde(default)]
    noise: u16,
    #[serde(default)]
    seed: u64,
}

impl Search {
    fn limits<'a>(&self, stop: &'a AtomicBool) -> Result<Limits<'a>, Refusal> {
        if !(1..=MAX_NODES).contains(&self.nodes) || self.noise > 1000 {
            return Err(Refusal::new(format!("`nodes` must be from 1 to {MAX_NODES}, and `noise` at most 1000")));
        }
        let mut limits = Limits::nodes(self.nodes);
        (limits.stop, limits.noise, limits.noise_seed) = (Some(stop), self.noise, self.seed);
        Ok(limits)
    }
}

pub fn reply(search: &Search, stop: &AtomicBool) -> Result<Value, Refusal> {
    let (rules, limits) = (load(&search.game.rules)?, search.limits(stop)?);
    let game = search.game.play(&rules)?;
    let choice = game
        .outcome()
        .is_none()
        .then(|| Searcher::new(&Player::default(), &rules, search.nodes).search(&game, &limits));
    let best = choice.flatten().ok_or_else(|| Refusal::new("The game is over."))?.best;
    let position = game.position();
    Ok(json!({ "move": position.uci(best), "ply": parts::ply(position, best) }))
}

pub fn lines(search: &Search, stop: &AtomicBool) -> Result<Value, Refusal> {
    let (rules, limits) = (load(&search.game.rules)?, search.limits(stop)?);
    let game = search.game.play(&rules)?;
    if game.outcome().is_some() {
        return Ok(json!({ "lines": [], "depth": 0 }));
    }
    let analysis = Searcher::new(&Player::default(), &rules, search.nodes).analyse(&game, &limits, LINES, |_| {});
    let button = |line| {
        let ShownLine { moves, text, score, mate, .. } = ShownLine::of(&game, line);
        json!({ "move": moves.first(), "text": text, "score": score, "mate": mate })
    };
    let lines = Vec::from_iter(analysis.lines.iter().map(button));
    Ok(json!({ "lines": lines, "depth": analysis.depth }))
}

/// A line of the player's, from White's point of view.
#[derive(Serialize)]
pub struct ShownLine {
    /// In UCI notation.
    pub moves: Vec<String>,
    /// The same in SAN.
    pub san: Vec<String>,
    /// In centipawns, unless it is a mate.
    pub score: Option<i32>,
    /// In moves, and negative if Black wins.
    pub mate: Option<i32>,
    /// The moves with their numbers.
    #[serde(skip)]
    pub text: String,
}

impl ShownLine {
    /// That of a `line` from the last position of `game`.
    pub fn of(game: &Game<'_>, line: &Line) -> Self {
        let (mut played, sign) =
            (Game::new(game.position().clone()), if game.position().turn() == Color::White { 1 } else { -1 });
        line.moves.iter().for_each(|&mv| played.play(mv));
        let (moves, san) = played.plies().map(|(position, mv)| (position.uci(mv), position.san(mv))).unzip();
        let score = line.mate.is_none().then_some(sign * i32::from(line.score));
        Self { moves, san, score, mate: line.mate.map(|moves| sign * moves), text: pgn::numbered_moves(&played) }
    }
}
