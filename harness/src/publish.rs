//! From a plan and its stored games to a report.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};
use rayon::prelude::*;
use rulesmith_reports::{self as reports, Report, ReportFile, Sample, Sprt, Study, Tally};
use rulesmith_rules::{GameRecord, Rules};

use crate::files::write_atomically;
use crate::plan::{Experiment, Plan, Planned, Seat};
use crate::progress::say;
use crate::store::Store;

/// The most engine faults of one sample that a report spells out.
const FAULTS_SHOWN: usize = 5;

/// What a plan's games add up to so far.
pub struct Digest {
    /// Its samples and pairings are in the order of the plan's.
    pub study: Study,
    pub tally: Tally,
    /// For each sample, the games below this number have been counted.
    counted: Vec<u64>,
}

impl Digest {
    /// Describes the plan, and fuzzes each rule set briefly for its edge cases. Fails if that breaks an invariant,
    /// since no figure could then be trusted.
    pub fn new(plan: &Plan) -> Result<Self> {
        let mut uses = BTreeMap::new();
        let mut describe = |planned: &Planned| {
            // Two names for the same rules share their games, but each gets its row.
            let id = planned.definition.id();
            let count = uses.entry(id.clone()).and_modify(|count| *count += 1).or_insert(1);
            sample(plan, planned, if *count == 1 { id } else { format!("{id}-{count}") })
        };
        let samples: Vec<Sample> = plan.samples.iter().map(&mut describe).collect::<Result<_>>()?;
        let pairings = plan.pairings.iter().map(|pairing| reports::Pairing {
            samples: pairing.samples.map(|index| samples[index].id.clone()),
            sprt: pairing.sprt.map(|[elo0, elo1]| Sprt { elo0, elo1 }),
        });
        let mut study = Study {
            version: plan.version.clone(),
            seed: Some(plan.seed),
            command: plan.command.clone(),
            baseline: plan.baseline.clone(),
            pairings: pairings.collect(),
            samples,
            ..Study::default()
        };

        let mut names: Vec<&String> = Vec::new();
        for name in plan.samples.iter().flat_map(|sample| &sample.names) {
            if !names.contains(&name) {
                names.push(name);
                let findings = rulesmith_checks::quick_fuzz(&Rules::new(&plan.rule_set(name)?)?);
                if let Some(violation) = findings.violations.first() {
                    let (kind, fen, caption) = (&violation.kind, &violation.fen, &violation.caption);
                    bail!(
                        "under `{name}` the invariant `{kind}` is broken in {fen}: {caption}\nThis is a bug in rulesmith."
                    );
                }
                study.edge_cases.extend(findings.edge_cases);
            }
        }
        Ok(Self { study, tally: Tally::default(), counted: vec![0; plan.samples.len()] })
    }

    /// Counts the plan's games that have been stored since the last call. It stops at a sample's first missing game:
    /// those beyond it finished first because they were short.
    pub fn catch_up(&mut self, plan: &Plan, store: &Store) -> Result<()> {
        for ((planned, sample), counted) in plan.samples.iter().zip(&mut self.study.samples).zip(&mut self.counted) {
            let id = planned.definition.id();
            let end = store.gaps(&id, *counted..planned.games, true)?.first().map_or(planned.games, |gap| gap.start);
            store.each_batch(&id, *counted..end, |games| count(sample, &games).map(|batch| self.tally.merge(batch)))?;
            let faults = store.faults(&id, end)?;
            for fault in faults.iter().take(FAULTS_SHOWN).filter(|fault| fault.number >= *counted) {
                let (name, number) = (&planned.names[0], fault.number);
                self.study
                    .warnings
                    .push(format!("Game {number} of `{name}` is left out: {} in {}.", fault.cause, fault.fen));
            }
            (sample.engine_faults, *counted) = (faults.len() as u64, end);
        }
        Ok(())
    }

    /// Writes the report into the study's folder, and prints its table or its JSON.
    pub fn publish(mut self, plan: &Plan, store: &Store, json: bool) -> Result<()> {
        let (counted, planned) =
            (self.counted.iter().sum::<u64>(), plan.samples.iter().map(|sample| sample.games).sum::<u64>());
        if counted < planned {
            self.study.warnings.push(format!("The study is unfinished: this counts {counted} of its {planned} games."));
        }
        let report = Report::new(&self.study, &self.tally);
        write_report(store.folder(), &report.files())?;
        report.warnings().iter().for_each(|warning| say(format_args!("warning: {warning}")));
        io::stdout().write_all(if json { report.json() } else { report.table() }.as_bytes())?;
        say(format_args!("The report is in {}", store.folder().join("report.html").display()));
        Ok(())
    }
}

/// Also removes the charts that the last report showed and this one does not.
fn write_report(folder: &Path, files: &[ReportFile]) -> Result<()> {
    let last_report = fs::read_to_string(folder.join("report.md")).unwrap_or_default();
    files.iter().try_for_each(|file| write_atomically(&folder.join(&file.path), &file.contents))?;
    for entry in fs::read_dir(folder.join("charts")).into_iter().flatten().flatten() {
        let path = format!("charts/{}", entry.file_name().display());
        let stem = path.strip_suffix("svg").or(path.strip_suffix("png"));
        if stem.is_some_and(|stem| last_report.contains(stem)) && files.iter().all(|file| file.path != path) {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}

fn sample(plan: &Plan, planned: &Planned, id: String) -> Result<Sample> {
    let experiment = match planned.experiment {
        Experiment::SelfPlay => reports::Experiment::SelfPlay,
        Experiment::Match => reports::Experiment::Match,
    };
    let ([white, black], seats) = (plan.rule_sets(planned)?, planned.definition.seats.each_ref());
    let mut sample = Sample::new(id, experiment, &white, &black)?;
    sample.players = seats.map(Seat::player_name);
    sample.nodes = Some(seats.map(|seat| seat.nodes));
    sample.outside_engine = seats.iter().any(|seat| seat.engine.is_some());
    sample.variation = planned.variation.clone().map(|point| reports::Variation { of: point.of, values: point.values });
    Ok(sample)
}

fn count(sample: &Sample, games: &[GameRecord]) -> Result<Tally> {
    let add = |mut tally: Tally, game: &GameRecord| {
        tally.add(sample, game).with_context(|| format!("game {} of sample {} is damaged", game.number, sample.id))?;
        Ok(tally)
    };
    games.par_iter().with_min_len(16).try_fold(Tally::default, add).try_reduce(Tally::default, |mut all, part| {
        all.merge(part);
        Ok(all)
    })
}
