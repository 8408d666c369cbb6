//! What large inputs cost: a report from a study and from PGN, and loading an opening book.
//!
//! `cargo bench --bench scale -- 100000 1000000` measures those numbers of games, and as many book positions.

mod common;

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use common::{RULESMITH, cost, printed};
use serde_json::Value;
use tempfile::TempDir;

/// Playing a million games would take hours, so these are played, and then copied under new numbers.
const PLAYED: u32 = 100;
/// Those of the default run.
const RULE_SETS: u32 = 5;

fn main() -> Result<()> {
    let mut sizes: Vec<u32> = std::env::args().filter_map(|argument| argument.parse().ok()).collect();
    sizes.extend(sizes.is_empty().then_some(100_000));
    for size in sizes {
        let folder = TempDir::new()?;
        let rulesmith = |arguments: &str| {
            let mut command = Command::new(RULESMITH);
            command.current_dir(&folder).args(arguments.split(' '));
            command
        };
        let each = size / RULE_SETS;
        printed(&mut rulesmith(&format!("run --learn 0 --games {PLAYED}")))?;
        write_book(&printed(&mut rulesmith("export --format jsonl"))?.0, size, &folder.path().join("book.epd"))?;
        multiply(&folder.path().join("study/games.sqlite"), each)?;
        ensure!(rulesmith("export").stdout(File::create(folder.path().join("games.pgn"))?).status()?.success());

        let megabytes = |name: &str| fs::metadata(folder.path().join(name)).map(|file| file.len() as f64 / 1e6);
        for (what, arguments, input) in [
            ("games from a study", "report study", "study/games.sqlite"),
            ("games from PGN", "report games.pgn", "games.pgn"),
            ("book positions", "run chess --openings book.epd --games 1 --learn 0 --out booked", "book.epd"),
        ] {
            let [seconds, memory] = cost(&mut rulesmith(arguments))?;
            println!("{size} {what} ({:.0} MB): {seconds:.1} s, and {memory:.0} MB of memory", megabytes(input)?);
        }
        for report in ["study", "report"] {
            let summary: Value = serde_json::from_slice(&fs::read(folder.path().join(report).join("summary.json"))?)?;
            ensure!(summary["samples"][0]["games"] == each, "the report in {report} left games out");
        }
        println!("the page has {:.1} MB", megabytes("study/report.html")?);
    }
    Ok(())
}

/// Gives each sample this many games.
fn multiply(database: &Path, games: u32) -> Result<()> {
    Ok(rusqlite::Connection::open(database)?.execute_batch(&format!(
        "WITH RECURSIVE copies(first) AS (SELECT {PLAYED} UNION ALL SELECT first + {PLAYED} FROM copies WHERE first + {PLAYED} < {games})
         INSERT INTO games SELECT sample, first + number, fen, moves, scores, result, reason, player, opening FROM copies, games;
         UPDATE plan SET json = replace(json, '\"games\":{PLAYED},', '\"games\":{games},');"
    ))?)
}

/// The positions of the games of chess, over and over.
fn write_book(games: &str, size: u32, path: &Path) -> Result<()> {
    let (chess, mut fens) = (rulesmith_rules::Rules::chess(), Vec::new());
    for line in games.lines().take(PLAYED as usize) {
        let (game, mut position): (Value, _) = (serde_json::from_str(line)?, chess.start());
        for text in game["moves"].as_array().context("a game has no moves")? {
            fens.push(position.fen() + "\n");
            position.make(position.parse_uci(text.as_str().unwrap_or_default())?);
        }
    }
    Ok(fs::write(path, fens.iter().cycle().take(size as usize).map(String::as_str).collect::<String>())?)
}
