//! What `fuzz` and `diff` share: how long to try cases, and where the examples go.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Args;
use indicatif::{HumanCount, ProgressBar, ProgressFinish, ProgressStyle};
use rulesmith_rules::{Example, Rules};
use serde::Serialize;

use super::examples_page::Page;
use crate::input::{self, Threads, between};
use crate::{exit, interrupt};

/// Batches grow until one takes this long, which keeps the threads busy and still stops on time.
const BATCH_TIME: Duration = Duration::from_millis(50);
const MAX_SECONDS: f64 = 1e7;

#[derive(Args)]
pub struct Hunt {
    /// How long to try cases, for each rule set [default: 5 for fuzz, 2 for diff]
    #[arg(long, value_name = "S", value_parser = seconds, allow_negative_numbers = true, conflicts_with = "cases")]
    seconds: Option<Duration>,
    /// How many cases to try instead, for each rule set; the same seed and cases give the same findings
    #[arg(long, value_name = "N", value_parser = between(1, 1 << 40), allow_negative_numbers = true)]
    cases: Option<u64>,
    /// Another seed gives other cases
    #[arg(long, value_name = "N", default_value = "1", value_parser = between(0, u64::MAX))]
    pub seed: u64,
    /// The folder that gets the page, as fuzz.html or diff.html; or the page itself, if it ends in .html
    #[arg(long, value_name = "DIR", default_value = "study")]
    out: PathBuf,
    /// Print JSON alone on standard output
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    threads: Threads,
}

fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.trim().parse().ok().filter(|&seconds| 0.0 < seconds && seconds <= MAX_SECONDS);
    seconds.map(Duration::from_secs_f64).ok_or_else(|| format!("expected a number above 0 and up to {MAX_SECONDS}"))
}

impl Hunt {
    /// Gets ready to work, and finds out beforehand whether the page called `name` could be written.
    pub fn start(&self, name: &str) -> Result<Page> {
        let page = Page::reserve(&self.out, name)?;
        self.threads.start()?;
        interrupt::listen()?;
        Ok(page)
    }

    /// Calls `try_cases` with one batch size after another, until the budget is spent or it returns false.
    pub fn spend(&self, default: Duration, label: &str, mut try_cases: impl FnMut(u64) -> Result<bool>) -> Result<()> {
        let deadline = self.cases.is_none().then(|| Instant::now() + self.seconds.unwrap_or(default));
        let style = ProgressStyle::with_template("{prefix}: {human_pos} cases").expect("the template is valid");
        let bar = ProgressBar::no_length().with_style(style).with_prefix(label.to_owned());
        let bar = bar.with_finish(ProgressFinish::AndClear);
        let (mut left, mut batch) = (self.cases.unwrap_or(u64::MAX), 8);
        loop {
            let (began, count) = (Instant::now(), left.min(batch));
            let goes_on = try_cases(count)?;
            left -= count;
            bar.inc(count);
            if !goes_on || left == 0 || interrupt::is_requested() || deadline.is_some_and(|end| Instant::now() >= end) {
                return Ok(());
            }
            batch *= if began.elapsed() < BATCH_TIME { 2 } else { 1 };
        }
    }
}

pub fn rules(name: &str) -> Result<Rules> {
    Ok(Rules::new(&input::rule_set(name)?)?)
}

/// An example in JSON. `kind` is `invariant` for a violation.
#[derive(Serialize)]
pub struct Entry<'a> {
    rules: &'a str,
    #[serde(flatten)]
    title: Title<'a>,
    fen: &'a str,
    r#move: Option<&'a str>,
    caption: &'a str,
    command: Option<&'a str>,
    squares: Vec<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Title<'a> {
    Kind(&'a str),
    Invariant(&'a str),
}

pub fn entries<'a>(examples: impl IntoIterator<Item = &'a Example>, title: fn(&'a str) -> Title<'a>) -> Vec<Entry<'a>> {
    let entry = |example: &'a Example| Entry {
        rules: &example.rules,
        title: title(&example.kind),
        fen: &example.fen,
        r#move: example.uci.as_deref(),
        caption: &example.caption,
        command: example.command.as_deref(),
        squares: example.squares.iter().map(ToString::to_string).collect(),
    };
    examples.into_iter().map(entry).collect()
}

/// Each example in two lines: its kind, and then its position and move. One without a command is about the rules and
/// not about a position, so it has its caption there.
pub fn list(examples: &[Example], out: &mut impl Write) -> Result<()> {
    for Example { kind, fen, san, caption, command, .. } in examples {
        let shown = if command.is_some() { fen } else { caption };
        writeln!(out, "  {kind}\n      {shown}{}", san.as_ref().map(|san| format!("   {san}")).unwrap_or_default())?;
    }
    Ok(())
}

/// Such as "no violation", "1 violation" or "2,500 cases".
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    match count.try_into().unwrap_or(u64::MAX) {
        0 => format!("no {noun}"),
        1 => format!("1 {noun}"),
        count => format!("{} {noun}s", HumanCount(count)),
    }
}

pub fn status(has_found: bool) -> ExitCode {
    match (interrupt::is_requested(), has_found) {
        (true, _) => exit::INTERRUPTED.into(),
        (false, true) => exit::FAILURE.into(),
        (false, false) => ExitCode::SUCCESS,
    }
}
