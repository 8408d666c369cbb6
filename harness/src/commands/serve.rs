//! `serve`: the workbench in a browser.

use std::io::{self, ErrorKind, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use rulesmith_rules::text;
use rulesmith_workbench::{load, short_rule_file};

use crate::exit::bad_input;
use crate::input::{self, Threads, between};
use crate::progress::say;
use crate::{interrupt, serve};

/// A browser keeps drafts by address, so the port is the same from one day to the next.
const USUAL_PORT: u16 = 7853;
/// Without `--port`, so many ports from the usual one are tried.
const PORTS_TRIED: u16 = 20;
const MAX_FILE_BYTES: u64 = 1 << 20;

/// Open the workbench: write a rule, play it, check it and measure it in a browser
///
/// It prints its address, which only this computer can reach, and runs until Ctrl-C.
#[derive(Args)]
#[command(after_help = "Examples:
  rulesmith serve
  rulesmith serve my-variant.toml --out my-study")]
pub struct Serve {
    /// The rules to start from: a built-in's name, a rule file, or parts joined by `+`. No file is changed
    rules: Option<String>,
    /// The port on 127.0.0.1; 0 takes any that is free [default: 7853, or the next that is free]
    #[arg(long, value_name = "N", value_parser = between(0, u16::MAX.into()))]
    port: Option<u64>,
    /// The study's folder, which keeps the games, the reports and the versions that were measured
    #[arg(long, value_name = "DIR", default_value = "study")]
    out: PathBuf,
    #[command(flatten)]
    threads: Threads,
}

impl Serve {
    pub fn run(self) -> Result<ExitCode> {
        let opening = self.rules.as_deref().map(rule_file).transpose()?;
        let listener = self.listen()?;
        self.threads.start()?;
        interrupt::listen()?;
        writeln!(io::stdout(), "http://{}/", listener.local_addr()?)?;
        say("The workbench is at that address. Open it in a browser; Ctrl-C stops it.");
        serve::until_interrupted(listener, opening, serve::Studies::new(self.out, self.threads.count()))?;
        say("Stopped. The browser keeps your drafts, and the study its games.");
        Ok(ExitCode::SUCCESS)
    }

    fn listen(&self) -> Result<TcpListener> {
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let first = self.port.map_or(USUAL_PORT, |port| port as u16);
        let listener = bind(first).or_else(|error| {
            let may_move = self.port.is_none() && error.kind() == ErrorKind::AddrInUse;
            (1..PORTS_TRIED).filter(|_| may_move).find_map(|step| bind(first + step).ok()).ok_or(error)
        });
        listener.map_err(|error| bad_input(format!("cannot listen on port {first}: {error}; choose another --port")))
    }
}

/// A file is opened as it was written, even with a mistake in it, unless it extends another file.
fn rule_file(name: &str) -> Result<String> {
    let is_rule_file = Path::new(name).is_file() && name.ends_with(".toml");
    let written = is_rule_file.then(|| text::read(Path::new(name), MAX_FILE_BYTES).ok()).flatten();
    match (input::rule_set(name), written) {
        (Ok(set), Some(text)) if load(&text).is_ok_and(|rules| rules.set().same_rules(&set)) => Ok(text),
        (Ok(set), _) => Ok(short_rule_file(&set)),
        (Err(error), written) => written.ok_or(error),
    }
}
