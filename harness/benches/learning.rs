//! What the default learning is worth: how much stronger it makes the player, and whether its verdicts hold.
//!
//! `cargo bench --bench learning -- --help` lists the measurements.

mod common;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result};
use clap::{Parser, Subcommand};
use common::{RULESMITH, printed, verdict};
use rayon::prelude::*;
use rulesmith_engine::{Opening, Player, Seat, play_game};
use rulesmith_rules::{Color, RuleSet, Rules};
use serde_json::Value;
use tempfile::TempDir;

const NODES: u64 = 1000;
/// None of these was used to tune learning.
const FAR_FROM_CHESS: [&str; 8] = [
    r#"start="bbbbkbbb/pppppppp/8/8/8/8/PPPPPPPP/R1R1KR1R w - - 0 1""#,
    "knightmate",
    "berolina",
    "atomic",
    "circe",
    "extinction",
    "gardner",
    "white.pieces.bishop=BN+black.pieces.knight=NW+black.pieces.rook=RF",
];

#[derive(Parser)]
struct Options {
    #[command(subcommand)]
    measurement: Measurement,
    /// Games for each figure
    #[arg(long, default_value_t = 2000, global = true)]
    games: u64,
    /// Keep the studies in this folder, so that a stopped measurement goes on. Its times count only what was left to do.
    #[arg(long, global = true)]
    keep: Option<PathBuf>,
    /// Cargo passes this to every benchmark.
    #[arg(long, hide = true, global = true)]
    bench: bool,
}

#[derive(Subcommand)]
enum Measurement {
    /// The players of a default run against the unlearned one
    Gain {
        #[arg(default_values = ["chessreformed", "amazon", "torpedo"])]
        rules: Vec<String>,
    },
    /// White's score in a default run, and after four times its learning or at least 20,000 games
    Verdicts {
        #[arg(default_values = FAR_FROM_CHESS)]
        rules: Vec<String>,
    },
    /// How often the interval of one seed holds the mean of the other seeds
    Coverage {
        rules: String,
        #[arg(long, default_value_t = 10)]
        seeds: u32,
    },
}

fn main() -> Result<()> {
    let Options { measurement, games, keep, .. } = Options::parse();
    let temporary = TempDir::new()?;
    let studies = keep.as_deref().unwrap_or(temporary.path());
    let folder = |measurement: &str, rules: &str| studies.join(measurement).join(rules.replace(['/', '"'], "_"));
    match measurement {
        Measurement::Gain { rules } => rules.iter().try_for_each(|rules| gain(&folder("gain", rules), rules, games)),
        Measurement::Verdicts { rules } => {
            rules.iter().try_for_each(|rules| verdict_holds(&folder("verdicts", rules), rules, games))
        }
        Measurement::Coverage { rules, seeds } => coverage(&folder("coverage", &rules), &rules, games, seeds),
    }
}

/// The sample of a run in `folder`.
fn run(folder: &Path, rules: &str, games: u64, options: &[&str]) -> Result<Value> {
    fs::create_dir_all(folder)?;
    let mut command = Command::new(RULESMITH);
    command.current_dir(folder).args(["run", rules, "--baseline", "none", "--json", "--games", &games.to_string()]);
    let mut summary: Value = serde_json::from_str(&printed(command.args(options))?.0)?;
    Ok(summary["samples"][0].take())
}

/// An estimate's value and interval, in percent.
fn percent(estimate: &Value) -> [f64; 3] {
    ["value", "low", "high"].map(|field| 100.0 * estimate[field].as_f64().unwrap_or(f64::NAN))
}

fn learning(sample: &Value) -> String {
    let state = if sample["learning"]["settled"] == true { "settled" } else { "unsettled" };
    format!("{state} after {} games", sample["learning"]["games"])
}

fn gain(folder: &Path, name: &str, games: u64) -> Result<()> {
    let sample = run(folder, name, 1, &[])?;
    let (players, rules, unlearned) = (players(folder)?, Rules::new(&RuleSet::load(name)?)?, Player::default());
    let pair = |pair: u64| {
        let points = |side| {
            let player = |color| if color == side { &players[pair as usize % players.len()] } else { &unlearned };
            let mut seats = Color::ALL.map(|color| Seat::new(player(color), &rules, NODES));
            let Ok(game) = play_game(rules.start_numbered(pair as u32), &mut seats, Opening::new(pair));
            f64::from(game.outcome.result.quarters(side))
        };
        100.0 * (points(Color::White) + points(Color::Black)) / 8.0
    };
    let scores: Vec<f64> = (0..games / 2).into_par_iter().map(pair).collect();
    let (mean, deviation) = mean_and_deviation(&scores);
    println!("{name}: {mean:.1}% ±{:.1}, {}", 1.96 * deviation / (scores.len() as f64).sqrt(), learning(&sample));
    Ok(())
}

/// Those that played the only sample of the study in `folder`.
fn players(folder: &Path) -> Result<Vec<Player>> {
    let database = rusqlite::Connection::open(folder.join("study/games.sqlite"))?;
    let files = |shared: bool| -> Result<Vec<String>> {
        let query = "SELECT file FROM players WHERE (lesson IN (SELECT lesson FROM stages)) = ? ORDER BY rowid";
        Ok(database.prepare(query)?.query_map([shared], |row| row.get(0))?.collect::<Result<_, _>>()?)
    };
    let (shared, own) = (Player::from_text(files(true)?.last().context("nothing was learned")?)?, files(false)?);
    if own.is_empty() {
        return Ok(vec![Player::default()]);
    }
    Ok(own.iter().map(|file| Player::from_text_after(file, &shared)).collect::<Result<_, _>>()?)
}

fn verdict_holds(folder: &Path, rules: &str, games: u64) -> Result<()> {
    let start = Instant::now();
    let default = run(folder, rules, games, &[])?;
    let seconds = start.elapsed().as_secs_f64();
    let longer = (4 * default["learning"]["games"].as_u64().context("nothing was learned")?).max(20_000);
    // Another seed, so that the two have no stage in common.
    let long = run(folder, rules, games, &["--learn", &longer.to_string(), "--seed", "2"])?;
    let [early, late] = [&default, &long].map(|sample| percent(&sample["white_score"])[0]);
    println!(
        "{rules}: {early:.1}%, {} in {seconds:.0} s; {late:.1}% after {longer} (within 5 points: {})",
        learning(&default),
        verdict((early - late).abs() <= 5.0)
    );
    Ok(())
}

fn coverage(folder: &Path, rules: &str, games: u64, seeds: u32) -> Result<()> {
    let sample = |seed: u32| run(&folder.join(seed.to_string()), rules, games, &["--seed", &seed.to_string()]);
    let samples = (1..=seeds).map(sample).collect::<Result<Vec<_>>>()?;
    for figure in ["white_score", "draw_rate"] {
        let estimates = Vec::from_iter(samples.iter().map(|sample| percent(&sample[figure])));
        let (mean, deviation) = mean_and_deviation(&Vec::from_iter(estimates.iter().map(|[value, ..]| *value)));
        let count = f64::from(seeds);
        let holds = |[value, low, high]: &&[f64; 3]| (*low..=*high).contains(&((count * mean - value) / (count - 1.0)));
        let margin = estimates.iter().map(|[_, low, high]| (high - low) / 2.0).sum::<f64>() / count;
        println!(
            "{rules}, {figure}: {} of {seeds} intervals hold the others' mean; they claim ±{margin:.1}, and the seeds \
             spread by ±{:.1} around {mean:.1}%",
            estimates.iter().filter(holds).count(),
            1.96 * deviation
        );
    }
    Ok(())
}

fn mean_and_deviation(values: &[f64]) -> (f64, f64) {
    let (count, sum) = (values.len() as f64, values.iter().sum::<f64>());
    (sum / count, (values.iter().map(|value| (value - sum / count).powi(2)).sum::<f64>() / (count - 1.0)).sqrt())
}
