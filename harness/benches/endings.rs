//! The time and the memory of `endings`, and chess's known longest wins.
//!
//! Words on the command line choose among the rule sets and the materials, and `report` the endings of reports.

mod common;

use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Result, ensure};
use common::{RULESMITH, cost_with_output, verdict};
use rulesmith_endings::{REPORT_BUDGET, three_pieces};
use rulesmith_rules::{RuleSet, Rules};
use serde_json::Value;

/// Each rule set and material, and the moves of the longest win where that is known from other programs.
const ENDINGS: [(&str, &str, Option<u64>); 16] = [
    ("chess", "KQvK", Some(10)),
    ("chess", "KRvK", Some(16)),
    ("chess", "KPvK", Some(28)),
    ("chess", "KBBvK", Some(19)),
    ("chess", "KBNvK", Some(33)),
    ("chess", "KQvKR", Some(35)),
    ("chess", "KPvKP", Some(33)),
    ("chessreformed", "KPvK", None),
    ("chessreformed", "KQvKP", None),
    ("atomic", "KQvKR", None),
    ("marseillais", "KPvK", None),
    ("three-check", "KPvK", None),
    ("circe", "KPvK", None),
    ("circe", "KQvKR", None),
    ("capablanca", "KPvK", None),
    ("crazyhouse", "KPvK", None),
];

/// Chess is first, since the others use its answers.
const REPORTS: [&str; 12] = [
    "chess",
    "chessreformed",
    "atomic",
    "three-check",
    "madrasi",
    "circe",
    "marseillais",
    "duck",
    "capablanca",
    "crazyhouse",
    "xiangqi",
    "shogi",
];

fn main() -> Result<()> {
    let words = Vec::from_iter(std::env::args().skip(1).filter(|word| word != "--bench"));
    let is_wanted = |rules, material| words.iter().all(|word| word == rules || word == material);
    for (rules, material, known) in ENDINGS.into_iter().filter(|&(rules, material, _)| is_wanted(rules, material)) {
        let output = tempfile::NamedTempFile::new()?;
        let arguments = ["endings", rules, material, "--threads", "2", "--json"];
        let [seconds, megabytes] =
            cost_with_output(Command::new(RULESMITH).args(arguments), Stdio::from(output.reopen()?))?;
        let answers: Value = serde_json::from_reader(&output)?;
        let turns = answers["endings"][0]["longest"]["turns"].as_u64();
        ensure!(known.is_none() || turns == known, "{material} takes {turns:?} moves, where {known:?} is known");

        let target = match material.len() - "v".len() {
            3 => format!("2 s {}", verdict(seconds <= 2.0)),
            _ => format!("120 s {}, 500 MB {}", verdict(seconds <= 120.0), verdict(megabytes <= 500.0)),
        };
        let longest = turns.map_or("no win".into(), |turns| format!("the longest win takes {turns} moves"));
        println!("{rules}, {material}: {longest}; {seconds:.1} s, {megabytes:.0} MB ({target})");
    }
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    for name in REPORTS.into_iter().filter(|name| is_wanted(name, "report")) {
        let (rules, start) = (Rules::new(&RuleSet::load(name)?)?, Instant::now());
        let answers = one_thread.install(|| three_pieces(&rules, REPORT_BUDGET));
        let (solved, left_out, seconds) =
            (answers.endings.len(), answers.left_out.len(), start.elapsed().as_secs_f64());
        println!("{name}, for a report: {solved} endings, and {left_out} left out; {seconds:.2} s on one thread");
    }
    Ok(())
}
