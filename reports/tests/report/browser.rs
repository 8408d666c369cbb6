//! The page in a real browser. `drive.js` uses it as a reader would, and leaves what it saw in the document.

use std::process::Command;

use serde_json::{Value, json};

use crate::pages::example;
use crate::studies::*;

/// What `drive.js` saw in a window of this width, and what the page wrote to the console.
fn drive(page: &str, width: u32) -> (Value, Vec<String>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("report.html");
    // The frame gives the page a width below the least that Chromium gives a window.
    let page =
        page.replace("</body>", &format!("<script type=\"module\">{}</script></body>", include_str!("drive.js")));
    std::fs::write(&path, page).unwrap();
    let frame = folder.path().join("frame.html");
    std::fs::write(&frame, include_str!("frame.html").replace("WIDTH", &width.to_string())).unwrap();

    let mut chromium = Command::new("chromium");
    chromium.args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]);
    chromium.args(["--disable-background-networking", "--disable-component-update", "--enable-logging=stderr"]);
    chromium.arg(format!("--user-data-dir={}", folder.path().join("profile").display()));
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
    bench.play("chess", 8).add(sample("rebirth"), [game]).play("torpedo+castling.from_move=11+draws.quiet_plies=60", 8);
    bench.study.edge_cases.push(example());
    bench.texts().remove("report.html").unwrap()
}

#[test]
#[ignore = "needs chromium"]
fn the_viewer_steps_through_a_rebirth_on_a_phone_without_errors_or_requests() {
    let (seen, console) = drive(&page(), 360);
    assert_eq!(console, [""; 0]);
    assert_eq!((&seen["requests"], &seen["overflow"]), (&json!([]), &json!(0)));
    let (before, after) = ("kg6 Rc5 Bd4 Pe3 Ka1", "kg6 Qc5 Ka2");
    assert_eq!(
        seen["steps"],
        json!([
            ["kh7 Rc5 Bd4 Pe3 Ka1", "Start position", 0],
            [before, "1… Kg6 · +5.00", 0],
            [after, "2. Ka2=Q · rebirth · +6.50", 5],
            [before, "1… Kg6 · +5.00", 0],
            ["kf7 Qc5 Ka2", "2… Kf7 · +7.00 · 1/2-1/2 by move-limit", 0],
            [after, "2. Ka2=Q · rebirth · +6.50", 5],
        ])
    );
    assert!(seen["pgn"].as_str().unwrap().contains("2. Ka2=Q"));
    assert_eq!(seen["nextGame"], 32);
}

#[test]
#[ignore = "needs chromium"]
fn the_viewer_follows_pieces_into_the_hand_and_out_of_it_on_another_board() {
    let mut bench = Bench::default();
    bench.add(sample("minishogi"), [scripted("minishogi", "k3g/5/5/5/K3R[P] w - - 0 1", "Rxe5=+R Kb4 G@c1")]);
    let (seen, console) = drive(&bench.texts()["report.html"], 360);
    assert_eq!((console, &seen["overflow"]), (vec![], &json!(0)));
    let shown = [0, 1, 4].map(|step| seen["steps"][step][0].as_str().unwrap());
    assert_eq!(shown, ["ka5 ge5 Ka1 Re1 P×1", "ka5 +Re5 Ka1 G×1 P×1", "+Re5 kb4 Ka1 Gc1 P×1"]);
}

#[test]
#[ignore = "needs chromium"]
fn the_browser_test_would_notice_an_error_or_a_request() {
    let faulty = page().replace("<main>", "<main><img src=\"missing.png\"><script>undefinedName();</script>");
    let (_, console) = drive(&faulty, 1200);
    assert!(["missing.png", "undefinedName"].iter().all(|fault| console.concat().contains(fault)), "{console:?}");
}
