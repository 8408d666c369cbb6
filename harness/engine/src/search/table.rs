//! The transposition table: what earlier searches found out about a position.

use std::collections::TryReserveError;

use super::layout::MoveKey;
use super::memory;
use crate::score;

const CACHED_ENTRIES: usize = 1 << 13;

/// What a stored score says about the true one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Bound {
    /// Nothing: the entry only keeps the evaluation.
    #[default]
    None,
    AtLeast,
    AtMost,
    Exact,
}

/// What is known about one position.
#[derive(Clone, Copy, Debug)]
pub struct Finding {
    pub best: Option<MoveKey>,
    pub score: i32,
    pub bound: Bound,
    pub depth: i32,
    /// Its evaluation before any correction. Meaningless in check.
    pub evaluation: i32,
}

impl Finding {
    /// Whether the score settles a search with this window.
    #[inline]
    pub fn settles(&self, alpha: i32, beta: i32) -> bool {
        match self.bound {
            Bound::None => false,
            Bound::AtLeast => self.score >= beta,
            Bound::AtMost => self.score <= alpha,
            Bound::Exact => true,
        }
    }

    /// The better guess of `estimate` and the stored score.
    #[inline]
    pub fn refine(&self, estimate: i32) -> i32 {
        if self.settles(estimate, estimate) && !score::is_forced(self.score) { self.score } else { estimate }
    }
}

#[derive(Clone, Copy, Default)]
#[repr(align(16))]
struct Entry {
    check: u32,
    best: Option<MoveKey>,
    score: i16,
    evaluation: i16,
    depth: u8,
    bound: Bound,
    search: u8,
}

pub struct Table {
    entries: Vec<Entry>,
    /// Counts searches, so that old entries give way.
    search: u8,
}

impl Table {
    pub const ENTRY_BYTES: usize = size_of::<Entry>();

    pub fn new(entries: usize) -> Result<Self, TryReserveError> {
        Ok(Self { entries: memory::large_vec(Entry::default(), entries.max(1))?, search: 0 })
    }

    pub fn start_search(&mut self) {
        self.search = self.search.wrapping_add(1);
    }

    /// Starts loading the entry for a hash, if the table is too large to stay in the processor's nearer caches.
    #[inline(always)]
    pub fn prefetch(&self, hash: impl FnOnce() -> u64) {
        if self.entries.len() > CACHED_ENTRIES {
            memory::prefetch(&self.entries[self.index(hash())]);
        }
    }

    /// Starts loading the entry that is about to be probed. Even a small table is seldom in the nearest cache.
    #[inline(always)]
    pub fn fetch(&self, hash: u64) {
        memory::prefetch(&self.entries[self.index(hash)]);
    }

    #[inline(always)]
    pub fn probe(&self, hash: u64, ply: usize) -> Option<Finding> {
        let entry = &self.entries[self.index(hash)];
        (entry.check == check(hash)).then(|| Finding {
            best: entry.best,
            score: shift_forced(entry.score.into(), -(ply as i32)),
            bound: entry.bound,
            depth: entry.depth.into(),
            evaluation: entry.evaluation.into(),
        })
    }

    #[inline(always)]
    pub fn store(&mut self, hash: u64, ply: usize, finding: Finding) {
        let (index, search) = (self.index(hash), self.search);
        let entry = &mut self.entries[index];
        let is_same = entry.check == check(hash);
        let is_stale = search.wrapping_sub(entry.search) > u8::from(!is_same);
        if is_stale || finding.bound == Bound::Exact || finding.depth + 3 > i32::from(entry.depth) {
            *entry = Entry {
                check: check(hash),
                best: finding.best.or(entry.best.filter(|_| is_same)),
                score: shift_forced(finding.score, ply as i32) as i16,
                evaluation: finding.evaluation as i16,
                depth: finding.depth as u8,
                bound: finding.bound,
                search,
            };
        }
    }

    #[inline]
    fn index(&self, hash: u64) -> usize {
        ((u128::from(hash) * self.entries.len() as u128) >> 64) as usize
    }
}

/// The low bits, since the index uses the high ones. Never zero, which marks an empty entry.
#[inline]
fn check(hash: u64) -> u32 {
    hash as u32 | 1
}

/// The search counts a forced result's plies from the root, and the table from the position itself.
#[inline]
fn shift_forced(score: i32, plies: i32) -> i32 {
    if score::is_forced(score) { score + score.signum() * plies } else { score }
}
