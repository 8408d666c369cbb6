//! The static site, on a host that only serves files.

use serde_json::{Value, json};

use super::browser::Browser;
use super::file_host::FileHost;
use super::page::{DESK, choose, drag};
use crate::sandbox::Sandbox;

/// Every game that the browser has kept.
const KEPT_GAMES: &str = "import('./backend/shelf.js').then((shelf) => shelf.allOn('results'))
    .then((results) => results.map((text) => JSON.parse(text)).filter(Array.isArray).flat())";

fn open(host: &FileHost, rules: &str, tab: &str) -> Browser {
    let mut browser = Browser::new(DESK, false);
    let link = browser.value(&format!(
        "new URLSearchParams({}).toString()",
        json!({ "tab": tab, "rules": rules, "player": "Black" })
    ));
    browser.open(&format!("{}#{}", host.address, link.as_str().unwrap()));
    browser
}

fn assert_sound(browser: &Browser, host: &FileHost) {
    assert_eq!(browser.errors, [""; 0]);
    let is_own =
        |address: &String| address.trim_start_matches("blob:").starts_with(host.address.trim_end_matches("site/"));
    assert!(
        browser.requests.iter().filter(|address| !address.starts_with("data:")).all(is_own),
        "{:?}",
        browser.requests
    );
}

#[test]
#[ignore = "needs chromium, python3 and the built site"]
fn a_rule_is_written_checked_and_played_and_its_link_carries_the_game_to_a_stranger() {
    let host = FileHost::start();
    let mut browser = open(&host, "name = '<img src=x>'\n[rule]\n", "write");
    browser.sees("#faults", "valid");
    browser.click("#editor", "");
    browser.write("mounted = 'my kin can move as N'");
    browser.sees("#faults", "Did you mean");
    browser.press(&["ArrowLeft"; 15]);
    browser.write("g");
    browser.sees("#in-words", "like a knight");

    browser.click("nav button", "Check");
    browser.sees("#check", "mounted move");
    browser.click("nav button", "Play");
    browser.sees("#play-status", "White to move");
    drag(&mut browser, "#play-board", ["e1", "f3"]);
    browser.wait("document.querySelectorAll('#move-list button').length === 2");
    let link = browser.wait("new URLSearchParams(location.hash).get('moves').includes(' ') && location.href");
    assert_sound(&browser, &host);

    let mut stranger = Browser::new(DESK, false);
    stranger.open(link.as_str().unwrap());
    stranger.sees("#move-list", "1. Kf3");
    stranger.sees("h1", "<img src=x>");
    assert_sound(&stranger, &host);
}

#[test]
#[ignore = "needs chromium, python3 and the built site"]
fn a_run_outlasts_a_reload_and_plays_the_games_of_the_program() {
    let (host, sandbox) = (FileHost::start(), Sandbox::new());
    let rules = "name = 'mine'\nextends = 'chessreformed'\ndraws.quiet_plies = 20\nrule.raid = 'win if I have a pawn on rank 6'\n";
    let mut browser = open(&host, rules, "measure");
    browser.sees("#activity", "First figures");
    choose(&mut browser, [("games", 40), ("nodes", 250), ("budget", 1000)]);
    browser.click("#start-run", "Measure");
    browser.sees("#figures", "40 games without learning");
    browser.click("#stop-run", "");
    browser.sees("#activity", "Stopped");
    browser.reload();
    browser.sees("#versions", "40 games at 250 nodes, without learning");
    choose(&mut browser, [("games", 40), ("nodes", 250), ("budget", 1000)]);
    browser.sees("#figures", "40 games without learning");
    browser.click("#start-run", "Continue");
    browser.sees("#figures", "Open the report");
    browser.sees("#figures", "rulesmith run mine.toml --games 40 --nodes 250 --learn-budget 1000");
    assert_sound(&browser, &host);

    sandbox.write("mine.toml", rules);
    for learning in ["--learn 0", "--learn-budget 1000"] {
        sandbox.run(&format!("run mine.toml --games 40 --nodes 250 {learning}"));
    }
    let moves =
        |game: &Value| Vec::from_iter(game["moves"].as_array().unwrap().iter().flat_map(Value::as_str)).join(" ");
    let mut native = Vec::from_iter(sandbox.run("export study --all --format jsonl").json_lines().iter().map(moves));
    let kept = browser.value(KEPT_GAMES);
    let mut own = Vec::from_iter(kept.as_array().unwrap().iter().map(|game| game["moves"].as_str().unwrap()));
    native.sort();
    own.sort_unstable();
    assert_eq!(own.len(), 160);
    assert_eq!(own, native);

    let report = browser.value("document.querySelector('#figures a').href");
    let page = browser.value(&format!("fetch({report}).then((response) => response.text())"));
    assert!(page.as_str().unwrap().contains("You win if you have a pawn on your sixth rank."));
}
