//! Search speed against Fairy-Stockfish, games a second on two threads against one, and memory.

mod common;

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result};
use common::{RULESMITH, fairy_stockfish, printed, verdict};
use rulesmith_engine::BENCH_POSITIONS;
use tempfile::TempDir;

/// The two things compared take turns, and each keeps its best round, which is the one least disturbed.
const ROUNDS: usize = 3;
const NODES: u64 = 300_000;
const GAMES: u32 = 300;

fn main() -> Result<()> {
    let fairy = fairy_stockfish()?;
    let [ours, theirs] = best_of(|| Ok([nodes_a_second(&[RULESMITH, "uci"])?, nodes_a_second(&[&fairy])?]))?;
    let ratio = ours / theirs;
    println!(
        "nodes a second in chess: {ours:.0}, Fairy-Stockfish {theirs:.0}: {ratio:.2}× (4× {})",
        verdict(ratio >= 4.0)
    );

    let [one, two] = best_of(|| Ok([games_a_second(1)?, games_a_second(2)?]))?;
    let ratio = two / one;
    println!("games a second: {two:.1} on two threads, {one:.1} on one: {ratio:.2}× (1.8× {})", verdict(ratio >= 1.8));

    for games in [2000, 20_000] {
        println!("peak memory for {games} quick games: {:.0} MB", peak_megabytes(games)?);
    }
    Ok(())
}

fn best_of(round: impl Fn() -> Result<[f64; 2]>) -> Result<[f64; 2]> {
    (0..ROUNDS).try_fold([0.0_f64; 2], |best, _| round().map(|rates| [best[0].max(rates[0]), best[1].max(rates[1])]))
}

/// Both engines search the same positions over UCI with the same table size, and both count a node for each move made.
fn nodes_a_second(command: &[&str]) -> Result<f64> {
    let mut engine =
        Command::new(command[0]).args(&command[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (mut input, output) = engine.stdin.take().zip(engine.stdout.take()).context("both were piped")?;
    let mut lines = BufReader::new(output).lines().map_while(Result::ok);
    let (mut nodes, mut seconds) = (0.0, 0.0);
    for (_, fen) in BENCH_POSITIONS.iter().filter(|(rules, _)| *rules == "chess") {
        writeln!(input, "setoption name Hash value 16\nucinewgame\nposition fen {fen}\ngo depth 1")?;
        lines.find(|line| line.starts_with("bestmove"));
        let start = Instant::now();
        writeln!(input, "go nodes {NODES}")?;
        let searched = |line: String| line.split_once(" nodes ")?.1.split(' ').next()?.parse::<f64>().ok();
        nodes += lines
            .by_ref()
            .take_while(|line| !line.starts_with("bestmove"))
            .filter_map(searched)
            .last()
            .context("no count")?;
        seconds += start.elapsed().as_secs_f64();
    }
    drop(input);
    engine.wait()?;
    Ok(nodes / seconds)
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

/// The high-water mark of resident memory, as Linux last showed it before the run ended.
fn peak_megabytes(games: u32) -> Result<f64> {
    let study = TempDir::new()?;
    let mut child =
        run(&study, &format!("--games {games} --nodes 1")).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    let mut peak = None;
    while child.try_wait()?.is_none() {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let kilobytes =
            status.split_once("VmHWM:").and_then(|(_, rest)| rest.split_whitespace().next()?.parse::<f64>().ok());
        peak = kilobytes.or(peak);
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    Ok(peak.context("memory is measured only on Linux")? / 1000.0)
}
