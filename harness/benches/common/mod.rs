//! What the benchmarks share: the built program, and its peer.

use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

pub const RULESMITH: &str = env!("CARGO_BIN_EXE_rulesmith");

/// Where Debian installs Fairy-Stockfish, unless `FAIRY_STOCKFISH` says otherwise.
pub fn fairy_stockfish() -> Result<String> {
    let path = std::env::var("FAIRY_STOCKFISH").unwrap_or("/usr/games/fairy-stockfish".into());
    let started = Command::new(&path).arg("quit").stdin(Stdio::null()).output();
    started.with_context(|| format!("cannot start {path}; install fairy-stockfish, or set FAIRY_STOCKFISH"))?;
    Ok(path)
}

/// What a command that must succeed printed: to standard output, and to standard error.
pub fn printed(command: &mut Command) -> Result<(String, String)> {
    let output = command.output()?;
    let (stdout, stderr) = (String::from_utf8(output.stdout)?, String::from_utf8(output.stderr)?);
    ensure!(output.status.success(), "{command:?} failed: {stderr}");
    Ok((stdout, stderr))
}

pub fn verdict(is_met: bool) -> &'static str {
    if is_met { "met" } else { "MISSED" }
}
