//! `run` and `match`: plan, play what is missing, report.

use std::process::ExitCode;
use std::time::Instant;

use anyhow::Result;
use clap::Args;

use crate::digest::Digest;
use crate::exit::refuse;
use crate::plan::{Plan, Planner, Shard, StudyOptions};
use crate::progress::say;
use crate::publish::publish;
use crate::runner::{self, Cast, Goal};
use crate::store::Store;
use crate::{exit, interrupt, slurm};

const DEFAULT_ENTRANTS: [&str; 4] = ["rebirth", "chessreformed", "chessreformed-strict", "chessreformed-lite"];

/// Play each rule set against itself, and report how it differs from the baseline
#[derive(Args)]
#[command(after_help = "Examples:
  rulesmith run                                 Rebirth and the three ChessReformed games, beside chess
  rulesmith run my-variant.toml --games 5000    a rule file of your own
  rulesmith run torpedo --nodes 250,1000,4000   does the effect hold as play gets stronger?
  rulesmith run chess --vary castling.from_move=6..16:5
  rulesmith run rebirth --explain               why, and how much, does the rule matter?
  rulesmith run torpedo --openings book.epd
  rulesmith run --games 100000 --slurm 50 --sbatch=--time=2:00:00")]
pub struct Run {
    /// RULES, RULES@NODES or RULES@ENGINE:NODES
    #[arg(value_name = "ENTRANT", default_values = DEFAULT_ENTRANTS)]
    entrants: Vec<String>,
    /// What to compare with, or `none`. It is added if it is not an entrant [default: chess, or the built-in that the entrants change]
    #[arg(long, value_name = "RULES")]
    baseline: Option<String>,
    #[command(flatten)]
    options: StudyOptions,
}

/// Pit rule sets or strengths against each other, in a round robin of colour-swapped pairs
#[derive(Args)]
#[command(after_help = "Examples:
  rulesmith match rebirth chess                 what is Rebirth worth to the side that has it?
  rulesmith match chess@4000 chess@1000         what are four times the nodes worth?
  rulesmith match chess@5000 chess@fairy:5000 --engine fairy=fairy-stockfish")]
pub struct Match {
    /// RULES, RULES@NODES or RULES@ENGINE:NODES
    #[arg(value_name = "ENTRANT", required = true, num_args = 2..)]
    entrants: Vec<String>,
    /// Stop once the games tell whether the first entrant is ELO0 or ELO1 stronger, in logistic (not normalised) Elo; --games, if given, is a cap
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true, conflicts_with = "precision", value_parser = elo_bounds)]
    sprt: Option<[f64; 2]>,
    #[command(flatten)]
    options: StudyOptions,
}

impl Run {
    pub fn run(self) -> Result<ExitCode> {
        let (baseline, games) = (self.baseline.as_deref(), prepare(&self.options, false)?);
        conduct(Planner::new(&self.options)?.self_play(&self.entrants, baseline, games)?, &self.options)
    }
}

impl Match {
    pub fn run(self) -> Result<ExitCode> {
        let games = prepare(&self.options, self.sprt.is_some())?;
        conduct(Planner::new(&self.options)?.round_robin(&self.entrants, games, self.sprt)?, &self.options)
    }
}

/// Starts the threads, and gives the most games to play.
fn prepare(options: &StudyOptions, has_sprt: bool) -> Result<u64> {
    let is_open_ended = has_sprt || options.precision.is_some();
    if is_open_ended && options.shards().is_some() {
        refuse!(
            "--precision and --sprt decide from all games so far, which no shard has; with --shard or --slurm, give --games"
        );
    }
    options.threads.start()?;
    Ok(options.games(is_open_ended))
}

fn conduct((mut plan, cast): (Plan, Cast), options: &StudyOptions) -> Result<ExitCode> {
    interrupt::listen()?;
    if options.slurm.is_some() {
        let is_submitted = slurm::submit(&plan, cast, slurm::open(options)?, options)?;
        return Ok(if is_submitted { ExitCode::SUCCESS } else { exit::INTERRUPTED.into() });
    }
    let mut store = Store::open_to_write(&options.out)?;
    let mut digest = Digest::new(&plan)?;

    let (start, shard) = (Instant::now(), options.shard.unwrap_or(Shard::WHOLE));
    let played =
        runner::play_to_goal(&mut plan, Goal { precision: options.precision, shard }, &cast, &mut store, &mut digest)?;
    let faults = if interrupt::is_requested() { Ok(()) } else { runner::check_faults(&plan, shard, played, &store) };
    match played {
        _ if interrupt::is_requested() => {
            say(format_args!("Stopped after {played} games; the same command continues."));
        }
        0 if faults.is_err() => {}
        0 if options.shard.is_some() => say("This shard has no games left to play."),
        0 => say("The study already has every game."),
        1 => say("Played 1 game."),
        _ => say(format_args!("Played {played} games in {:.1} s.", start.elapsed().as_secs_f64())),
    }
    let was_interrupted = interrupt::is_requested();
    let study = digest.annotated_study(&plan, &store)?;
    faults.and(publish(&(study, digest.tally), store.folder(), options.json))?;
    if shard.count > 1 {
        say(format_args!("That is shard {shard}; `rulesmith merge` joins it with the others."));
    }
    Ok(if was_interrupted { exit::INTERRUPTED.into() } else { ExitCode::SUCCESS })
}

fn elo_bounds(text: &str) -> Result<[f64; 2], String> {
    let elo = |text: &str| text.trim().parse::<f64>().ok().filter(|elo| elo.abs() <= 1000.0);
    let bounds = text.split_once(',').and_then(|(low, high)| Some([elo(low)?, elo(high)?]));
    bounds
        .filter(|[low, high]| low < high)
        .ok_or_else(|| "expected two ratings from -1000 to 1000, the lower first, such as 0,10".into())
}
