//! `uci`: the player as an engine for GUIs and match runners.

mod answer;
mod control;
mod go;
mod options;
mod position;
mod worker;

use std::fmt::Display;
use std::io::{self, BufRead, Write};
use std::process::ExitCode;
use std::sync::{Arc, Weak};
use std::time::Instant;

use anyhow::{Result, bail};
use clap::Args;
use rulesmith_engine::{Player, Searcher};
use rulesmith_rules::{Rules, text};

use self::control::Control;
use self::go::Go;
use self::options::{DEFAULT_HASH_MB, Options};
use self::worker::Worker;
use crate::input::PlayerFile;
use crate::words;

const COMMANDS: [&str; 11] =
    ["uci", "debug", "isready", "setoption", "register", "ucinewgame", "position", "go", "stop", "ponderhit", "quit"];

/// Run the player as a UCI engine
///
/// The option `UCI_Variant` takes a built-in's name, and `Rules` takes any RULES.
#[derive(Args)]
#[command(after_help = "Example:\n  printf 'setoption name Rules value rebirth\\ngo nodes 10000\\n' | rulesmith uci")]
pub struct Uci {
    #[command(flatten)]
    player: PlayerFile,
}

struct Session {
    player: Arc<Player>,
    options: Options,
    /// The last `position` command. It is read when it is needed, under the rules that hold then.
    position: String,
    worker: Worker,
    /// Each `go` that was given to the worker. Those that have been answered are gone.
    controls: Vec<Weak<Control>>,
}

/// Writes one line to the GUI. If it has gone, the end of its input follows.
fn reply(line: impl Display) {
    _ = writeln!(io::stdout(), "{line}");
}

impl Uci {
    pub fn run(self) -> Result<ExitCode> {
        let mut session = Session {
            player: self.player.load()?.into(),
            options: Options::default(),
            position: "startpos".into(),
            worker: Worker::start()?,
            controls: Vec::new(),
        };
        for line in io::stdin().lock().split(b'\n') {
            let line = text::decode(&line?);
            // The protocol asks for unknown words to be skipped.
            let known = words::split_where(&line, |word| COMMANDS.contains(&word));
            let (_, command, rest) = known.unwrap_or(("", line.split_whitespace().next().unwrap_or_default(), ""));
            if let Err(error) = session.obey(command, rest) {
                session.refuse(command, &error);
            }
            if command == "quit" {
                break;
            }
        }
        session.stop_endless();
        session.worker.finish();
        Ok(ExitCode::SUCCESS)
    }
}

impl Session {
    fn obey(&mut self, command: &str, rest: &str) -> Result<()> {
        match command {
            "" | "debug" | "register" => {}
            "uci" => self.say(format!(
                "id name rulesmith {}\nid author The rulesmith authors\n{}\nuciok",
                env!("CARGO_PKG_VERSION"),
                Options::declarations()
            )),
            "isready" => self.say("readyok".into()),
            "stop" | "quit" => self.unanswered().for_each(|control| control.stop()),
            "ponderhit" => self.unanswered().for_each(|control| control.ponder_hit()),
            "ucinewgame" => self.forget(),
            "setoption" => {
                self.forget();
                for warning in self.options.set(rest)? {
                    self.say(format!("info string warning: {warning}"));
                }
            }
            "position" => self.position = rest.into(),
            "go" => self.go(rest)?,
            _ => bail!("unknown command `{command:.40}`"),
        }
        Ok(())
    }

    /// Writes lines at once during a search, and otherwise after the answers that are due.
    fn say(&self, lines: String) {
        let is_searching = self.unanswered().any(|control| control.go.perft.is_none() && !control.is_stopped());
        if is_searching || self.worker.is_idle() { reply(lines) } else { self.worker.add(|_| reply(lines)) }
    }

    fn refuse(&self, command: &str, error: &anyhow::Error) {
        let lines = Vec::from_iter(format!("{error:#}").lines().map(|line| format!("info string error: {line}")));
        if command == "go" {
            self.worker.add(move |_| reply(lines.join("\n") + "\nbestmove 0000"));
        } else {
            self.say(lines.join("\n"));
        }
    }

    fn unanswered(&self) -> impl Iterator<Item = Arc<Control>> {
        self.controls.iter().filter_map(Weak::upgrade)
    }

    /// What comes next waits for the searches before it, so one that would never end is stopped.
    fn stop_endless(&self) {
        self.unanswered().filter(|control| control.is_endless()).for_each(|control| control.stop());
    }

    fn forget(&mut self) {
        self.stop_endless();
        self.worker.add(|searcher| *searcher = None);
    }

    fn go(&mut self, rest: &str) -> Result<()> {
        self.stop_endless();
        let ((rules, start), text) = (self.options.rules()?, self.position.clone());
        let go = Go::parse(rest, position::read(&rules, &start, &text)?.game.position())?;
        let control = Arc::new(Control::new(go, self.worker.thread()));
        self.controls.retain(|control| control.strong_count() > 0);
        self.controls.push(Arc::downgrade(&control));

        let (player, hash_mb, lines) = (Arc::clone(&self.player), self.options.hash_mb, self.options.lines);
        self.worker.add(move |searcher| {
            let (began, given) = (Instant::now(), position::read(&rules, &start, &text).expect("it was read before"));
            if !given.stale_rights.is_empty() {
                reply(format_args!("info string castling rights without king or rook: {}", given.stale_rights));
            }
            if let Some(depth) = control.go.perft {
                return answer::perft(&given, depth, &control);
            }
            let searcher = searcher.get_or_insert_with(|| new_searcher(&player, &rules, hash_mb));
            answer::search(searcher, &given, &control, lines, began);
        });
        Ok(())
    }
}

fn new_searcher(player: &Player, rules: &Rules, hash_mb: u64) -> Searcher {
    let bytes = |megabytes: u64| usize::try_from(megabytes << 20).unwrap_or(usize::MAX);
    Searcher::try_with_table(player, rules, bytes(hash_mb)).unwrap_or_else(|_| {
        let smaller = DEFAULT_HASH_MB.min(hash_mb / 2);
        reply(format_args!("info string error: there is no memory for a Hash of {hash_mb} MB; using {smaller} MB"));
        Searcher::with_table(player, rules, bytes(smaller))
    })
}
