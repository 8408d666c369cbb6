//! Arguments that several commands share, and the checks that turn them into values.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};
use clap::Args;
use rulesmith_engine::Player;
use rulesmith_rules::{Game, Position, RuleSet, Rules, text};

use crate::exit::{bad_input, refuse};
use crate::progress::say;

pub const MAX_NODES: u64 = 1_000_000_000;
pub const MAX_GAMES: u64 = 1_000_000_000;
pub const MAX_LINES: u64 = 500;
const MAX_THREADS: u64 = 1024;
pub const MAX_PLAYER_BYTES: u64 = 16 << 20;
/// For a thread that searches, which recurses to 128 plies.
pub const STACK_BYTES: usize = 8 << 20;

/// A parser for a whole number in a range.
pub fn between(low: u64, high: u64) -> impl Fn(&str) -> Result<u64, String> + Clone {
    move |text| {
        let number = text.trim().replace('_', "").parse().ok().filter(|number| (low..=high).contains(number));
        number.ok_or_else(|| format!("expected a whole number from {low} to {high}"))
    }
}

/// Each of its warnings is printed once, however many rule sets share it.
pub fn rule_set(name: &str) -> Result<RuleSet> {
    static SAID: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    let set = RuleSet::load(name).map_err(bad_input)?;
    let mut said = SAID.lock().unwrap_or_else(PoisonError::into_inner);
    for warning in set.ini_warnings.iter().filter(|&warning| said.insert(warning.clone())) {
        say(format_args!("warning: {warning}"));
    }
    for warning in set.warnings().into_iter().filter(|warning| said.insert(warning.clone())) {
        say(format_args!(
            "warning: {warning}\n  If it is meant, list the sentence's name in the file's `accept_warnings = [\"…\"]`."
        ));
    }
    Ok(set)
}

/// The game of White under one rule set and Black under another.
pub fn mixed_rules(white: &RuleSet, black: &RuleSet) -> Result<Rules> {
    RuleSet::mixed(white, black).and_then(|set| Rules::new(&set)).map_err(bad_input)
}

/// The position of `fen`, or else the start.
pub fn position<'r>(rules: &'r Rules, fen: Option<&str>) -> Result<Position<'r>> {
    let Some(fen) = fen else { return Ok(rules.start()) };
    let shown = format!("{fen:.120}");
    let refused = |error| bad_input(format!("the FEN {shown:?} is refused under `{}`: {error}", rules.set().name));
    Position::from_fen(rules, fen).map_err(refused)
}

/// The game from that position, after the moves of `--play`.
pub fn game<'r>(rules: &'r Rules, fen: Option<&str>, play: &[String]) -> Result<Game<'r>> {
    let mut game = Game::new(position(rules, fen)?);
    let words = play.iter().flat_map(|moves| moves.split_whitespace()).filter(|&word| word != "e.p.");
    for (index, text) in words.enumerate() {
        let refused = |error| bad_input(format!("move {} of --play: {error}", index + 1));
        within_limits(game.position())?;
        game.play(game.position().parse_move(text).map_err(refused)?);
    }
    within_limits(game.position())?;
    Ok(game)
}

/// Refuses a position whose moves cannot all be listed.
pub fn within_limits(position: &Position<'_>) -> Result<()> {
    position.check_limits().map_err(|error| bad_input(format!("in {}, {error}", position.fen())))
}

/// Refuses a start position in which there is nothing to play.
pub fn playable(start: &Position<'_>) -> Result<()> {
    within_limits(start)?;
    let Some(outcome) = start.outcome(1).map(|outcome| start.outcome_text(outcome)) else { return Ok(()) };
    refuse!("under `{}` the game is already over in {}: {outcome}", start.rules().set().name, start.fen())
}

/// One game's rules.
#[derive(Args)]
pub struct GameRules {
    /// A built-in's name, a rule file, or parts joined by `+`
    rules: String,
    /// Black's rules, if they differ from White's
    #[arg(long, value_name = "RULES")]
    black: Option<String>,
}

impl GameRules {
    pub fn load(&self) -> Result<Rules> {
        let white = rule_set(&self.rules)?;
        mixed_rules(&white, &self.black.as_deref().map_or_else(|| Ok(white.clone()), rule_set)?)
    }
}

#[derive(Args)]
pub struct PlayerFile {
    /// Start from a player that `learn` wrote, instead of the built-in one
    #[arg(long, value_name = "FILE")]
    player: Option<PathBuf>,
}

impl PlayerFile {
    pub fn load(&self) -> Result<Player> {
        let Some(path) = &self.player else { return Ok(Player::default()) };
        let refused = |cause: String| bad_input(format!("cannot use the player {}: {cause}", path.display()));
        let text = text::read(path, MAX_PLAYER_BYTES).map_err(|error| refused(error.to_string()))?;
        Player::from_text(&text).map_err(|error| refused(error.to_string()))
    }
}

#[derive(Args)]
pub struct Threads {
    /// How many threads to use; results do not depend on it [default: all cores]
    #[arg(long, value_name = "N", value_parser = between(1, MAX_THREADS))]
    threads: Option<u64>,
}

impl Threads {
    pub fn new(threads: u64) -> Self {
        Self { threads: Some(threads) }
    }

    /// `None` for all cores.
    pub fn count(&self) -> Option<u64> {
        self.threads
    }

    /// Sets up rayon's pool. Call it once, before any parallel work.
    pub fn start(&self) -> Result<()> {
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0) as usize).stack_size(STACK_BYTES);
        pool.build_global().context("cannot start the threads")
    }
}
