//! The smallest positions on which two rule sets differ.

use rayon::prelude::*;
use rulesmith_rules::{Example, Rules};

use crate::generate::seeded;
use crate::oddities::{Contrast, Probe, Smallest};

/// Looks for positions that tell two rule sets apart. A case is one generated position.
///
/// ```
/// use rulesmith_checks::Diff;
/// use rulesmith_rules::{RuleSet, Rules};
///
/// let mut diff = Diff::new(&Rules::chess(), &Rules::new(&RuleSet::load("stalemate-win")?)?, 1);
/// diff.run(5000);
/// assert!(diff.differences().iter().any(|example| example.kind.contains("stalemate has another result")));
/// # Ok::<(), rulesmith_rules::RulesError>(())
/// ```
pub struct Diff {
    contrast: Contrast,
    seed: u64,
    cases: u64,
    smallest: Smallest<<Contrast as Probe>::Kind>,
}

impl Diff {
    /// A search that has tried no case yet.
    pub fn new(first: &Rules, second: &Rules, seed: u64) -> Self {
        Self { contrast: Contrast::new(first, second), seed, cases: 0, smallest: Smallest::default() }
    }

    /// Tries `count` more cases on rayon's threads. What it finds depends only on the seed and the total.
    pub fn run(&mut self, count: u64) {
        let scan = |mut smallest: Smallest<_>, number| {
            smallest.scan(&self.contrast, &seeded(self.seed, number, |u| self.contrast.generate(u)));
            smallest
        };
        let numbers = (self.cases..self.cases + count).into_par_iter();
        let parts: Vec<_> = numbers.fold(Smallest::default, scan).collect();
        parts.into_iter().for_each(|part| self.smallest.merge(part));
        self.cases += count;
    }

    /// The cases tried so far.
    pub fn cases(&self) -> u64 {
        self.cases
    }

    /// One shrunk example of each cause of a difference found so far. That there is none proves nothing.
    pub fn differences(&self) -> Vec<Example> {
        self.contrast.starts().into_iter().chain(self.smallest.examples(&self.contrast)).collect()
    }
}
