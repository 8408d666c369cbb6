//! Counting moves and the leaves of the move tree.

use multiversion::multiversion;

use super::clauses::Flow;
use super::layout::bitboards::Move;
use super::move_set::{Count, Sink};
use super::{Position, Scope, masks};

impl Position<'_> {
    /// The number of move sequences of length `depth`. Draws do not cut a sequence short.
    ///
    /// ```
    /// assert_eq!(rulesmith_rules::Rules::chess().start().perft(3), 8902);
    /// ```
    pub fn perft(&self, depth: u32) -> u64 {
        match depth {
            0 => 1,
            1 => self.count_moves().into(),
            _ => leaves(&mut self.clone(), depth, &mut Vec::new()),
        }
    }
}

// A plain x86-64 build may not assume an instruction that counts bits, so the choice is made at run time.
#[multiversion(targets("x86_64+popcnt+bmi1+bmi2+lzcnt"))]
pub(super) fn count_moves(position: &Position<'_>) -> u32 {
    let mut count = Count(0);
    if position.rules().by_clauses() {
        // A closure has the instructions of the function that it is written in.
        position.each_set(&mut |set| {
            count.accept(set);
            Flow::Continue(())
        });
    } else {
        masks::generate(position, Scope::All, &mut count);
    }
    count.0
}

/// All depths keep their moves on one `stack`.
fn leaves(position: &mut Position<'_>, depth: u32, stack: &mut Vec<Move>) -> u64 {
    let start = stack.len();
    position.each_move(Scope::All, |mv| stack.push(mv));
    let mut total = 0;
    for index in start..stack.len() {
        let undo = position.make(stack[index]);
        total += if depth == 2 { count_moves(position).into() } else { leaves(position, depth - 1, stack) };
        position.unmake(&undo);
    }
    stack.truncate(start);
    total
}
