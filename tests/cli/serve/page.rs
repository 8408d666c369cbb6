//! The page, used as a designer would use it.

use serde_json::json;

use super::browser::Browser;
use super::{RACE, Server};
use crate::sandbox::Sandbox;

pub const DESK: [u32; 2] = [1280, 800];
const PHONE: [u32; 2] = [360, 680];

fn open(sandbox: &Sandbox, rules: &str, screen: [u32; 2]) -> (Server, Browser) {
    sandbox.write("mine.toml", rules);
    let (server, mut browser) = (Server::start(sandbox, "mine.toml --port 0"), Browser::new(screen, screen == PHONE));
    browser.open(&format!("http://{}/", server.host));
    browser.sees("#faults", "valid");
    (server, browser)
}

pub fn drag(browser: &mut Browser, board: &str, squares: [&str; 2]) {
    let [from, to] = squares.map(|square| browser.square(board, square, 8));
    browser.drag(&from, &to);
}

/// Sets lists to these values, even if the page does not offer them.
pub fn choose(browser: &mut Browser, values: [(&str, u32); 3]) {
    for (id, value) in values {
        browser.value(&format!("{id}.add(new Option({value}, {value}, false, true))"));
        browser.value(&format!("['input', 'change'].forEach((name) => {id}.dispatchEvent(new Event(name)))"));
    }
}

/// It has had no error, asked nothing of any other server, and does not scroll sideways.
fn assert_sound(browser: &mut Browser, server: &Server) {
    assert_eq!(browser.value("document.documentElement.scrollWidth <= document.documentElement.clientWidth"), true);
    assert_eq!(browser.errors, [""; 0]);
    let is_own =
        |address: &String| address.starts_with(&format!("http://{}/", server.host)) || address.starts_with("data:");
    assert!(browser.requests.iter().all(is_own), "{:?}", browser.requests);
}

#[test]
#[ignore = "needs chromium"]
fn a_rule_is_written_and_played_and_outlasts_back_a_reload_and_the_server() {
    let sandbox = Sandbox::new();
    let (server, mut browser) = open(&sandbox, "name = '<b>mine</b>'\n[pawn]\n", DESK);
    browser.click("#editor", "");
    browser.write("sidew");
    browser.sees("#faults", "Line 3");
    browser.click(".cm-tooltip-autocomplete li", "sideways");
    browser.write(" = true");
    browser.sees("#in-words", "sideways");
    browser.sees("h1", "<b>mine</b>");

    browser.click("nav button", "Play");
    browser.sees("#play-status", "White to move");
    drag(&mut browser, "#play-board", ["e2", "e5"]);
    browser.sees("#play-status", "is not legal, because");
    drag(&mut browser, "#play-board", ["e2", "e4"]);
    browser.sees("#play-status", "Black's");
    browser.click("#move-text", "");
    browser.write("e4f4");
    browser.press(&["Enter"]);
    browser.wait("document.querySelectorAll('#move-list button').length === 4");
    browser.click("#undo", "");
    browser.wait("document.querySelectorAll('#move-list button').length === 2");
    browser.click("#keep-example", "");
    browser.sees("#toast", "example");

    browser.value("history.back()");
    browser.sees("#editor", "[[example]]");
    browser.reload();
    browser.sees("#editor", "sideways = true");
    browser.sees("#editor", "[[example]]");
    assert_sound(&mut browser, &server);

    let port = server.host.split_once(':').unwrap().1.to_owned();
    drop(server);
    browser.click(".cm-line", "sideways");
    browser.write("\nbackward = true");
    browser.sees("#offline", "does not answer");
    let server = Server::start(&sandbox, &format!("mine.toml --port {port}"));
    browser.sees("#in-words", "back");
    assert!(browser.errors.concat().contains("net::ERR_"), "errors go unnoticed");
    browser.open("about:blank");
    browser.open(&format!("http://{}/", server.host));
    browser.sees("#editor", "backward = true");
    browser.click("nav button", "Play");
    browser.sees("#move-list", "1. e4");
}

#[test]
#[ignore = "needs chromium"]
fn on_a_phone_a_link_opens_a_game_whose_choices_are_picked_by_finger_and_by_keyboard() {
    let sandbox = Sandbox::new();
    let (server, mut browser) = open(&sandbox, "", PHONE);
    let link = "tab=play&rules=extends='duck'&fen=7k/P7/8/8/8/8/8/K7+b+-+-+0+1&moves=h8h7,duck:d4";
    browser.open(&format!("http://{}/#{link}", server.host));
    browser.sees("#move-list", "Kh7");
    let [a7, a8, c3] = ["a7", "a8", "c3"].map(|square| browser.square("#play-board", square, 8));
    browser.touch(&[&a7, &a8]);
    browser.click("#ways button", "=N");
    browser.sees("#play-status", "Choose a square for “duck”");
    browser.touch(&[&c3]);
    browser.sees("#play-status", "promotes to a knight");

    browser.value("document.getElementById('play-board').focus()");
    browser.press(&[&["Enter"][..], &["ArrowUp"; 6], &["ArrowRight"; 7], &[" ", "ArrowDown", " "]].concat());
    browser.sees("#play-status", "Choose a square");
    browser.press(&["ArrowDown", " "]);
    browser.sees("#play-status", "from h7 to h6");
    browser.wait("decodeURIComponent(location.hash).includes('a7a8n,duck:c3+h7h6,duck:h5')");
    assert_sound(&mut browser, &server);
}

#[test]
#[ignore = "needs chromium"]
fn a_piece_is_made_by_clicking_and_put_into_the_start_and_an_edge_case_opens_for_play() {
    let sandbox = Sandbox::new();
    let (server, mut browser) = open(&sandbox, "", DESK);
    browser.click("#open-piece", "");
    let square = browser.square("#piece-board", "e7", 7);
    browser.drag(&square, &square);
    browser.click("#use-piece", "");
    browser.sees("#editor", "wizard = { letter = \"W\", moves = \"C\" }");
    browser.sees("#in-words", "wizard");
    browser.click("#open-start", "");
    drag(&mut browser, "#setup-board", ["h1", "h3"]);
    browser.click("#palette [title=\"White's wizard\"]", "");
    drag(&mut browser, "#setup-board", ["d4", "d4"]);
    browser.click("#use-setup", "");
    browser.sees("#editor", "start = \"rnbqkbnr/pppppppp/8/8/3W4/7R/PPPPPPPP/RNBQKBN1 w Qkq - 0 1\"");

    browser.click("#open-gallery", "");
    browser.click(".entry", "fuse a rook");
    browser.click("nav button", "Check");
    let pieces = "board => board.view.fen";
    let shown =
        browser.wait(&format!("[...document.querySelectorAll('.card:has(button) variant-board')].map({pieces})[0]"));
    browser.click(".card button", "Play from here");
    browser.wait(&format!("document.getElementById('play-board').view.fen === {shown}"));
    assert_sound(&mut browser, &server);
}

#[test]
#[ignore = "needs chromium"]
fn two_versions_are_measured_and_stand_side_by_side_after_a_reload() {
    let sandbox = Sandbox::new();
    let (server, mut browser) = open(&sandbox, RACE, PHONE);
    choose(&mut browser, [("games", 200), ("nodes", 250), ("budget", 0)]);
    for (version, edit) in [("Version 1: race Provisional", "pass.when = 'always'\n"), ("Version 2", "")] {
        browser.click("nav button", "Measure");
        browser.click("#start-run", "Measure");
        browser.sees("#figures", version);
        browser.sees("#figures", "Open the report");
        browser.click("nav button", "Write");
        browser.click(".cm-line", "name");
        browser.write(&format!("\n{edit}"));
        browser.wait("!document.querySelector('#faults .problem')");
    }
    browser.click("nav button", "Measure");
    browser.reload();
    browser.sees("#versions", "+ pass.enabled=true");
    let score =
        server.ask("versions", json!({}))["versions"][0]["stages"][0]["verdict"]["samples"][0]["white_score"]["value"]
            .take();
    browser.sees("#versions", &format!("{:.1}%", 100.0 * score.as_f64().unwrap()));
    assert_sound(&mut browser, &server);
}
