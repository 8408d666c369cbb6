//! The targets of `balance`: a fair game with archbishops within 15 minutes, and a fifth of the games on a grid.
//!
//! `cargo bench --bench balance -- --help` lists the options.

mod common;

use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result};
use clap::{Parser, ValueEnum};
use common::{RULESMITH, printed, verdict};
use rulesmith_rules::{Color, Piece, RuleSet, Rules};
use serde_json::Value;
use tempfile::TempDir;

const GRID: &str = "balance chess --vary white.pieces.queen=Q2..Q6 --vary black.pieces.rook=R2..R6 \
                    --vary black.pieces.bishop=B2..B5";

#[derive(Clone, Copy, ValueEnum)]
enum Target {
    Archbishops,
    Grid,
}

#[derive(Parser)]
struct Options {
    #[arg(default_values = ["archbishops", "grid"])]
    targets: Vec<Target>,
    /// That of the search. The independent run has the next
    #[arg(long, default_value_t = 1)]
    seed: u32,
    /// More options for the grid's search
    #[arg(long, default_value = "--nodes 50 --learn 0", allow_hyphen_values = true)]
    grid: String,
    /// Cargo passes this to every benchmark.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let Options { targets, seed, grid: options, .. } = Options::parse();
    targets.into_iter().try_for_each(|target| match target {
        Target::Archbishops => archbishops(seed),
        Target::Grid => grid(seed, &options),
    })
}

fn json(folder: &TempDir, arguments: &str, seed: u32) -> Result<Value> {
    let mut command = Command::new(RULESMITH);
    command.current_dir(folder).args(arguments.split_whitespace());
    command.args(["--json", "--threads", "2", "--seed", &seed.to_string()]);
    Ok(serde_json::from_str(&printed(&mut command)?.0)?)
}

fn score(of: &Value) -> Result<f64> {
    Ok(100.0 * of["white_score"]["value"].as_f64().context("White's score is missing")?)
}

fn archbishops(seed: u32) -> Result<()> {
    let (folder, start) = (TempDir::new()?, Instant::now());
    let answer = json(&folder, "balance white.pieces.bishop=BN", seed)?;
    let (minutes, best) = (start.elapsed().as_secs_f64() / 60.0, &answer["candidates"][0]);
    println!(
        "{} scores {:.1}%, found in {minutes:.1} minutes (15 {})",
        best["change"],
        score(best)?,
        verdict(minutes <= 15.0)
    );

    let file = best["file"].as_str().context("the best has no rule file")?;
    let rules = Rules::new(&RuleSet::load(&folder.path().join(file).display().to_string())?)?;
    let bishops = |color| (&*rules.set().side(color).pieces.bishop, rules.start().pieces(color, Piece::Bishop).len());
    let is_kept = bishops(Color::White) == ("BN", 2) && bishops(Color::Black).0 == "B";
    println!("White alone has the archbishops: {}", verdict(is_kept));

    let run = json(&folder, &format!("run {file} --games 2000 --baseline none --out check"), seed + 1)?;
    let score = score(&run["samples"][0])?;
    println!("An independent run gives {score:.1}% (45 to 55 {})", verdict((45.0..=55.0).contains(&score)));
    Ok(())
}

fn grid(seed: u32, options: &str) -> Result<()> {
    let answer = json(&TempDir::new()?, &format!("{GRID} {options}"), seed)?;
    let candidates = answer["candidates"].as_array().context("the answer has no candidates")?;
    let games = |of: &Value| of["games"].as_f64().context("the games are missing");
    let (used, each) = (games(&answer)?, games(&candidates[0])?);
    let share = used / (each * candidates.len() as f64);
    println!("{} scores {:.1}%", candidates[0]["change"], score(&candidates[0])?);
    println!(
        "{used} games, which is {share:.3} of {each} for each of {} (0.2 {})",
        candidates.len(),
        verdict(share <= 0.2)
    );
    Ok(())
}
