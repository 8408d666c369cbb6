//! When to start no further iteration. An easy move leaves much of its budget unspent, and a doubtful one little.

use super::{Choice, Dials};

/// For a move of middling doubt, no iteration starts after this many thousandths of the node limit, since it would
/// seldom get far enough to matter.
const LAST_START: i32 = 600;

pub struct Pace {
    node_limit: u64,
    /// The iterations in a row that have kept the move.
    stable: i32,
}

impl Pace {
    pub fn new(node_limit: u64) -> Self {
        Self { node_limit, stable: 0 }
    }

    /// Call it after each iteration, with the choices before and after it, and the nodes of the chosen move alone.
    pub fn is_spent(&mut self, dials: &Dials, [earlier, choice]: [&Choice; 2], its_nodes: u64) -> bool {
        self.stable = if earlier.best == choice.best { self.stable + 1 } else { 0 };
        let effort = (1000 * its_nodes / choice.nodes.max(1)) as i32;
        let fall = if earlier.depth > 0 { i32::from(earlier.score) - i32::from(choice.score) } else { 0 };
        let share =
            LAST_START - dials.haste_stable * (self.stable.min(6) - 2) - dials.haste_effort * (effort - 400) / 1000
                + dials.patience_falling * fall.clamp(-30, 100) / 100;
        choice.nodes.saturating_mul(1000) >= self.node_limit.saturating_mul(share.max(100) as u64)
    }
}
