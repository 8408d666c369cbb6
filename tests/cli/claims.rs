//! Studies whose games say less than their number suggests.

use std::collections::BTreeSet;

use serde_json::json;

use crate::sandbox::{QUICK, Sandbox};

#[test]
fn a_forced_win_is_reported_with_its_line_but_only_from_the_start_that_was_played() {
    let (sandbox, run) = (Sandbox::new(), format!("run goal.king_squares=[e2] --games 8 {QUICK}"));
    let sample = sandbox.json(&run)["samples"][1].take();
    assert_eq!((&sample["favours"], &sample["forced_win"]["line"][2]), (&json!("white"), &json!("Ke2#")));
    let text = sandbox.read("study/report.md");
    assert!(
        text.contains("**A forced win for White.** White wins within 2 moves whatever Black does, as in "),
        "{text}"
    );

    let summary = sandbox.json(&format!("{run} --fen '3k4/p7/8/8/8/8/P7/7K b - -'"));
    assert_eq!(summary["samples"][0]["forced_win"], json!(null));
    assert_eq!(summary["samples"][1]["forced_win"], json!({"winner": "black", "line": ["Ke7#"]}));
}

#[test]
fn games_that_only_repeat_get_no_verdict() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("run no-castling --games 20 --opening-plies 0 {QUICK}"));
    let text = sandbox.read("study/report.md");
    assert_eq!(text.matches("**Too many repeats to judge.**").count(), 6, "{text}");
    assert!(text.contains("The 20 games are worth 1, since the same games keep repeating"), "{text}");
}

#[test]
fn equal_positions_of_a_book_are_one_cluster_whatever_their_counters() {
    let sandbox = Sandbox::new();
    let twice =
        |number| format!("4k3/8/8/8/8/8/PP6/QQ2K3 w - - 0 {number}\nqq2k3/pp6/8/8/8/8/8/4K3 w - - 0 {number}\n");
    sandbox.write("book.epd", String::from_iter((1..=20).map(twice)));
    let score =
        sandbox.json(&format!("run chess --openings book.epd --games 40 {QUICK}"))["samples"][0]["white_score"].take();
    assert_eq!((&score["low"], &score["high"]), (&json!(0.0), &json!(1.0)));
    let pgn = sandbox.run("export").stdout;
    let lines = BTreeSet::from_iter(pgn.lines().filter(|line| line.starts_with("[BookLine")));
    assert_eq!(Vec::from_iter(lines), ["[BookLine \"0\"]", "[BookLine \"1\"]"]);
}

#[test]
fn a_sequential_test_gives_up_when_the_games_only_repeat() {
    let said =
        Sandbox::new().run("match chess@100 chess@30 --opening-plies 0 --sprt 0,10 --learn 8 --games 1000").stderr;
    assert!(said.contains("Played 128 games") && said.contains("its goal: the same games keep repeating"), "{said}");
}

#[test]
fn a_stored_result_that_the_moves_contradict_is_refused() {
    let (sandbox, run) = (Sandbox::new(), format!("run chess --fen '7k/8/6K1/8/8/8/8/R7 w - -' --games 1 {QUICK}"));
    sandbox.run(&run);
    let whole = sandbox.database("study");
    for (change, cause) in [
        ("result = '0-1'", "the result is 0-1 by checkmate, but the moves give 1-0 by checkmate"),
        ("reason = 'time'", "the result is 1-0 by time, but"),
        ("moves = 'a1a2'", "the moves do not end the game"),
    ] {
        sandbox.write("study/games.sqlite", &whole);
        sandbox.tamper("study", &format!("UPDATE games SET {change}"));
        for command in [&run, "report", "export", "export --format csv", "merge study --out copy"] {
            sandbox.refuses(command, cause);
        }
    }
}

#[test]
fn a_large_sweep_has_the_edge_cases_of_eight_points_and_the_forced_wins_of_all() {
    let (sandbox, squares) = (Sandbox::new(), "[a4],[b4],[c4],[d4],[e4],[f4],[g4],[e2],[h4]");
    let summary =
        sandbox.json(&format!("run chess --vary goal.king_squares={squares} --baseline none --games 1 {QUICK}"));
    assert_eq!(summary["samples"][7]["forced_win"]["winner"], "white");
    let page = sandbox.read("study/report.html");
    let (_, edge_cases) = page.split_once("<section id=\"edge-cases\">").unwrap();
    let galleries = edge_cases.split_once("</section>").unwrap().0;
    assert!(galleries.matches("<summary>").count() == 8 && !galleries.contains("[e2]"));
}

#[test]
fn a_huge_name_does_not_swell_the_page() {
    let sandbox = Sandbox::new();
    let sizes = [200, 100_000].map(|letters| {
        sandbox.write("mine.toml", format!("name = '{}'\nextends = 'torpedo'", "n".repeat(letters)));
        let output = sandbox.run(&format!("run mine.toml chess --baseline mine.toml --explain --games 4 {QUICK}"));
        [sandbox.read("study/report.html"), sandbox.read("study/report.md"), output.stdout].map(|text| text.len())
    });
    assert!((0..3).all(|file| sizes[1][file] < sizes[0][file] + 50_000), "{sizes:?}");
}
