//! `fuzz`: the invariants and the edge cases of rule sets.

mod rival;

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use rulesmith_checks::invariants::Search;
use rulesmith_checks::{Findings, Fuzzer};
use rulesmith_engine::{Limits, Player, Searcher};
use rulesmith_rules::{Example, Game, Move, Rules, Tag};
use serde_json::json;

use self::rival::Rival;
use super::examples_page::Page;
use super::hunt::{self, Hunt, Title, counted};
use crate::exit::{ignore_closed_pipe, refuse};
use crate::interrupt;
use crate::outside::EngineArgs;

const DEFAULT_TIME: Duration = Duration::from_secs(5);
/// A search this short costs no more than the other invariants.
const SEARCH_NODES: u64 = 200;

/// Check that rules are played correctly, and collect the odd situations that they allow
///
/// With --engine, it also compares move lists with that engine's `go perft 1`, on positions reached by play. The
/// status is 1 if an invariant is broken or the engine disagrees.
#[derive(Args)]
#[command(after_help = "Examples:
  rulesmith fuzz rebirth
  rulesmith fuzz my-variant.toml --cases 20000 --seed 7
  rulesmith fuzz amazon --engine fairy=fairy-stockfish")]
pub struct Fuzz {
    /// Built-ins' names, rule files, or parts joined by `+` [default: a new random rule set for each case, some with sentences]
    rules: Vec<String>,
    #[command(flatten)]
    hunt: Hunt,
    #[command(flatten)]
    engines: EngineArgs,
}

/// What came of fuzzing one rule set, or random ones.
struct Trial {
    name: String,
    leaves_out: String,
    findings: Findings,
    /// By the name of a tag, the positions that had a move with it.
    tags: Vec<(String, u64)>,
    /// By engine, the positions on which it agreed.
    agreed: BTreeMap<String, u64>,
}

impl Fuzz {
    pub fn run(self) -> Result<ExitCode> {
        let all_rules = self.rules.iter().map(|name| hunt::rules(name)).collect::<Result<Vec<Rules>>>()?;
        let recipes = self.engines.recipes()?;
        if all_rules.is_empty() && !recipes.is_empty() {
            refuse!("--engine needs a rule set that the engine plays, as in `rulesmith fuzz chess --engine …`");
        }
        // An engine that lacks the last rule set should not be found out only after the others have run.
        for rules in all_rules.iter().skip(1) {
            recipes.iter().try_for_each(|recipe| Rival::start(recipe, rules, self.hunt.seed).map(drop))?;
        }
        let page = self.hunt.start("fuzz.html")?;

        let mut trials = Vec::new();
        for rules in all_rules.iter().take_while(|_| !interrupt::is_requested()) {
            let rivals = recipes.iter().map(|recipe| Rival::start(recipe, rules, self.hunt.seed));
            trials.push(self.fuzz(Some(rules), rivals.collect::<Result<_>>()?)?);
        }
        if all_rules.is_empty() {
            trials.push(self.fuzz(None, Vec::new())?);
        }

        self.write_page(&page, &trials)?;
        let mut out = io::stdout().lock();
        ignore_closed_pipe(if self.hunt.json {
            self.print_json(&trials, &mut out)
        } else {
            trials.iter().try_for_each(|trial| self.print(trial, &mut out))
        })?;
        Ok(hunt::status(trials.iter().any(|trial| !trial.findings.violations.is_empty())))
    }

    fn fuzz(&self, rules: Option<&Rules>, mut rivals: Vec<Rival<'_>>) -> Result<Trial> {
        let name = rules.map_or("random rule sets".into(), |rules| rules.set().name.clone());
        let mut fuzzer = Fuzzer::new(rules, self.hunt.seed).with(&Search(search));
        let mut disagreements = Vec::new();
        self.hunt.spend(DEFAULT_TIME, &name, |count| {
            for rival in &mut rivals {
                disagreements.extend(rival.compare(count)?);
            }
            fuzzer.run(count);
            Ok(disagreements.is_empty() && !fuzzer.has_violation())
        })?;
        let mut findings = fuzzer.findings();
        findings.violations.extend(disagreements);
        let named =
            |(&tag, &count): (&Tag, &u64)| (rules.map_or(tag.name(), |rules| rules.tag_name(tag)).into(), count);
        let tags = findings.tags.iter().map(named).collect();
        Ok(Trial {
            name,
            leaves_out: rules.map(|rules| rules.set().leaves_out.clone()).unwrap_or_default(),
            findings,
            tags,
            agreed: rivals.iter().map(Rival::agreed).collect(),
        })
    }

    fn summary(&self, Trial { name, leaves_out, findings, agreed, .. }: &Trial) -> String {
        let mut summary = format!(
            "{name}: {} in {} with {} (seed {}).",
            counted(findings.violations.len(), "violation"),
            counted(findings.cases, "case"),
            counted(findings.positions, "position"),
            self.hunt.seed
        );
        if !leaves_out.is_empty() {
            summary += &format!(" It leaves out {leaves_out}.");
        }
        for (engine, &positions) in agreed {
            summary += &format!(" The engine `{engine}` agreed on {}.", counted(positions, "position"));
        }
        summary
    }

    fn print(&self, trial: &Trial, out: &mut impl Write) -> Result<()> {
        let findings = &trial.findings;
        writeln!(out, "{}", self.summary(trial))?;
        for Example { kind, caption, command, .. } in &findings.violations {
            writeln!(out, "  `{kind}` is violated. {caption}\n      {}", command.as_deref().unwrap_or_default())?;
        }
        let share = |count: u64| 100.0 * count as f64 / findings.positions.max(1) as f64;
        let tags: Vec<_> = trial.tags.iter().map(|(tag, count)| format!("{tag} {:.1}%", share(*count))).collect();
        if !tags.is_empty() {
            writeln!(out, "Positions with a move of each tag: {}.", tags.join(", "))?;
        }
        if !self.rules.is_empty() && findings.violations.is_empty() {
            writeln!(out, "Found {}.", counted(findings.edge_cases.len(), "edge case"))?;
        }
        hunt::list(&findings.edge_cases, out)
    }

    fn print_json(&self, trials: &[Trial], out: &mut impl Write) -> Result<()> {
        let all = || trials.iter().map(|trial| &trial.findings);
        let details = trials.iter().map(|Trial { name, findings, tags, agreed, .. }| {
            let tags: BTreeMap<_, _> = tags.iter().cloned().collect();
            json!({"rules": name, "cases": findings.cases, "positions": findings.positions, "tags": tags, "engines": agreed})
        });
        let answer = json!({
            "cases": all().map(|findings| findings.cases).sum::<u64>(),
            "seed": self.hunt.seed,
            "runs": details.collect::<Vec<_>>(),
            "violations": hunt::entries(all().flat_map(|findings| &findings.violations), Title::Invariant),
            "edge_cases": hunt::entries(all().flat_map(|findings| &findings.edge_cases), Title::Kind),
        });
        Ok(writeln!(out, "{answer}")?)
    }

    fn write_page(&self, page: &Page, trials: &[Trial]) -> Result<()> {
        let mut introduction: Vec<String> = trials.iter().map(|trial| self.summary(trial)).collect();
        let mut examples = Vec::new();
        for Trial { findings, .. } in trials {
            examples.extend(findings.violations.iter().cloned().map(|mut violation| {
                violation.kind = format!("Violation: {}", violation.kind);
                violation
            }));
            examples.extend_from_slice(&findings.edge_cases);
        }
        if trials.iter().any(|trial| !trial.findings.edge_cases.is_empty()) {
            introduction.push("Each edge case is the smallest position found for one cause.".into());
        }
        page.write(&rulesmith_reports::examples_page("Edge cases", &introduction.join(" "), &examples))
    }
}

fn search(game: &Game<'_>) -> Option<Move> {
    let mut searcher = Searcher::new(&Player::default(), game.position().rules(), SEARCH_NODES);
    searcher.search(game, &Limits::nodes(SEARCH_NODES)).map(|choice| choice.best)
}

#[cfg(test)]
mod tests {
    use rulesmith_checks::{seeded, targets};

    use super::*;

    #[test]
    fn the_search_returns_a_legal_move_and_leaves_the_position_as_it_found_it() {
        let checked = (0..1000).filter(|&number| seeded(1, number, |u| targets::any_rules(&Search(search), u)) > 0);
        assert!(checked.count() > 500, "too few cases got through");
    }

    #[test]
    fn the_search_returns_a_legal_move_under_sentences() {
        let checked =
            (0..100).filter(|&number| seeded(1, number, |u| targets::any_sentences(&[&Search(search)], u)) > 0);
        assert!(checked.count() > 50, "too few cases got through");
    }
}
