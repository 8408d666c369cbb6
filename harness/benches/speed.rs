//! Search speed against Fairy-Stockfish, games a second on two threads against one, and memory.

mod common;

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result};
use common::{RULESMITH, cost, fairy_stockfish, printed, verdict};
use rulesmith_engine::BENCH_POSITIONS;
use tempfile::TempDir;

/// A shared machine's speed drifts within seconds, so the two engines take turns position by position.
const ROUNDS: usize = 3;
const NODES: u64 = 300_000;
/// The default size of a sample.
const GAMES: u32 = 1000;

fn main() -> Result<()> {
    let fairy = fairy_stockfish()?;
    let [ours, theirs] = nodes_a_second([&[RULESMITH, "uci"], &[&fairy]])?;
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

/// Both engines search the same positions over UCI with the same table size, and both count a node for each move made.
/// Each position counts with its best time, which is the one least disturbed.
fn nodes_a_second(commands: [&[&str]; 2]) -> Result<[f64; 2]> {
    let (mut nodes, mut seconds) = ([0.0; 2], [0.0; 2]);
    for (_, fen) in BENCH_POSITIONS.iter().filter(|(rules, _)| *rules == "chess") {
        let mut best = [(0.0, f64::INFINITY); 2];
        for engine in [0, 1].repeat(ROUNDS) {
            let (searched, time) = search(commands[engine], fen)?;
            best[engine] = (searched, time.min(best[engine].1));
        }
        for (engine, (searched, time)) in best.into_iter().enumerate() {
            nodes[engine] += searched;
            seconds[engine] += time;
        }
    }
    Ok([nodes[0] / seconds[0], nodes[1] / seconds[1]])
}

/// The nodes and the seconds of one search, by an engine that has started and set up its table.
fn search(command: &[&str], fen: &str) -> Result<(f64, f64)> {
    let mut engine =
        Command::new(command[0]).args(&command[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (mut input, output) = engine.stdin.take().zip(engine.stdout.take()).context("both were piped")?;
    let mut lines = BufReader::new(output).lines().map_while(Result::ok);
    writeln!(input, "setoption name Hash value 16\nucinewgame\nposition fen {fen}\ngo depth 1")?;
    lines.find(|line| line.starts_with("bestmove"));

    let start = Instant::now();
    writeln!(input, "go nodes {NODES}")?;
    let searched = |line: String| line.split_once(" nodes ")?.1.split(' ').next()?.parse::<f64>().ok();
    let nodes = lines.take_while(|line| !line.starts_with("bestmove")).filter_map(searched).last();
    let seconds = start.elapsed().as_secs_f64();
    drop(input);
    engine.wait()?;
    Ok((nodes.context("the engine gave no count of nodes")?, seconds))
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
