//! What goes to standard error: progress and warnings.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

/// How often a log, which cannot show a bar, gets a line.
const LOG_INTERVAL: Duration = Duration::from_secs(20);

/// Writes a line to standard error, without any escape code that text from a file may hold. If nobody is listening
/// there, the work goes on.
pub fn say(message: impl Display) {
    _ = writeln!(io::stderr(), "{}", message.to_string().replace(|c: char| c.is_control() && c != '\n', " "));
}

/// A bar of games, positions or nodes, with the time left.
pub struct Progress {
    bar: ProgressBar,
    unit: &'static str,
    /// `None` on a terminal.
    last_logged: Option<Mutex<Instant>>,
}

impl Progress {
    pub fn new(activity: &'static str, games: u64) -> Self {
        Self::with_bound(activity, games, "games", "")
    }

    /// For work that may turn out to need fewer games.
    pub fn up_to(activity: &'static str, games: u64) -> Self {
        Self::with_bound(activity, games, "games", "at most ")
    }

    /// For work whose size is found as it goes on.
    pub fn of_positions(activity: String) -> Self {
        Self::with_bound(activity, 0, "positions", "")
    }

    /// For a search that may turn out to need fewer.
    pub fn of_nodes(activity: &'static str, nodes: u64) -> Self {
        Self::with_bound(activity, nodes, "nodes", "at most ")
    }

    fn with_bound(activity: impl Into<String>, count: u64, unit: &'static str, bound: &'static str) -> Self {
        let template = format!("{{prefix:>8}} [{{bar:32}}] {{human_pos}}/{{human_len}} {unit}, {{msg}}{{eta}} left");
        let style = ProgressStyle::with_template(&template);
        let bar = ProgressBar::new(count).with_prefix(activity.into()).with_message(bound);
        bar.set_style(style.expect("the template is valid").progress_chars("=> "));
        Self { bar, unit, last_logged: (!io::stderr().is_terminal()).then(|| Mutex::new(Instant::now())) }
    }

    pub fn count_game(&self) {
        self.advance(1);
    }

    pub fn advance(&self, units: u64) {
        self.bar.inc(units);
        self.log_if_due();
    }

    pub fn set(&self, done: u64, all: u64) {
        self.bar.set_length(all);
        self.bar.set_position(done);
        self.log_if_due();
    }

    fn log_if_due(&self) {
        if let Some(Ok(mut last)) = self.last_logged.as_ref().map(Mutex::try_lock)
            && last.elapsed() >= LOG_INTERVAL
        {
            *last = Instant::now();
            let (bar, left) = (&self.bar, HumanDuration(self.bar.eta()));
            let (done, all) = (bar.position(), bar.length().unwrap_or(0));
            say(format_args!("{}: {done}/{all} {}, {}{left} left", bar.prefix(), self.unit, bar.message()));
        }
    }

    /// Takes off games that will not be needed.
    pub fn forgo(&self, games: u64) {
        self.bar.dec_length(games);
    }

    pub fn warn(&self, message: impl Display) {
        self.bar.suspend(|| say(format_args!("warning: {message}")));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
