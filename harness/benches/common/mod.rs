//! What the benchmarks share: the built program, and its peer.
#![allow(dead_code, reason = "no benchmark uses all of it")]

pub mod race;

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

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

/// The seconds that a command takes, and the most megabytes that Linux showed it to have resident.
pub fn cost(command: &mut Command) -> Result<[f64; 2]> {
    cost_with_output(command, Stdio::null())
}

pub fn cost_with_output(command: &mut Command, output: Stdio) -> Result<[f64; 2]> {
    let (start, mut child, mut peak) = (Instant::now(), command.stdout(output).stderr(Stdio::null()).spawn()?, None);
    while child.try_wait()?.is_none() {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let kilobytes =
            status.split_once("VmHWM:").and_then(|(_, rest)| rest.split_whitespace().next()?.parse::<f64>().ok());
        peak = kilobytes.or(peak);
        std::thread::sleep(Duration::from_millis(10));
    }
    ensure!(child.wait()?.success(), "{command:?} failed");
    Ok([start.elapsed().as_secs_f64(), peak.context("memory is measured only on Linux")? / 1000.0])
}

pub fn verdict(is_met: bool) -> &'static str {
    if is_met { "met" } else { "MISSED" }
}
