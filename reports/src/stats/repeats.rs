//! How often the same game comes up, in bounded memory.

use super::{Merge, Smallest};

/// The counters in the sketch. Its sum of squares is off by about `sqrt(2 / BUCKETS)`, or 1%.
const BUCKETS: usize = 1 << 14;

/// Counts of games by their hashes: exact for up to `LIMIT` different games, and estimated beyond.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Repeats<const LIMIT: usize> {
    total: u64,
    kept: Smallest<u64, LIMIT>,
    /// A count sketch of the games that were not kept. Unlike a sample, it cannot miss a game that repeats often.
    sketch: Vec<i64>,
}

impl<const LIMIT: usize> Repeats<LIMIT> {
    pub fn add(&mut self, hash: u64) {
        self.total += 1;
        if let Some((hash, count)) = self.kept.add(hash, 1) {
            spill(&mut self.sketch, hash, count);
        }
    }

    /// Whether `distinct` is a count and not an estimate.
    pub fn is_exact(&self) -> bool {
        self.kept.is_complete()
    }

    /// The number of different games.
    pub fn distinct(&self) -> u64 {
        let kept = self.kept.entries();
        let Some((&largest, _)) = kept.last_key_value().filter(|_| !self.is_exact()) else {
            return kept.len() as u64;
        };
        let sampled = LIMIT as f64;
        let by_density = sampled * u64::MAX as f64 / largest as f64;
        // Exact when nothing repeats, but blind to a few games that repeat very often. The density shows those.
        let by_share = self.total as f64 * sampled / kept.values().sum::<u64>() as f64;
        let agree = (by_share / by_density - 1.0).abs() < 3.0 / sampled.sqrt();
        (if agree { by_share } else { by_density }.round() as u64).min(self.total)
    }

    /// Kish's design effect: how many times the game of a random draw was played.
    pub fn design_effect(&self) -> f64 {
        let kept = self.kept.entries().values().map(|&count| count as f64);
        let sketched = self.sketch.iter().map(|&count| count as f64);
        let squares: f64 = kept.chain(sketched).map(|count| count * count).sum();
        (squares / self.total.max(1) as f64).max(1.0)
    }
}

/// Adds a game to its bucket with a sign of its own, so that different games in one bucket cancel on average.
fn spill(sketch: &mut Vec<i64>, hash: u64, count: u64) {
    sketch.resize(BUCKETS, 0);
    let sign = if hash & 1 == 0 { 1 } else { -1 };
    sketch[(hash >> 1) as usize % BUCKETS] += sign * count as i64;
}

impl<const LIMIT: usize> Merge for Repeats<LIMIT> {
    fn absorb(&mut self, other: Self) {
        self.total += other.total;
        self.sketch.resize(self.sketch.len().max(other.sketch.len()), 0);
        self.sketch.iter_mut().zip(other.sketch).for_each(|(own, other)| *own += other);
        self.kept.merge_spilling(other.kept, |hash, count| spill(&mut self.sketch, hash, count));
    }
}

#[cfg(test)]
mod tests {
    use xxhash_rust::xxh3::xxh3_64;

    use super::*;

    fn count(games: impl IntoIterator<Item = u64>) -> Repeats<1024> {
        let mut repeats = Repeats::default();
        games.into_iter().for_each(|game| repeats.add(xxh3_64(&game.to_le_bytes())));
        repeats
    }

    #[test]
    fn few_games_are_counted_exactly() {
        let repeats = count([1, 2, 2, 3, 3, 3]);
        assert_eq!((repeats.is_exact(), repeats.distinct(), repeats.design_effect()), (true, 3, 14.0 / 6.0));
    }

    #[test]
    fn many_different_games_are_all_distinct_in_bounded_memory() {
        let repeats = count(0..30_000);
        assert_eq!((repeats.is_exact(), repeats.distinct(), repeats.kept.entries().len()), (false, 30_000, 1024));
        assert!(repeats.design_effect() < 1.04);
    }

    #[test]
    fn one_frequent_game_among_many_is_not_missed() {
        let repeats = count((0..20_000).chain(std::iter::repeat_n(7, 20_000)));
        assert!(repeats.distinct().abs_diff(20_000) < 2000, "{}", repeats.distinct());
        assert!((repeats.design_effect() / 10_001.5 - 1.0).abs() < 0.01);
    }

    #[test]
    fn parts_merge_into_the_whole_even_when_they_overflow() {
        let games = |range: std::ops::Range<u64>| range.map(|game| game * game % 7919);
        let mut merged = count(games(8000..8100));
        merged.absorb(count(games(3000..8000)));
        merged.absorb(count(games(0..3000).rev()));
        assert_eq!(merged, count(games(0..8100)));
    }
}
