//! The options of `run`, `match` and `balance`.

use std::path::PathBuf;

use clap::Args;
use rulesmith_engine::{MOVE_LIMIT, Opening};
use rulesmith_samples::{Definition, FIRST_STAGE};

use super::shard::{MAX_SHARDS, Shard};
use crate::input::{MAX_GAMES, MAX_NODES, PlayerFile, Threads, between};
use crate::outside::EngineArgs;

const DEFAULT_GAMES: u64 = 1000;
/// On a board of 8×8 these games take two cores from five to ten minutes.
const DEFAULT_BUDGET: u64 = 32_000;
/// `balance` learns several rule sets, each for just as long as one with unequal sides needs to be found settled.
pub const BALANCE_BUDGET: u64 = 8000;

/// Options that cannot change a result, and whether each takes a value.
const IMMATERIAL: [(&str, bool); 7] = [
    ("--threads", true),
    ("--out", true),
    ("--engine-timeout", true),
    ("--json", false),
    ("--shard", true),
    ("--slurm", true),
    ("--sbatch", true),
];

#[derive(Args)]
pub struct StudyOptions {
    /// Games for each rule set and strength, or for each pairing [default: 1000]
    #[arg(long, value_name = "N", value_parser = between(1, MAX_GAMES))]
    games: Option<u64>,
    /// Search nodes a move; several make a ladder of strengths
    #[arg(long, value_name = "N[,N…]", default_value = "1000", value_delimiter = ',', value_parser = between(1, MAX_NODES))]
    pub nodes: Vec<u64>,
    /// Quick games in which the player first learns each rule set; 0 for none [default: as many as it needs]
    #[arg(long, value_name = "N", value_parser = between(0, MAX_GAMES))]
    pub(super) learn: Option<u64>,
    /// Without --learn: stop learning a rule set after this many games, even if it has not settled
    #[arg(long, value_name = "N", default_value_t = DEFAULT_BUDGET, conflicts_with = "learn", value_parser = between(FIRST_STAGE, MAX_GAMES))]
    pub(super) learn_budget: u64,
    #[command(flatten)]
    pub(super) player: PlayerFile,
    /// Play until the score and the draw rate are each within ±P percentage points; --games, if given, is a cap
    #[arg(long, value_name = "P", value_parser = percentage_points)]
    pub precision: Option<f64>,
    /// One entrant for each value of a key. A value may be a range, such as 1..5 or 10..50:10; several keys multiply
    #[arg(long, value_name = "KEY=V,V…")]
    pub vary: Vec<String>,
    /// Add experiments: does knowing the rule matter, should its special moves be played at every chance, and does skill count?
    #[arg(long)]
    pub explain: bool,
    /// Start every game from this position
    #[arg(long)]
    pub(super) fen: Option<String>,
    /// Start from the positions in this file of EPD, FEN lines or PGN, each once before any repeats
    #[arg(long, value_name = "FILE", conflicts_with = "fen")]
    pub(super) openings: Option<PathBuf>,
    /// Plies in which moves are sampled among the near-best, for variety
    #[arg(long, value_name = "N", default_value_t = Opening::PLIES.into(), value_parser = between(0, MOVE_LIMIT as u64))]
    pub(super) opening_plies: u64,
    /// Another seed gives other, independent games
    #[arg(long, value_name = "N", default_value_t = Definition::SEED, value_parser = between(0, u64::MAX))]
    pub(super) seed: u64,
    #[command(flatten)]
    pub threads: Threads,
    /// The study's folder, which keeps the games and gets the report
    #[arg(long, value_name = "DIR", default_value = "study")]
    pub out: PathBuf,
    /// Print the summary as JSON instead of a table
    #[arg(long)]
    pub json: bool,
    /// Play only share I (from 0) of N; `merge` joins the shares
    #[arg(long, value_name = "I/N", help_heading = "Clusters")]
    pub shard: Option<Shard>,
    /// Learn here, and submit the games to Slurm as N tasks, with a job that merges and reports
    #[arg(long, value_name = "N", conflicts_with = "shard", value_parser = between(1, MAX_SHARDS), help_heading = "Clusters")]
    pub slurm: Option<u64>,
    /// An option for sbatch, such as --sbatch=--partition=short; may be repeated
    #[arg(long, value_name = "OPTION", requires = "slurm", allow_hyphen_values = true, help_heading = "Clusters")]
    pub sbatch: Vec<String>,
    #[command(flatten)]
    pub engines: EngineArgs,
}

impl StudyOptions {
    /// The most games to play, for a study that may stop earlier if `is_open_ended`.
    pub fn games(&self, is_open_ended: bool) -> u64 {
        self.games.unwrap_or(if is_open_ended { MAX_GAMES } else { DEFAULT_GAMES })
    }

    /// Whether games begin where their rules say.
    pub fn has_usual_start(&self) -> bool {
        self.fen.is_none() && self.openings.is_none()
    }

    /// Among how many shards the games are dealt, if they are.
    pub fn shards(&self) -> Option<u64> {
        self.slurm.or(self.shard.map(|shard| shard.count))
    }
}

/// Gives a fraction.
fn percentage_points(text: &str) -> Result<f64, String> {
    let points = text.trim_end_matches('%').parse::<f64>().ok().filter(|points| (0.01..=50.0).contains(points));
    points.map(|points| points / 100.0).ok_or_else(|| "expected percentage points from 0.01 to 50".into())
}

/// This process's command, as it could be typed again for the same results.
pub fn reproducing_command() -> String {
    let arguments = std::env::args_os().skip(1).map(|argument| argument.to_string_lossy().into_owned());
    command_without(&IMMATERIAL, arguments)
}

/// That `command` with a budget well above the `games` that it has learned from.
pub fn command_that_learns_longer(command: &str, games: u64) -> String {
    let arguments = shlex::split(command).unwrap_or_default().into_iter().skip(1);
    let command = command_without(&[("--learn", true), ("--learn-budget", true)], arguments);
    // A budget at which a stage ends wastes none of the stages so far.
    let budget = (FIRST_STAGE * (3 * games).div_ceil(FIRST_STAGE).next_power_of_two()).min(MAX_GAMES);
    let default = if command.starts_with("rulesmith balance ") { BALANCE_BUDGET } else { DEFAULT_BUDGET };
    if budget > default { format!("{command} --learn-budget {budget}") } else { command }
}

/// Each of the `options` comes with whether it takes a value.
fn command_without(options: &[(&str, bool)], mut arguments: impl Iterator<Item = String>) -> String {
    let mut words = vec!["rulesmith".to_owned()];
    while let Some(argument) = arguments.next() {
        match options.iter().find(|(name, _)| argument.split('=').next() == Some(name)) {
            Some(&(name, true)) if argument == name => _ = arguments.next(),
            Some(_) => {}
            None => words.push(shell_word(&argument)),
        }
    }
    words.join(" ")
}

/// `shlex` would also quote `=` and `,`, which are common here and harmless in an argument.
fn shell_word(word: &str) -> String {
    let is_plain = !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || "+,-./:=@_".contains(c));
    if is_plain { word.into() } else { shlex::try_quote(word).unwrap_or_default().into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_command_that_learns_longer_has_the_next_useful_budget() {
        let longer =
            |options, games| command_that_learns_longer(&format!("rulesmith run 'a b.toml' {options} --seed 2"), games);
        assert_eq!(longer("--learn 800", 800), "rulesmith run 'a b.toml' --seed 2");
        assert_eq!(longer("", 32_800), "rulesmith run 'a b.toml' --seed 2 --learn-budget 128000");
        assert_eq!(longer("--learn-budget=128000", 128_800), "rulesmith run 'a b.toml' --seed 2 --learn-budget 512000");
        assert_eq!(command_that_learns_longer("rulesmith balance a", 8800), "rulesmith balance a --learn-budget 32000");
    }
}
