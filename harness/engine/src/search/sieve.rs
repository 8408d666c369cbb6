//! A quick test of whether a position has arisen in the game, for rules under which any may recur.

const WORDS: usize = 128;

/// A set of hashes that may also claim some that it lacks.
pub struct Sieve([u64; WORDS]);

impl Sieve {
    pub fn of(hashes: &[u64]) -> Self {
        let mut words = [0; WORDS];
        hashes.iter().for_each(|&hash| words[word(hash)] |= bit(hash));
        Self(words)
    }

    #[inline]
    pub fn may_hold(&self, hash: u64) -> bool {
        self.0[word(hash)] & bit(hash) != 0
    }
}

fn word(hash: u64) -> usize {
    (hash / 64) as usize % WORDS
}

fn bit(hash: u64) -> u64 {
    1 << (hash % 64)
}
