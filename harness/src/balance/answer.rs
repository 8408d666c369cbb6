//! What a search has found, and its files.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use rulesmith_reports::balance::{Answer, Candidate, Confirmation, Learned};
use rulesmith_reports::{Report, ReportFile};

use super::{Search, StudyArena};
use crate::digest::Digest;
use crate::files::{remove_stale_drafts, write_atomically};
use crate::plan::Plan;
use crate::publish::write_report;

/// Within the study.
pub const FOLDER: &str = "balance";

pub fn answer(name: &str, search: &Search, arena: &mut StudyArena<'_>, finished: bool) -> Result<Answer> {
    let (field, mut candidates) = (&search.field, Vec::new());
    // One that is confirmed has no file until the search has ended.
    let finalists = if finished { field.finalists() } else { Vec::new() };
    for (place, number) in finalists.into_iter().chain(field.open()).enumerate() {
        let (entry, mut confirmation) = (&field.entries()[number], None);
        if let [_, other_strengths @ ..] = &entry.confirmed[..] {
            let course = arena.course(number)?;
            let stages = arena.store.stages(&course)?;
            confirmation = Some(Confirmation {
                other_strengths: other_strengths.into(),
                learning: Learned { games: course.games_taken(&stages), settled: course.has_settled(&stages) },
                file: rule_file(arena.store.folder(), place).display().to_string(),
            });
        }
        let ((entrant, change), (_, figures)) = (&arena.candidates.all[number], entry.latest.expect("it has games"));
        let (rules, change) = (entrant.text.clone(), change.clone());
        let is_unchanged = number == 0 && arena.candidates.handicaps.is_some();
        candidates.push(Candidate { rules, change, is_unchanged, figures, meets: field.meets(number), confirmation });
    }
    Ok(Answer { name: name.into(), goal: field.goal, finished, games: arena.games(), candidates })
}

/// Writes the usual report of the finalists, which become the study's plan, and then the answer with their rule files.
/// Gives the report's warnings.
pub fn write(answer: &Answer, search: &Search, arena: &mut StudyArena<'_>) -> Result<Vec<String>> {
    let finalists = search.field.finalists();
    let requests = |&candidate: &usize| search.confirmation(candidate);
    let plan = arena.plan(&Vec::from_iter(finalists.iter().flat_map(requests)))?;
    let (plan, study) = (Plan { is_round: false, shards: 1, ..plan }, arena.store.folder().to_owned());
    arena.store.save_plan(&plan)?;
    let mut digest = Digest::new(&plan)?;
    digest.catch_up(&plan, &arena.store)?;
    let annotated = digest.annotated_study(&plan, &arena.store)?;
    let report = Report::new(&annotated, &digest.tally);
    write_report(&study, &report.files())?;

    for (place, (&number, candidate)) in finalists.iter().zip(&answer.candidates).enumerate() {
        let notes = String::from_iter(answer.notes_on(candidate).iter().map(|note| format!("# {note}\n")));
        let text = format!("{notes}\n{}", arena.candidates.all[number].0.rules.to_toml());
        write_atomically(&rule_file(&study, place), text.as_bytes())?;
    }
    let of_earlier_answers = (finalists.len()..).map(|place| rule_file(&study, place));
    of_earlier_answers.take_while(|path| path.exists()).try_for_each(fs::remove_file)?;
    write_files(&study.join(FOLDER), &answer.files())?;
    Ok(report.warnings())
}

fn write_files(folder: &Path, files: &[ReportFile]) -> Result<()> {
    remove_stale_drafts(folder);
    files.iter().try_for_each(|file| write_atomically(&folder.join(&file.path), &file.contents))
}

fn rule_file(study: &Path, place: usize) -> PathBuf {
    study.join(FOLDER).join(format!("best-{}.toml", place + 1))
}
