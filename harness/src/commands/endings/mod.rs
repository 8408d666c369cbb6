//! `endings`: exact answers to small endings.

mod text;

use std::cell::RefCell;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use rulesmith_endings::{DEFAULT_MEGABYTES, Endings as Answers, Material, Refusal, Solver};
use rulesmith_rules::{Color, Rules};

use crate::exit::{self, bad_input, ignore_closed_pipe};
use crate::input::{GameRules, Threads, between};
use crate::interrupt;
use crate::progress::{Progress, say};

const MAX_MEGABYTES: u64 = 1_000_000;

/// Solve endings of up to four pieces exactly; with no MATERIAL, the usual ones beside chess
#[derive(Args)]
#[command(after_help = "Examples:
  rulesmith endings stalemate-win
  rulesmith endings chessreformed KRvK KQvKP
  rulesmith endings black.pieces.bishop=BN KBvK --first black --json")]
pub struct Endings {
    #[command(flatten)]
    rules: GameRules,
    /// Each side's pieces with a `v` between them, such as `KQvKR`; the side named first is to move
    material: Vec<String>,
    /// The colour of the side named first [default: white]
    #[arg(long, value_name = "COLOUR", value_parser = ["white", "black"], ignore_case = true, requires = "material")]
    first: Option<String>,
    /// Refuse an ending whose tables need more megabytes
    #[arg(long, value_name = "MB", default_value_t = DEFAULT_MEGABYTES, value_parser = between(1, MAX_MEGABYTES))]
    memory: u64,
    #[command(flatten)]
    threads: Threads,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

impl Endings {
    pub fn run(self) -> Result<ExitCode> {
        let rules = self.rules.load()?;
        let read = |text: &String| {
            Material::parse(&rules, text)
                .map_err(|refusal| bad_input(refused(&rules, &format!("{text:.40}"), &refusal)))
        };
        let materials = self.material.iter().map(read).collect::<Result<Vec<_>>>()?;
        self.threads.start()?;
        interrupt::listen()?;

        let answers = self.solve(&rules, &materials);
        let is_stopped = interrupt::is_requested();
        let has_answer = !answers.endings.is_empty() || !answers.black_endings.is_empty();
        // An overview only notes what it has left out, unless that is everything.
        let failures = if is_stopped || has_answer && materials.is_empty() { &[][..] } else { &answers.left_out };
        if has_answer || is_stopped {
            let text =
                if self.json { serde_json::to_string(&answers)? + "\n" } else { self.in_words(&rules, &answers)? };
            ignore_closed_pipe(io::stdout().write_all(text.as_bytes()).map_err(Into::into))?;
        }
        for group in failures.chunk_by(|one, next| one.why == next.why) {
            let materials = Vec::from_iter(group.iter().map(|ending| ending.material.as_str())).join("`, `");
            say(format_args!("error: {}", refused(&rules, &materials, &group[0].why)));
        }
        Ok(match (is_stopped, failures) {
            (true, _) => exit::INTERRUPTED.into(),
            (false, []) => ExitCode::SUCCESS,
            (false, _) => exit::BAD_INPUT.into(),
        })
    }

    fn solve(&self, rules: &Rules, materials: &[Material]) -> Answers {
        let shown: RefCell<Option<(String, Progress)>> = RefCell::default();
        let watcher = |progress: rulesmith_endings::Progress<'_>| {
            let mut shown = shown.borrow_mut();
            shown.take_if(|(ending, _)| ending != progress.ending);
            let (_, bar) =
                shown.get_or_insert_with(|| (progress.ending.into(), Progress::of_positions(progress.ending.into())));
            bar.set(progress.visited, progress.planned);
            if interrupt::is_requested() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let mut solver = Solver::new(rules).with_megabytes(self.memory).watched_by(&watcher);
        if materials.is_empty() {
            return solver.overview();
        }
        let is_blacks = self.first.as_ref().is_some_and(|colour| colour.eq_ignore_ascii_case("black"));
        let first = if is_blacks { Color::Black } else { Color::White };
        let mut answers = Answers::new(solver.assumptions());
        for material in materials {
            let answer = solver.solve(material, first).map_err(|refusal| match refusal {
                Refusal::Memory(cause) => Refusal::Memory(format!("{cause}; `--memory` allows more")),
                other => other,
            });
            answers.add(&material.to_string(), first, answer);
        }
        answers
    }

    fn in_words(&self, rules: &Rules, answers: &Answers) -> Result<String> {
        if self.material.is_empty() { text::overview(rules, answers) } else { text::named(rules, answers) }
    }
}

fn refused(rules: &Rules, material: &str, cause: &dyn std::fmt::Display) -> String {
    format!("cannot solve `{material}` under `{}`: {cause}", rules.set().name)
}
