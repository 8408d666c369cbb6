//! Carrying out a `go`, and the lines that it prints.

use std::time::Instant;

use rulesmith_engine::{Analysis, Choice, Limits, Searcher};
use rulesmith_rules::{Color, GameRecord, GameResult, Move, Position};

use super::control::Control;
use super::position::Given;
use super::reply;
use crate::commands::perft;

/// `go perft` counts this many leaves even after `stop` or `quit`, so that a script which sends all its lines at once
/// gets the answer to a short count.
const LEAVES_BEFORE_STOP: u64 = 10_000_000;
/// A tree of this depth is counted without a look at `stop`.
const UNBROKEN_PERFT_DEPTH: u32 = 3;

/// `start` is when its time began to run.
pub fn search(searcher: &mut Searcher, given: &Given<'_>, control: &Control, lines: usize, start: Instant) {
    let (go, position, mut limits) = (&control.go, given.game.position(), Limits::default());
    (limits.nodes, limits.depth, limits.among, limits.stop) = (go.nodes, go.depth, &go.among, Some(&control.stop));
    limits.deadline = go.time.filter(|_| !go.ponders).map(|time| start + time);
    let best = if lines == 1 {
        let listener = |choice: &Choice, line: &[Move]| {
            inform(given, (choice.depth, choice.nodes), None, (choice.score, line), start);
        };
        searcher.search_with(&given.game, &limits, listener).map(|choice| choice.best)
    } else {
        let listener = |found: &Analysis| {
            for (rank, line) in (1..).zip(&found.lines) {
                inform(given, (found.depth, found.nodes), Some(rank), (line.score, &line.moves), start);
            }
        };
        searcher.analyse(&given.game, &limits, lines, listener).lines.first().map(|line| line.moves[0])
    };
    if let (None, Some(outcome)) = (best, given.game.outcome()) {
        reply(format_args!("info depth 0 score {}", final_score(outcome.result, position.turn())));
    }
    control.wait_for_leave_to_move();
    reply(format_args!("bestmove {}", best.map_or("0000".into(), |best| given.written(position, best))));
}

/// UCI has `mate 0` for a side that has lost, and nothing for one that has won.
fn final_score(result: GameResult, color: Color) -> String {
    match result.quarters(color) {
        0 => "mate 0".into(),
        4 => format!("cp {}", GameRecord::WIN),
        _ => "cp 0".into(),
    }
}

/// `rank` is a line's place among several, from 1.
fn inform(given: &Given<'_>, (depth, nodes): (u32, u64), rank: Option<usize>, line: (i16, &[Move]), start: Instant) {
    let (score, line) = line;
    let score = match score.abs() {
        size if size >= GameRecord::FORCED => format!("mate {}", score.signum() * ((GameRecord::WIN - size + 1) / 2)),
        _ => format!("cp {score}"),
    };
    let mut position = given.game.position().clone();
    let written = |&mv: &Move| (given.written(&position, mv), position.make(mv)).0;
    let (line, elapsed) = (line.iter().map(written).collect::<Vec<_>>().join(" "), start.elapsed());
    let (time, nps) = (elapsed.as_millis(), u128::from(nodes) * 1_000_000 / elapsed.as_micros().max(1));
    let rank = rank.map(|rank| format!(" multipv {rank}")).unwrap_or_default();
    reply(format_args!("info depth {depth}{rank} score {score} nodes {nodes} nps {nps} time {time} pv {line}"));
}

/// Prints the leaves below each move and their total. A count that was stopped has no total.
pub fn perft(given: &Given<'_>, depth: u32, control: &Control) {
    let mut counter = Counter { control, counted: 0 };
    let total = depth.checked_sub(1).map_or(Some(1), |below| {
        perft::children(given.game.position()).try_fold(0, |total, (text, child)| {
            let leaves = counter.leaves(&child, below)?;
            reply(format_args!("{}: {leaves}", given.letters.in_move(&text)));
            Some(total + leaves)
        })
    });
    reply(total.map_or("info string perft was stopped".into(), |total| format!("\nNodes searched: {total}")));
}

struct Counter<'a> {
    control: &'a Control,
    counted: u64,
}

impl Counter<'_> {
    /// `None` once it is stopped.
    fn leaves(&mut self, position: &Position<'_>, depth: u32) -> Option<u64> {
        if self.counted >= LEAVES_BEFORE_STOP && self.control.is_stopped() {
            return None;
        }
        if depth <= UNBROKEN_PERFT_DEPTH {
            let leaves = position.perft(depth);
            self.counted += leaves.max(1);
            return Some(leaves);
        }
        position.legal_moves().into_iter().try_fold(0, |total, mv| {
            let mut child = position.clone();
            child.make(mv);
            Some(total + self.leaves(&child, depth - 1)?)
        })
    }
}
