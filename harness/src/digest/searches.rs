//! The edge cases of a report's rule sets.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, bail};
use rayon::prelude::*;
use rulesmith_checks::{Findings, Fuzzer, quick_fuzz};
use rulesmith_reports::{Sample, Study};
use rulesmith_rules::{RuleSet, Rules};

/// The points of a sweep have much the same edge cases, so only this many of them are searched for any.
const SEARCHED_POINTS: usize = 8;
/// The others are held to the invariants in this many cases.
const BRIEF_CASES: u64 = 16;

/// Fuzzes each rule set briefly. Fails if that breaks an invariant, since no figure could then be trusted.
pub fn find_edge_cases(study: &mut Study) -> Result<()> {
    let (skipped, mut names) = (skipped_points(&study.samples), BTreeSet::new());
    let sets = Vec::from_iter(study.samples.iter().flat_map(Sample::sets).filter(|set| names.insert(&set.name)));
    let fuzz = |set: &&RuleSet| {
        let rules = Rules::new(set)?;
        let findings = if skipped.contains(&set.name) { check_invariants(&rules) } else { quick_fuzz(&rules) };
        if let Some(violation) = findings.violations.first() {
            let (name, kind, fen, caption) = (&set.name, &violation.kind, &violation.fen, &violation.caption);
            bail!("under `{name}` the invariant `{kind}` is broken in {fen}: {caption}\nThis is a bug in rulesmith.");
        }
        Ok(findings.edge_cases)
    };
    for edge_cases in sets.par_iter().map(fuzz).collect::<Vec<_>>() {
        study.edge_cases.extend(edge_cases?);
    }
    Ok(())
}

/// The names of the varied rule sets, but for a few that are evenly spread from the first to the last.
fn skipped_points(samples: &[Sample]) -> BTreeSet<&String> {
    let mut sweeps = BTreeMap::<&String, Vec<&String>>::new();
    for sample in samples {
        let Some(variation) = &sample.variation else { continue };
        let (points, prefix) = (sweeps.entry(&variation.of).or_default(), format!("{}+", variation.of));
        for set in sample.sets() {
            points.extend((set.name.starts_with(&prefix) && !points.contains(&&set.name)).then_some(&set.name));
        }
    }
    let mut skipped = BTreeSet::new();
    for points in sweeps.values() {
        let is_searched =
            |place| (0..SEARCHED_POINTS).any(|step| step * (points.len() - 1) / (SEARCHED_POINTS - 1) == place);
        skipped.extend((0..points.len()).filter(|&place| !is_searched(place)).map(|place| points[place]));
    }
    skipped
}

fn check_invariants(rules: &Rules) -> Findings {
    let mut fuzzer = Fuzzer::new(Some(rules), 1);
    fuzzer.run(BRIEF_CASES);
    if fuzzer.has_violation() { fuzzer.findings() } else { Findings::default() }
}
