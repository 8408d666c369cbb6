//! The smallest setups seen so far for each kind of finding.

use std::collections::BTreeMap;

use rayon::prelude::*;
use rulesmith_rules::general::Setup;
use rulesmith_rules::{Example, Move};

use super::Probe;
use super::cause::Cause;
use crate::shrink;

/// Shrinking stops at the first setup from which nothing can go, so it gets several tries at each kind.
const KEPT: usize = 4;

/// Of two setups of one size the earlier is kept, so the result is the same however the work was divided.
pub(crate) struct Smallest<K>(BTreeMap<K, Vec<Setup>>);

impl<K> Default for Smallest<K> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<K: Copy + Ord + Send + Sync> Smallest<K> {
    /// Keeps the setup for each kind that it is among the smallest to show.
    pub fn scan(&mut self, probe: &impl Probe<Kind = K>, setup: &Setup) {
        let mut kinds = Vec::new();
        probe.scan(setup, &mut |kind, _| kinds.extend((!kinds.contains(&kind)).then_some(kind)));
        kinds.into_iter().for_each(|kind| self.offer(kind, setup));
    }

    /// Adds what was seen later.
    pub fn merge(&mut self, later: Self) {
        for (kind, setups) in later.0 {
            setups.iter().for_each(|setup| self.offer(kind, setup));
        }
    }

    /// One shrunk example of each kind, and of kinds with one cause only of the plainest.
    pub fn examples(&self, probe: &impl Probe<Kind = K>) -> Vec<Example> {
        let example = |(&kind, setups): (&K, &Vec<Setup>)| {
            let still_shows = |setup: &Setup| witness(probe, setup, kind).is_some();
            let best = setups
                .iter()
                .map(|setup| shrink::setup(probe.grid(), setup.clone(), still_shows))
                .min_by_key(shrink::size)?;
            let mv = witness(probe, &best, kind)?;
            Some((probe.describe(&best, kind, mv), probe.cause(&best, kind, mv)))
        };
        let (examples, causes): (Vec<_>, Vec<_>) = self.0.par_iter().filter_map(example).unzip();
        let kept = examples.into_iter().enumerate().filter(|&(place, _)| !repeats_another(&causes, place));
        kept.map(|(_, example)| example).collect()
    }

    fn offer(&mut self, kind: K, setup: &Setup) {
        let (kept, size) = (self.0.entry(kind).or_default(), shrink::size(setup));
        let place = kept.partition_point(|other| shrink::size(other) <= size);
        if place < KEPT {
            kept.insert(place, setup.clone());
            kept.truncate(KEPT);
        }
    }
}

/// Of two causes that explain each other, the later is the repeat.
fn repeats_another(causes: &[Option<Cause>], place: usize) -> bool {
    let Some(own) = &causes[place] else { return false };
    let mut others = causes.iter().enumerate().filter_map(|(other_place, cause)| Some((other_place, cause.as_ref()?)));
    others.any(|(other_place, other)| other.explains(own) && (other_place < place || !own.explains(other)))
}

/// If the setup shows this kind, the plainest move that does.
fn witness<P: Probe>(probe: &P, setup: &Setup, kind: P::Kind) -> Option<Option<Move>> {
    let mut moves = Vec::new();
    probe.scan(setup, &mut |found, mv| moves.extend((found == kind).then_some(mv)));
    moves.into_iter().min()
}
