//! rulesmith and Fairy-Stockfish on the same positions, over UCI.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use super::RULESMITH;

/// A shared machine's speed drifts within seconds, so the two engines take turns position by position.
const ROUNDS: usize = 3;

/// Ours and theirs, for `go` with this `limit`. Both have the same table size, and count a node for each move made, or in
/// a perft each leaf. Each position counts with its best time, which is the one least disturbed.
pub fn nodes_a_second(fairy: &str, variant: &str, fens: &[String], limit: &str) -> Result<[f64; 2]> {
    let (commands, mut nodes, mut seconds) = ([&[RULESMITH, "uci"][..], &[fairy]], [0.0; 2], [0.0; 2]);
    for fen in fens {
        let mut best = [(0.0, f64::INFINITY); 2];
        for engine in [0, 1].repeat(ROUNDS) {
            let (searched, time) = go(commands[engine], variant, fen, limit)?;
            best[engine] = (searched, time.min(best[engine].1));
        }
        for (engine, (searched, time)) in best.into_iter().enumerate() {
            nodes[engine] += searched;
            seconds[engine] += time;
        }
    }
    Ok([nodes[0] / seconds[0], nodes[1] / seconds[1]])
}

/// The nodes and the seconds of one `go`, by an engine that has started and set up its table.
fn go(command: &[&str], variant: &str, fen: &str, limit: &str) -> Result<(f64, f64)> {
    let mut engine =
        Command::new(command[0]).args(&command[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (mut input, output) = engine.stdin.take().zip(engine.stdout.take()).context("both were piped")?;
    let mut lines = BufReader::new(output).lines().map_while(Result::ok);
    writeln!(input, "uci")?;
    let has_variant = |line: &String| line.contains("UCI_Variant") && line.split(' ').any(|word| word == variant);
    let offers = lines.by_ref().take_while(|line| line != "uciok").filter(has_variant).count();
    ensure!(offers > 0, "{} lacks {variant}; set FAIRY_STOCKFISH to a build with large boards", command[0]);
    writeln!(input, "setoption name UCI_Variant value {variant}\nsetoption name Hash value 16")?;
    writeln!(input, "ucinewgame\nposition fen {fen}\ngo depth 1")?;
    lines.find(|line| line.starts_with("bestmove"));

    let (start, mut nodes) = (Instant::now(), None);
    writeln!(input, "go {limit}")?;
    for line in lines {
        let total = line.strip_prefix("Nodes searched: ");
        let count = total.or_else(|| line.split_once(" nodes ")?.1.split(' ').next());
        nodes = count.and_then(|count| count.parse::<f64>().ok()).or(nodes);
        if total.is_some() || line.starts_with("bestmove") {
            break;
        }
    }
    let seconds = start.elapsed().as_secs_f64();
    drop(input);
    engine.wait()?;
    Ok((nodes.context("the engine gave no count of nodes")?, seconds))
}
