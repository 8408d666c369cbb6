//! Rule sets, positions and games, made from the bytes of an [`Unstructured`].
//!
//! The bytes come from libFuzzer or from [`seeded`]. Any bytes will do, and when they run out every choice is the
//! plainest one.

mod betza;
mod board_motifs;
mod boards;
mod doubtful_rules;
mod endings;
mod families;
mod furnish;
mod games;
mod hands;
mod motifs;
mod positions;
mod rule_sets;
mod sentences;
mod sketch;
mod state;
mod text;
mod vocabulary;

use arbitrary::Unstructured;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};
use rulesmith_rules::general::{BitBoard, Square};

pub(crate) use boards::rule_set_with_board;
pub(crate) use doubtful_rules::{doubtful_rule_set, respelled};
pub use games::played_game;
pub(crate) use games::{case, checking_cycle};
pub(crate) use positions::{doubtful_setup, setup};
pub(crate) use rule_sets::rule_set;
pub(crate) use sentences::{Draft, Spelling, is_about_a_limit, rule_set_with_sentences};
pub(crate) use text::{garble, reworded};

/// Enough for a rule set and a long game, or for some tens of setups.
const BYTES: usize = 4096;

/// Calls `generate` with the bytes of one case. They are the same on every machine.
pub fn seeded<T>(seed: u64, number: u64, generate: impl FnOnce(&mut Unstructured<'_>) -> T) -> T {
    // The seed is mixed first, so that neighbouring seeds do not give the same cases under other numbers.
    let stream = SplitMix64::seed_from_u64(seed).next_u64() ^ number;
    let mut bytes = [0; BYTES];
    Xoshiro256PlusPlus::seed_from_u64(stream).fill_bytes(&mut bytes);
    generate(&mut Unstructured::new(&bytes))
}

/// Choices that cannot fail.
pub(crate) trait Dice {
    /// A number from 0 to `count - 1`.
    fn below(&mut self, count: usize) -> usize;

    /// False once the bytes have run out.
    fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == count - 1
    }

    /// One of `items`, which may not be empty.
    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    fn pick_any<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        (!items.is_empty()).then(|| self.pick(items))
    }

    fn square_in(&mut self, squares: BitBoard) -> Option<Square> {
        squares.into_iter().nth(self.below(squares.len().max(1) as usize))
    }

    /// `count` different items, in any order.
    fn several<T: Copy>(&mut self, items: &[T], count: usize) -> Vec<T> {
        let mut left = items.to_vec();
        (0..count).map(|_| left.swap_remove(self.below(left.len()))).collect()
    }

    /// At least `least` different items, in any order.
    fn subset<T: Copy>(&mut self, items: &[T], least: usize) -> Vec<T> {
        let count = least + self.below(items.len() + 1 - least);
        self.several(items, count)
    }
}

impl Dice for Unstructured<'_> {
    fn below(&mut self, count: usize) -> usize {
        self.choose_index(count).expect("there is something to choose from")
    }
}
