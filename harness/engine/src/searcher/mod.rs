//! Choosing a move: the limits of a search, and what it finds.

mod analysis;
pub(crate) mod line;
#[cfg(test)]
mod tests;

use std::collections::TryReserveError;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use rulesmith_rules::{Game, Move, Rules};

pub use self::analysis::{Analysis, Line};
use crate::layouts::{narrow, wide};
use crate::player::Player;

/// Hears the choice and the expected line after each iteration.
pub(crate) type Listener<'a> = Option<&'a mut dyn FnMut(&Choice, &[Move])>;

/// When a search stops, and how it treats the moves at its root. The default has no limit.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Limits<'a> {
    /// The most moves to make. The first iteration may go beyond a small limit, so that every move is looked at.
    pub nodes: Option<u64>,
    /// The most iterations. Without a limit in nodes, a search that drowns in captures follows them only a few plies
    /// beyond its depth.
    pub depth: Option<u32>,
    /// When to stop. Moves then depend on the machine.
    pub deadline: Option<Instant>,
    /// Stops the search once it is set.
    pub stop: Option<&'a AtomicBool>,
    /// If not empty, the choice is among these moves only.
    pub among: &'a [Move],
    /// Judges each move as if these rules held once it is made. A move after which they cannot, because its position
    /// is not valid under them, is judged by the real rules.
    pub imagined: Option<&'a Rules>,
    /// Each move's score gets a bonus of up to this many centipawns, drawn from `noise_seed` and the move's notation.
    /// That samples among the near-best moves in one search.
    pub noise: u16,
    /// See `noise`.
    pub noise_seed: u64,
}

impl Limits<'_> {
    /// A limit in nodes alone.
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }
}

/// What a search has found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// The move to play.
    pub best: Move,
    /// Its score for the side to move, without noise, on the scale of
    /// [`GameRecord::scores`](rulesmith_rules::GameRecord::scores).
    pub score: i16,
    /// The iteration that found it.
    pub depth: u32,
    /// The moves that the search has made.
    pub nodes: u64,
}

/// Chooses moves under one rule set. It remembers its earlier searches, so use a new one for each game.
pub struct Searcher {
    inner: Inner,
    /// Without pruning, a search gives exactly the minimax score.
    prunes: bool,
}

enum Inner {
    Narrow(Box<narrow::search::Searcher>),
    Wide(Box<wide::search::Searcher>),
}

impl Searcher {
    /// A searcher whose table suits searches of about `nodes` nodes. It takes from 1.3 to 34 MB.
    pub fn new(player: &Player, rules: &Rules, nodes: u64) -> Self {
        Self::with_table(
            player,
            rules,
            nodes.saturating_mul(4).clamp(1 << 12, 1 << 21) as usize * narrow::search::ENTRY_BYTES,
        )
    }

    /// A searcher whose table takes `bytes` bytes.
    ///
    /// # Panics
    /// If the system refuses that much memory.
    pub fn with_table(player: &Player, rules: &Rules, bytes: usize) -> Self {
        Self::try_with_table(player, rules, bytes).expect("there is memory for the table")
    }

    /// Like [`with_table`](Self::with_table), but fails if the system refuses that much memory.
    pub fn try_with_table(player: &Player, rules: &Rules, bytes: usize) -> Result<Self, TryReserveError> {
        let inner = match (rules.narrow(), rules.wide()) {
            (Some(rules), _) => Inner::Narrow(Box::new(narrow::search::Searcher::new(player, rules, bytes)?)),
            (_, rules) => Inner::Wide(Box::new(wide::search::Searcher::new(
                player,
                rules.expect("there are two layouts"),
                bytes,
            )?)),
        };
        Ok(Self { inner, prunes: true })
    }

    /// Chooses a move in a game under the rules that it was made for. Gives `None` if there is no legal move.
    pub fn search(&mut self, game: &Game<'_>, limits: &Limits<'_>) -> Option<Choice> {
        self.search_aloud(game, limits, None)
    }

    /// Like [`search`](Self::search), and tells `listener` the choice and the expected line after each iteration.
    pub fn search_with(
        &mut self,
        game: &Game<'_>,
        limits: &Limits<'_>,
        mut listener: impl FnMut(&Choice, &[Move]),
    ) -> Option<Choice> {
        self.search_aloud(game, limits, Some(&mut listener))
    }

    /// The `count` best lines in a game, and tells `listener` of them after each iteration. Moves that differ only in a
    /// choice give one line between them, unless the others lose by force.
    pub fn analyse(
        &mut self,
        game: &Game<'_>,
        limits: &Limits<'_>,
        count: usize,
        mut listener: impl FnMut(&Analysis),
    ) -> Analysis {
        match &mut self.inner {
            Inner::Narrow(searcher) => searcher.analyse(game, limits, self.prunes, count, &mut listener),
            Inner::Wide(searcher) => searcher.analyse(game, limits, self.prunes, count, &mut listener),
        }
    }

    fn search_aloud(&mut self, game: &Game<'_>, limits: &Limits<'_>, listener: Listener<'_>) -> Option<Choice> {
        match &mut self.inner {
            Inner::Narrow(searcher) => searcher.search(game, limits, self.prunes, listener),
            Inner::Wide(searcher) => searcher.search(game, limits, self.prunes, listener),
        }
    }
}
