//! The static site's size, its nodes a second beside the program's, and how soon it answers.
//!
//! `harness/site/make && cargo bench --bench site`. Needs Chromium and Python.

#[path = "../../tests/cli/serve/browser.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod browser;
mod common;
#[path = "../../tests/cli/serve/file_host.rs"]
mod file_host;

use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::time::Instant;
use std::{fs, io};

use anyhow::{Result, anyhow, ensure};
use browser::Browser;
use common::verdict;
use file_host::FileHost;
use flate2::Compression;
use flate2::read::GzEncoder;
use serde_json::{Value, json};

const RULES: [&str; 5] = ["chess", "rebirth", "duck", "crazyhouse", "capablanca"];
const NODES: u64 = 1_000_000;
/// The two take turns, and each counts with its best time.
const ROUNDS: usize = 4;
const KEYSTROKES: usize = 30;

fn main() -> Result<()> {
    let (host, mut browser) = (FileHost::start(), Browser::new([1280, 800], false));
    let megabytes = compressed_bytes(&host.folder)? as f64 / 1e6;
    println!("{megabytes:.2} MB with gzip (3 {})", verdict(megabytes <= 3.0));

    browser.open(&host.address);
    browser.sees("#faults", "valid");
    for name in RULES {
        let rules = format!("name = 'mine'\nextends = '{name}'\n");
        let share = share_of_native_speed(&mut browser, &json!({ "rules": rules, "nodes": NODES }))?;
        let edit = |count| json!({ "rules": format!("{rules}draws.quiet_plies = {}", 100 + count) });
        let times = (0..KEYSTROKES).map(|count| ask(&mut browser, "describe", &edit(count)).1);
        let slowest = 1000.0 * times.fold(0.0, f64::max);
        println!(
            "{name}: {share:.2} of the native nodes a second (0.5 {}); a keystroke at most {slowest:.0} ms (100 {})",
            verdict(share >= 0.5),
            verdict(slowest <= 100.0)
        );
    }
    for name in ["rebirth", "duck", "atomic"] {
        let rules = format!("name = 'mine'\nextends = '{name}'");
        let start = Instant::now();
        ask(&mut browser, "measure", &json!({ "rules": rules, "games": 1000, "nodes": 1000, "budget": 32_000 }));
        browser.wait("import('./transport.js').then(({ ask }) => ask('versions')).then(({ versions }) => versions.at(-1).stages[0])");
        let seconds = start.elapsed().as_secs_f64();
        println!("first figures of {name}: {seconds:.1} s (10 {})", verdict(seconds <= 10.0));
        ask(&mut browser, "stop", &json!({}));
    }
    Ok(())
}

/// Each file on its own, as a host would send it.
fn compressed_bytes(path: &Path) -> io::Result<u64> {
    if path.is_dir() {
        return fs::read_dir(path)?.map(|entry| compressed_bytes(&entry?.path())).sum();
    }
    io::copy(&mut GzEncoder::new(fs::File::open(path)?, Compression::default()), &mut io::sink())
}

fn share_of_native_speed(browser: &mut Browser, search: &Value) -> Result<f64> {
    let (mut native, mut own) = (f64::INFINITY, f64::INFINITY);
    for _ in 0..ROUNDS {
        let start = Instant::now();
        let expected = rulesmith_workbench::answer("lines", search.clone(), &AtomicBool::new(false))
            .map_err(|cause| anyhow!("{cause}"))?;
        native = native.min(start.elapsed().as_secs_f64());
        let (answer, seconds) = ask(browser, "lines", search);
        ensure!(answer == expected, "the site finds {answer}, and the program {expected}");
        own = own.min(seconds);
    }
    Ok(native / own)
}

/// The page's answer, and the seconds that it took.
fn ask(browser: &mut Browser, name: &str, request: &Value) -> (Value, f64) {
    let start = Instant::now();
    let answer = browser.value(&format!("import('./transport.js').then(({{ ask }}) => ask('{name}', {request}))"));
    assert!(answer.is_object() && answer["error"].is_null(), "{name}: {answer}");
    (answer, start.elapsed().as_secs_f64())
}
