//! Search speed against Fairy-Stockfish, games a second on two threads against one, and memory.

mod common;

use std::process::Command;
use std::time::Instant;

use anyhow::Result;
use common::race::nodes_a_second;
use common::{RULESMITH, cost, fairy_stockfish, printed, verdict};
use rulesmith_engine::BENCH_POSITIONS;
use tempfile::TempDir;

/// The default size of a sample.
const GAMES: u32 = 1000;

fn main() -> Result<()> {
    let fens = BENCH_POSITIONS.iter().filter(|(rules, _)| *rules == "chess").map(|(_, fen)| fen.to_string());
    let [ours, theirs] = nodes_a_second(&fairy_stockfish()?, "chess", &Vec::from_iter(fens), "nodes 300000")?;
    let ratio = ours / theirs;
    println!(
        "nodes a second in chess: {ours:.0}, Fairy-Stockfish {theirs:.0}: {ratio:.2}× (4× {})",
        verdict(ratio >= 4.0)
    );

    let [one, two] = [games_a_second(1)?, games_a_second(2)?];
    let ratio = two / one;
    println!("games a second: {two:.1} on two threads, {one:.1} on one: {ratio:.2}× (1.8× {})", verdict(ratio >= 1.8));

    for games in [2000, 20_000] {
        let [_, megabytes] = cost(&mut run(&TempDir::new()?, &format!("--games {games} --nodes 1")))?;
        println!("peak memory for {games} quick games: {megabytes:.0} MB");
    }
    Ok(())
}

fn run(study: &TempDir, options: &str) -> Command {
    let mut command = Command::new(RULESMITH);
    command.args(["run", "chess", "--learn", "0", "--out"]).arg(study.path()).args(options.split(' '));
    command
}

/// By the clock, from the start of the program to its end, so that storing and reporting count too.
fn games_a_second(threads: u32) -> Result<f64> {
    let (study, start) = (TempDir::new()?, Instant::now());
    printed(&mut run(&study, &format!("--games {GAMES} --threads {threads}")))?;
    Ok(f64::from(GAMES) / start.elapsed().as_secs_f64())
}
