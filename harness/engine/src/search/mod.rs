//! Alpha-beta search with iterative deepening, in one layout.

mod alpha_beta;
mod dispatch;
mod feedback;
mod hints;
mod history;
mod lines;
mod memory;
mod order;
mod pace;
mod pruning;
mod quiescence;
mod root;
mod sieve;
mod table;
mod tree;
mod ways;

use std::collections::TryReserveError;

use rulesmith_rules::Game;

use self::history::History;
use self::layout::{Evaluator, Rules};
use self::order::Candidate;
use self::table::Table;
use self::tree::{Frame, Tree};
use super::layout;
use crate::dials::Dials;
use crate::player::Player;
use crate::searcher::{Analysis, Choice, Limits, Listener};

/// The search goes no deeper than this.
const MAX_PLY: usize = 128;
pub const ENTRY_BYTES: usize = Table::ENTRY_BYTES;

/// All that is kept from one search to the next.
pub struct Searcher {
    dials: Dials,
    evaluator: Evaluator,
    table: Table,
    history: History,
    frames: Vec<Frame>,
    candidates: Vec<Candidate>,
}

impl Searcher {
    /// With a table of so many `bytes`.
    pub fn new(player: &Player, rules: &Rules, bytes: usize) -> Result<Self, TryReserveError> {
        Ok(Self {
            dials: player.base().dials,
            evaluator: Evaluator::new(player, rules, MAX_PLY),
            table: Table::new(bytes / ENTRY_BYTES)?,
            history: History::new(),
            frames: vec![Frame::default(); MAX_PLY + 2],
            candidates: Vec::with_capacity(1024),
        })
    }

    /// Unless it `prunes`, the search gives exactly the minimax score.
    pub fn search(
        &mut self,
        game: &Game<'_>,
        limits: &Limits<'_>,
        prunes: bool,
        listener: Listener<'_>,
    ) -> Option<Choice> {
        let mut tree = Tree::new(self, game, limits, prunes);
        let choice = tree.deepen(game, limits, listener);
        assert!(
            tree.position == *layout::position_in(game.position()),
            "the search must take back every move that it makes"
        );
        choice
    }

    pub fn analyse(
        &mut self,
        game: &Game<'_>,
        limits: &Limits<'_>,
        prunes: bool,
        count: usize,
        listener: &mut dyn FnMut(&Analysis),
    ) -> Analysis {
        Tree::new(self, game, limits, prunes).deepen_lines(game, limits, count, listener)
    }
}
