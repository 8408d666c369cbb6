//! The whole instrument on a rule that changes nothing: how often does a report give a verdict all the same?
//!
//! `cargo bench --bench null -- --help` lists the options.

mod common;

use std::process::Command;

use anyhow::{Context, Result};
use clap::Parser;
use common::{RULESMITH, printed, verdict};
use serde_json::Value;
use tempfile::TempDir;

/// Nobody can castle on the first move, so this is chess under another identity, with players and games of its own.
const SAME_AS_CHESS: &str = "chess+castling.from_move=2";

#[derive(Parser)]
struct Options {
    /// One study for each seed from 1 to this
    #[arg(long, default_value_t = 200)]
    seeds: u32,
    /// The options of each study
    #[arg(long, default_value = "--games 160 --nodes 100 --learn 80", allow_hyphen_values = true)]
    study: String,
    /// Cargo passes this to every benchmark.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let Options { seeds, study, .. } = Options::parse();
    let (mut verdicts, mut intervals, mut misses) = (0, 0, 0);
    for seed in 1..=seeds {
        let (folder, mut run) = (TempDir::new()?, Command::new(RULESMITH));
        run.current_dir(&folder)
            .args(["run", SAME_AS_CHESS, "--json", "--seed", &seed.to_string()])
            .args(study.split(' '));
        let summary: Value = serde_json::from_str(&printed(&mut run)?.0)?;
        let comparisons = summary["comparisons"].as_array().context("the summary has no comparisons")?;
        verdicts += u32::from(comparisons.iter().any(|comparison| comparison["significant"] == true));
        for difference in comparisons.iter().map(|comparison| &comparison["difference"]) {
            let (low, high) =
                difference["low"].as_f64().zip(difference["high"].as_f64()).context("an interval is missing")?;
            (intervals, misses) = (intervals + 1, misses + u32::from(!(low..=high).contains(&0.0)));
        }
        eprintln!("{verdicts} verdicts in {seed} studies");
    }
    let rate = 100.0 * f64::from(verdicts) / f64::from(seeds);
    println!("{verdicts} of {seeds} studies gave a verdict: {rate:.1}% (5% {})", verdict(rate <= 5.0));
    println!("{misses} of {intervals} intervals of a difference left out zero");
    Ok(())
}
