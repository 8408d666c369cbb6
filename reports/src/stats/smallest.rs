//! A sample of bounded size that does not depend on the order of the work.

use std::collections::BTreeMap;

use super::{Merge, merge_entry};

/// The entries with the `LIMIT` smallest keys. The keys are hashes, so these are a fair sample of all entries.
///
/// A key that ends among the smallest was among the smallest of every part, so its value has missed nothing.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Smallest<V, const LIMIT: usize> {
    entries: BTreeMap<u64, V>,
    overflowed: bool,
}

impl<V, const LIMIT: usize> Default for Smallest<V, LIMIT> {
    fn default() -> Self {
        Self { entries: BTreeMap::new(), overflowed: false }
    }
}

impl<V: Merge, const LIMIT: usize> Smallest<V, LIMIT> {
    /// Merges `value` into the entry for `key`, and returns the entry that no longer fits.
    pub fn add(&mut self, key: u64, value: V) -> Option<(u64, V)> {
        merge_entry(&mut self.entries, key, value);
        if self.entries.len() <= LIMIT {
            return None;
        }
        self.overflowed = true;
        self.entries.pop_last()
    }

    /// Merges, and hands each entry that no longer fits to `spill`.
    pub fn merge_spilling(&mut self, mut other: Self, mut spill: impl FnMut(u64, V)) {
        if other.entries.len() > self.entries.len() {
            std::mem::swap(self, &mut other);
        }
        self.overflowed |= other.overflowed;
        for (key, value) in other.entries {
            if let Some((key, value)) = self.add(key, value) {
                spill(key, value);
            }
        }
    }

    /// Whether every entry was kept.
    pub fn is_complete(&self) -> bool {
        !self.overflowed
    }

    pub fn entries(&self) -> &BTreeMap<u64, V> {
        &self.entries
    }
}

impl<V: Merge, const LIMIT: usize> Merge for Smallest<V, LIMIT> {
    fn absorb(&mut self, other: Self) {
        self.merge_spilling(other, |_, _| ());
    }
}
