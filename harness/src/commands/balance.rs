//! `balance`: search for rules that meet a goal.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use rulesmith_reports::balance::{Answer, Bounds, Goal};

use crate::balance::{self, Candidates, Effort, Handicaps, Pause, Search, StudyArena};
use crate::exit::{self, ignore_closed_pipe, refuse};
use crate::input::{MAX_NODES, between};
use crate::plan::{BALANCE_BUDGET, Entrant, Planner, Shard, StudyOptions};
use crate::progress::say;
use crate::store::Store;
use crate::{interrupt, slurm};

/// Unless `--nodes` names a second strength, it has so many times the nodes of the first.
const STRONGER: u64 = 4;

/// Search the --vary values, or else simple handicaps, for rules that meet a goal
#[derive(Args)]
#[command(after_help = "Examples:
  rulesmith balance white.pieces.bishop=BN            what must White give for two archbishops?
  rulesmith balance mine.toml --vary parameters.price=1..9
  rulesmith balance armageddon --vary black.pieces.rook=R3..R7 --vary black.pieces.queen=Q3..Q7
  rulesmith balance mine.toml --score 45..55 --draws ..25 --vary draws.quiet_plies=100..200:50")]
#[command(
    mut_arg("games", |arg| arg.help("Games that confirm each of the best few; the search takes its sizes from this [default: 1000]")),
    mut_arg("precision", |arg| arg.conflicts_with("games").help("Confirm with as many games as give about ±P percentage points")),
    mut_arg("nodes", |arg| arg.help("Search nodes a move, and then those of the second strength, which are otherwise four times as many")),
    mut_arg("learn_budget", |arg| arg.default_value(&*BALANCE_BUDGET.to_string().leak())),
    mut_arg("vary", |arg| arg.help("Values that a key may take, such as 1,6,11 or 1..5 or 10..50:10; several keys multiply [default: simple handicaps]")),
    mut_arg("json", |arg| arg.help("Print the candidates as JSON instead of a table")),
    mut_arg("shard", |arg| arg.help("Play only share I (from 0) of N of the next round; `merge` joins the shares")),
    mut_arg("slurm", |arg| arg.help("Learn here, and submit the next round to Slurm as N tasks")),
    mut_args(|arg| {
        let is_of_other_commands = ["explain", "engines", "options", "engine_timeout"].contains(&arg.get_id().as_str());
        arg.hide(is_of_other_commands)
    }),
)]
pub struct Balance {
    /// A built-in's name, a rule file, or parts joined by `+`
    rules: String,
    /// The goal for White's score, in percent
    #[arg(long, value_name = "LOW..HIGH", default_value = "48..52", allow_hyphen_values = true, value_parser = bounds)]
    score: Bounds,
    /// The goal for the draw rate, in percent, such as ..25 [default: any]
    #[arg(long, value_name = "LOW..HIGH", allow_hyphen_values = true, value_parser = bounds)]
    draws: Option<Bounds>,
    /// The most candidates to confirm: two at first, and then one at a time while none meets the goal
    #[arg(long, value_name = "N", default_value = "3", value_parser = between(1, 100))]
    finalists: u64,
    #[command(flatten)]
    study: StudyOptions,
}

impl Balance {
    pub fn run(self) -> Result<ExitCode> {
        let (options, base) = (&self.study, Entrant::parse(&self.rules)?);
        self.check(&base)?;
        options.threads.start()?;
        let (mut planner, nodes, candidates) = (Planner::new(options)?, self.strengths()?, self.candidates(&base)?);
        // This meets a candidate that cannot be played before anything is written.
        candidates.all.iter().try_for_each(|(entrant, _)| planner.single(entrant, nodes[0], 0, None).map(drop))?;
        let goal = Goal { score: self.score, draws: self.draws.unwrap_or(Bounds::ANY) };
        let effort = Effort { games: self.games(), strengths: nodes.len(), most_finalists: self.finalists as usize };
        let mut search = match candidates.handicaps {
            Some(_) => Search::of_handicaps(goal, effort),
            None => Search::of_sweep(goal, effort, candidates.all.len()),
        };

        interrupt::listen()?;
        let (store, queue, shard) = match options.slurm {
            Some(_) => slurm::open(options).map(|(store, queue)| (store, Some(queue), None))?,
            None => (Store::open_to_write(&options.out)?, None, Some(options.shard.unwrap_or(Shard::WHOLE))),
        };
        store.check_games()?;
        let mut arena = StudyArena::new(planner, store, candidates, nodes, shard);
        let ending = search.run(&mut arena);
        let answer = balance::answer(&base.rules.name, &search, &mut arena, ending.is_ok());
        match (ending, queue) {
            (Err(Pause::Failed(error)), _) => return Err(error),
            (Err(Pause::Awaits(plan)), Some(queue)) => {
                slurm::submit(&plan, arena.planner.into_cast(), (arena.store, queue), options)?;
            }
            (Err(Pause::Awaits(_)), None) => {
                self.print(&answer?)?;
                say(
                    "This shard has played its share of the round. `rulesmith merge` joins it with the others, and the \
                     same command then goes on from the merged study.",
                );
            }
            (Err(Pause::Interrupted), _) => {
                self.print(&answer?)?;
                say("Stopped; the same command continues.");
            }
            (Ok(()), _) => {
                let answer = answer?;
                let warnings = balance::write(&answer, &search, &mut arena)?;
                warnings.iter().for_each(|warning| say(format_args!("warning: {warning}")));
                self.print(&answer)?;
                let [folder, report] = [balance::FOLDER, "report.html"].map(|name| options.out.join(name));
                say(format_args!(
                    "The charts are in {}, and the report on the best is {}",
                    folder.display(),
                    report.display()
                ));
                return Ok(ExitCode::SUCCESS);
            }
        }
        Ok(if interrupt::is_requested() { exit::INTERRUPTED.into() } else { ExitCode::SUCCESS })
    }

    fn check(&self, base: &Entrant) -> Result<()> {
        if self.study.explain {
            refuse!("`balance` has no --explain; give that to `run`, with a rule file that `balance` has written");
        }
        if base.engine.is_some() || !self.study.engines.recipes()?.is_empty() {
            refuse!(
                "`balance` plays with its own player; give an engine to `run`, with a rule file that it has written"
            );
        }
        if base.nodes.is_some() {
            refuse!("`balance` takes its strengths from --nodes, not from RULES@NODES");
        }
        let answers = self.study.out.join(balance::FOLDER).canonicalize();
        let is_an_answer = |part: &&str| {
            let folder = Path::new(part.trim()).canonicalize().ok().and_then(|file| Some(file.parent()?.to_owned()));
            folder.is_some_and(|folder| answers.as_ref().is_ok_and(|answers| *answers == folder))
        };
        match self.rules.split('+').chain([&*self.rules]).find(is_an_answer) {
            Some(file) => refuse!("the answer could replace {file}; copy that elsewhere, or choose another --out"),
            None => Ok(()),
        }
    }

    fn games(&self) -> u64 {
        // Without draws an even score has a standard deviation of ½, and an interval reaches 1.96 standard errors.
        self.study.precision.map_or(self.study.games(false), |margin| (0.98 / margin).powi(2).ceil() as u64)
    }

    fn strengths(&self) -> Result<Vec<u64>> {
        let mut nodes = self.study.nodes.clone();
        if let [only] = nodes[..] {
            nodes.push((STRONGER * only).min(MAX_NODES));
        }
        if BTreeSet::from_iter(&nodes).len() < nodes.len() {
            refuse!("--nodes needs different strengths to confirm at, such as 1000,4000");
        }
        Ok(nodes)
    }

    fn candidates(&self, base: &Entrant) -> Result<Candidates> {
        if self.study.vary.is_empty() {
            let handicaps = Some(Handicaps::new(base, self.study.has_usual_start())?);
            return Ok(Candidates { all: vec![(base.clone(), "no change".into())], handicaps });
        }
        let (mut entrants, mut seen) = (base.clone().vary(&self.study.vary)?, BTreeSet::new());
        entrants.retain(|entrant| seen.insert(entrant.rules.to_line()));
        let described = |entrant: Entrant| {
            let values = entrant.variation.iter().flat_map(|variation| &variation.values);
            let words = Vec::from_iter(values.map(|(key, value)| format!("{key}={value}"))).join("; ");
            (entrant, words)
        };
        Ok(Candidates { all: entrants.into_iter().map(described).collect(), handicaps: None })
    }

    fn print(&self, answer: &Answer) -> Result<()> {
        let text = if self.study.json { answer.json() } else { answer.text() };
        ignore_closed_pipe(io::stdout().write_all(text.as_bytes()).map_err(Into::into))
    }
}

fn bounds(text: &str) -> Result<Bounds, String> {
    let end = |text: &str, default: f64| match text.trim().trim_end_matches('%') {
        "" => Some(default),
        number => number.parse::<f64>().ok().filter(|percent| (0.0..=100.0).contains(percent)),
    };
    let ends = text.split_once("..").filter(|(_, high)| !high.starts_with('.'));
    match ends.and_then(|(low, high)| Some((end(low, 0.0)?, end(high, 100.0)?))) {
        Some((low, high)) if low < high => Ok(Bounds { low: low / 100.0, high: high / 100.0 }),
        _ => Err("expected percentages from 0 to 100, the lower first, such as 48..52, ..25 or 60..".into()),
    }
}
