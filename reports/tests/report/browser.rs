//! The page in a real browser. `drive.js` uses it as a reader would, and leaves what it saw in the document.

use std::process::Command;

use rulesmith_rules::{Color, GameResult};
use serde_json::{Value, json};

use crate::pages::example;
use crate::solved::solved_sample;
use crate::studies::*;

/// What `drive.js` saw in a window of this width and height, and what the page wrote to the console.
fn drive(page: &str, [width, height]: [u32; 2], is_dark: bool) -> (Value, Vec<String>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("report.html");
    // The frame gives the page a width below the least that Chromium gives a window.
    let page =
        page.replace("</body>", &format!("<script type=\"module\">{}</script></body>", include_str!("drive.js")));
    std::fs::write(&path, page).unwrap();
    let frame = folder.path().join("frame.html");
    let html = include_str!("frame.html").replace("WIDTH", &width.to_string()).replace("HEIGHT", &height.to_string());
    std::fs::write(&frame, html).unwrap();

    let mut chromium = Command::new("chromium");
    chromium.args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]);
    chromium.args(["--disable-background-networking", "--disable-component-update", "--enable-logging=stderr"]);
    chromium.arg(format!("--user-data-dir={}", folder.path().join("profile").display()));
    chromium.args(is_dark.then_some("--blink-settings=preferredColorScheme=0"));
    if Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout.trim_ascii() == b"0") {
        // Chromium refuses to start as root otherwise.
        chromium.arg("--no-sandbox");
    }
    let output =
        chromium.args(["--virtual-time-budget=10000", "--dump-dom"]).arg(frame).output().expect("chromium is on PATH");

    let (dom, log) = (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    let seen = dom.split_once("<output>").and_then(|(_, rest)| rest.split_once("</output>")).unwrap().0;
    let console = log.lines().filter(|line| line.contains(":CONSOLE")).map(String::from).collect();
    (serde_json::from_str(seen).unwrap_or_else(|_| panic!("the page did not answer:\n{log}")), console)
}

fn page() -> String {
    let mut game = scripted("rebirth", "8/7k/8/2R5/3B4/4P3/8/K7 b - - 0 1", "Kg6 Ka2=Q Kf7");
    game.scores = vec![500, 650, 700];
    let mut bench = Bench::against_chess();
    bench.play("chess", 8).add(solved_sample(), [game]).play("torpedo+castling.from_move=11+draws.quiet_plies=60", 8);
    bench.study.edge_cases.push(example());
    bench.texts().remove("report.html").unwrap()
}

const UPRIGHT: [u32; 2] = [375, 640];
const ON_ITS_SIDE: [u32; 2] = [740, 340];

/// It has no error, request or sideways scrolling, its board fits the screen with its buttons, and all text can be read.
fn assert_sound((seen, console): &(Value, Vec<String>)) {
    assert_eq!(console, &[""; 0]);
    assert_eq!(seen["page"], json!({"overflow": 0, "requests": [], "undefinedShapes": 0, "fits": true}));
    assert!(seen["smallestText"].as_f64().unwrap() >= 11.0, "{}", seen["smallestText"]);
}

#[test]
#[ignore = "needs chromium"]
fn on_a_phone_the_viewer_steps_through_a_rebirth_and_keeps_its_game_in_the_address() {
    let driven = drive(&page(), UPRIGHT, false);
    assert_sound(&driven);
    let seen = driven.0;
    assert_eq!((&seen["takesKeysOutOfView"], &seen["paper"]), (&json!(false), &json!("rgb(255, 255, 255)")));

    let before = json!({
        "pieces": "black-king g6, white-rook c5, white-bishop d4, white-pawn e3, white-king a1",
        "status": "1… Kg6 · +5.00 Black's king moves from h7 to g6.",
        "signs": [1, 0, 0],
    });
    let rebirth = json!({
        "pieces": "black-king g6, white-queen c5, white-king a2",
        "status": "2. Ka2=Q · +6.50 White's king moves from a1 to a2. Then, by “rebirth”, the rook on c5 becomes a queen; \
                   the pawn on e3 and the bishop on d4 leave the board. That is what “=Q” stands for.",
        "signs": [1, 3, 2],
    });
    assert_eq!([1, 2, 3, 5].map(|step| &seen["steps"][step]), [&before, &rebirth, &before, &rebirth]);
    assert_eq!(seen["steps"][0]["status"], "Before the first move");
    assert!(seen["steps"][4]["status"].as_str().unwrap().starts_with("2… Kf7 · +7.00 · 1/2-1/2 by move-limit"));

    assert_eq!(seen["first"]["names"], json!(["rebirth-game-0", "rebirth-game-0.pgn", "#rebirth-game-0/2"]));
    let id = format!("chess-game-{}", seen["last"]["round"].as_str().unwrap());
    assert_eq!(seen["last"]["names"], json!([id, format!("{id}.pgn"), format!("#{id}/1")]));
    assert_eq!((&seen["first"]["hasSpecial"], &seen["last"]["hasSpecial"]), (&json!(true), &json!(false)));
    assert_eq!((&seen["linked"], &seen["back"]), (&seen["first"], &seen["last"]));

    let description = "8 files by 8 ranks. White: queen c5, king a2. Black: king g6. gone: bishop d4, pawn e3. \
                       move: a1 to a2. changed by a rule: e3, d4, c5.";
    assert_eq!(seen["reading"], json!([description, "a1: empty", "a2: white king", ""]));
    assert_eq!(seen["puzzle"], json!([false, true, "2… Ra1# · 0-1 by checkmate"]));
}

#[test]
#[ignore = "needs chromium"]
fn on_a_dark_phone_on_its_side_the_viewer_follows_pieces_into_the_hand_and_out_of_it() {
    let mut bench = Bench::default();
    let mut other = scripted("minishogi", "", "Kb2");
    other.number = 1;
    other.outcome.result = GameResult::win_for(Color::White);
    bench.add(sample("minishogi"), [scripted("minishogi", "k3g/5/5/5/K3R[P] w - - 0 1", "Rxe5=+R Kb4 G@c1"), other]);
    let driven = drive(&bench.texts()["report.html"], ON_ITS_SIDE, true);
    assert_sound(&driven);
    assert_eq!(driven.0["paper"], "rgb(26, 26, 26)");
    assert_eq!(
        [0, 1, 4].map(|step| driven.0["steps"][step]["pieces"].as_str().unwrap()),
        [
            "black-king a5, tile-g e5, white-king a1, white-rook e1, white-pawn×1",
            "black-king a5, tile-+R e5, white-king a1, tile-G×1, white-pawn×1",
            "tile-+R e5, black-king b4, white-king a1, tile-G c1, white-pawn×1",
        ]
    );
}

#[test]
#[ignore = "needs chromium"]
fn the_browser_test_would_notice_an_error_or_a_request() {
    let faulty = page().replace("<main>", "<main><img src=\"missing.png\"><script>undefinedName();</script>");
    let (_, console) = drive(&faulty, [1200, 700], false);
    assert!(["missing.png", "undefinedName"].iter().all(|fault| console.concat().contains(fault)), "{console:?}");
}
