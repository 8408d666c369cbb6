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

/// A bar of games with the time left.
pub struct Progress {
    bar: ProgressBar,
    /// `None` on a terminal.
    last_logged: Option<Mutex<Instant>>,
}

impl Progress {
    pub fn new(activity: &'static str, games: u64) -> Self {
        Self::with_bound(activity, games, "")
    }

    /// For work that may turn out to need fewer games.
    pub fn up_to(activity: &'static str, games: u64) -> Self {
        Self::with_bound(activity, games, "at most ")
    }

    fn with_bound(activity: &'static str, games: u64, bound: &'static str) -> Self {
        let style =
            ProgressStyle::with_template("{prefix:>8} [{bar:32}] {human_pos}/{human_len} games, {msg}{eta} left");
        let bar = ProgressBar::new(games).with_prefix(activity).with_message(bound);
        bar.set_style(style.expect("the template is valid").progress_chars("=> "));
        Self { bar, last_logged: (!io::stderr().is_terminal()).then(|| Mutex::new(Instant::now())) }
    }

    pub fn count_game(&self) {
        self.bar.inc(1);
        if let Some(Ok(mut last)) = self.last_logged.as_ref().map(Mutex::try_lock)
            && last.elapsed() >= LOG_INTERVAL
        {
            *last = Instant::now();
            let (bar, left) = (&self.bar, HumanDuration(self.bar.eta()));
            let (done, all) = (bar.position(), bar.length().unwrap_or(0));
            say(format_args!("{}: {done}/{all} games, {}{left} left", bar.prefix(), bar.message()));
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
