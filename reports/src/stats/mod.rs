//! Statistics, as pure functions of counts that merge. Nothing here knows chess.
//!
//! Counts are integers, so they add up to the same bits in any order. Floating point begins only once all games
//! are in. `docs/method.md` gives the reasoning behind each method.

mod dependence;
mod difference;
mod estimate;
mod holm;
mod mean;
mod moments;
mod pairs;
mod ratings;
mod regression;
mod repeats;
mod shrinkage;
mod smallest;
mod sprt;

#[cfg(test)]
mod coverage;

pub use dependence::Obstacle;
pub(crate) use dependence::{Clustering, Dependence};
pub(crate) use difference::Difference;
pub(crate) use estimate::Estimate;
pub(crate) use holm::holm;
pub(crate) use mean::{Mean, Scale};
pub(crate) use moments::Moments;
pub(crate) use pairs::{Pairs, elo};
pub(crate) use ratings::{Meeting, ratings};
pub(crate) use regression::{Fit, Observations};
pub(crate) use repeats::Repeats;
pub(crate) use shrinkage::shrink;
pub(crate) use smallest::Smallest;
pub use sprt::{Hypothesis, Sprt, SprtState};

use std::collections::BTreeMap;

/// The chance of a false finding that intervals and verdicts accept.
pub(crate) const ALPHA: f64 = 0.05;

/// Counts that can be gathered in parts and joined, with the same result however the work was split.
pub(crate) trait Merge {
    fn absorb(&mut self, other: Self);
}

impl Merge for u64 {
    fn absorb(&mut self, other: Self) {
        *self += other;
    }
}

impl<K: Ord, V: Merge> Merge for BTreeMap<K, V> {
    fn absorb(&mut self, other: Self) {
        for (key, value) in other {
            merge_entry(self, key, value);
        }
    }
}

/// Merges `value` into what `map` holds for `key`.
pub(crate) fn merge_entry<K: Ord, V: Merge>(map: &mut BTreeMap<K, V>, key: K, value: V) {
    match map.get_mut(&key) {
        Some(known) => known.absorb(value),
        None => drop(map.insert(key, value)),
    }
}

/// By what factor the games must grow until `is_enough` holds, or `None` if no feasible study gets there.
pub(crate) fn growth_until(is_enough: impl Fn(f64) -> bool) -> Option<f64> {
    const MOST: f64 = 1e8;
    if is_enough(1.0) {
        return Some(1.0);
    }
    is_enough(MOST).then(|| bisect(0.0, MOST.ln(), |log| is_enough(log.exp())).exp())
}

/// The point between `low` and `high` from which `holds` is true.
fn bisect(mut low: f64, mut high: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..f64::MANTISSA_DIGITS {
        let middle = low.midpoint(high);
        if holds(middle) {
            high = middle;
        } else {
            low = middle;
        }
    }
    high
}
