//! The `go` command: its limits, and the lines that a search prints.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use rulesmith_engine::{Choice, Limits, Searcher};
use rulesmith_rules::{Color, Game, GameRecord, Move, Position};

use super::reply;

/// Kept in hand for the GUI's own delays, in milliseconds.
const OVERHEAD: u64 = 20;
/// Without `movestogo`, the clock is shared out as if this many moves were left.
const MOVES_LEFT: u64 = 25;
/// A year, beyond which a limit in milliseconds is as good as none.
const MAX_TIME: u64 = 365 * 24 * 3600 * 1000;

pub struct Go {
    start: Instant,
    nodes: Option<u64>,
    depth: Option<u32>,
    time: Option<Duration>,
    among: Vec<Move>,
    is_infinite: bool,
}

impl Go {
    pub fn parse(text: &str, position: &Position<'_>) -> Result<Self> {
        let (start, words) = (Instant::now(), Vec::from_iter(text.split_whitespace()));
        let after = |name: &str| words.iter().position(|&word| word == name).map(|index| &words[index + 1..]);
        let number = |name: &str| -> Result<Option<u64>> {
            let value =
                |rest: &[&str]| rest.first()?.parse::<i128>().ok().map(|value| value.clamp(0, u64::MAX.into()) as u64);
            after(name).map(|rest| value(rest).with_context(|| format!("`{name}` needs a whole number"))).transpose()
        };
        let (clock, increment) = if position.turn() == Color::White { ("wtime", "winc") } else { ("btime", "binc") };
        let (increment, moves_left) = (number(increment)?.unwrap_or(0), number("movestogo")?.unwrap_or(MOVES_LEFT));
        let share =
            |left: u64| (left / moves_left.clamp(2, MOVES_LEFT) + increment / 2).min(left.saturating_sub(OVERHEAD) / 2);
        let time = [number("movetime")?, number(clock)?.map(share)].into_iter().flatten().min();
        let depth = number("depth")?.or(number("mate")?.map(|moves| moves.saturating_mul(4)));
        Ok(Self {
            start,
            nodes: number("nodes")?,
            depth: depth.map(|depth| depth.try_into().unwrap_or(u32::MAX)),
            time: time.map(|time| Duration::from_millis(time.min(MAX_TIME))),
            among: after("searchmoves")
                .unwrap_or_default()
                .iter()
                .map_while(|text| position.parse_uci(text).ok())
                .collect(),
            is_infinite: after("infinite").or(after("ponder")).is_some(),
        })
    }

    /// Whether only `stop` ends it.
    pub fn is_endless(&self) -> bool {
        self.is_infinite || self.nodes.is_none() && self.depth.is_none() && self.time.is_none()
    }

    pub fn search(&self, searcher: &mut Searcher, game: &Game<'_>, stop: &AtomicBool) {
        let mut limits = Limits::default();
        (limits.nodes, limits.depth, limits.among, limits.stop) = (self.nodes, self.depth, &self.among, Some(stop));
        limits.deadline = self.time.filter(|_| !self.is_infinite).map(|time| self.start + time);
        let choice = searcher.search_with(game, &limits, |choice, line| self.inform(game.position(), choice, line));
        // The protocol forbids an answer to `go infinite` before `stop`, even when there is nothing left to search.
        while self.is_infinite && !stop.load(Ordering::Relaxed) {
            thread::park();
        }
        reply(format_args!("bestmove {}", choice.map_or("0000".into(), |choice| game.position().uci(choice.best))));
    }

    fn inform(&self, position: &Position<'_>, &Choice { score, depth, nodes, .. }: &Choice, line: &[Move]) {
        let score = match score.abs() {
            size if size >= GameRecord::FORCED => {
                format!("mate {}", score.signum() * ((GameRecord::WIN - size + 1) / 2))
            }
            _ => format!("cp {score}"),
        };
        let mut position = position.clone();
        let written = |&mv: &Move| (position.uci(mv), position.make(mv)).0;
        let (line, elapsed) = (line.iter().map(written).collect::<Vec<_>>().join(" "), self.start.elapsed());
        let (time, nps) = (elapsed.as_millis(), u128::from(nodes) * 1_000_000 / elapsed.as_micros().max(1));
        reply(format_args!("info depth {depth} score {score} nodes {nodes} nps {nps} time {time} pv {line}"));
    }
}
