//! `report FILE.pgn`.

use serde_json::{Value, json};

use crate::books::saved_forms;
use crate::sandbox::{QUICK, Sandbox, column};

const CLUB: &str = r#"[Event "Café"] [Variant "Standard"] 1. f3 e5 2. g4 Qh4# 0-1
[Event "b"] [Termination "Normal"] 1. e4 e5 1-0
[Event "c"] [Termination "Time forfeit"] 1. d4 d5 0-1
[Event "d"] 1. c4 {Black forfeits on time} 1-0
[Event "e"] 1. c4 c5 1/2-1/2
[Event "f"] [Variant "King of the Hill"] 1. e3 a6 2. Ke2 a5 3. Kd3 a4 4. Kd4
[Event "unfinished"] 1. e4 *
[Event "illegal"] 1. e4
e4 1-0
[Event "wrong result"] 1. f3 e5 2. g4 Qh4# 1-0
[Event "unknown"] [Variant "Bughouse"] 1. e4 1-0
[Event "unclosed"] 1. e4 {never closed 1-0
[Event "last"] 1. e4 {closed} 0-1
"#;

fn figures(mut summary: Value) -> Value {
    ["command", "seed", "warnings"].into_iter().for_each(|field| summary[field] = Value::Null);
    // Only a study keeps what has been solved.
    ["puzzles", "endings"].into_iter().for_each(|field| summary[field] = Value::Null);
    // A PGN file does not say how its players learned.
    summary["samples"].as_array_mut().unwrap().iter_mut().for_each(|sample| sample["learning"] = Value::Null);
    summary
}

#[test]
fn our_own_export_gives_back_its_studys_figures() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", "name = 'my \"rule\"'\n[white.pawn]\nsideways = true");
    sandbox.write("book.pgn", "1. e4 * 1. d4 * 1. c4 *");
    for command in [
        "run torpedo mine.toml --explain --openings book.pgn --games 12 --nodes 30,60 --learn 8",
        "match torpedo mine.toml chess --vary castling.from_move=1,9 --sprt 0,10 --games 6 --nodes 30 --learn 0",
    ] {
        let summary = figures(sandbox.json(command));
        sandbox.write("games.pgn", sandbox.run("export").stdout);
        assert_eq!(figures(sandbox.json("report games.pgn")), summary, "{command}");
    }
}

#[test]
fn exports_that_were_played_differently_are_each_compared_with_their_own_baseline() {
    let (sandbox, mut differences) = (Sandbox::new(), Vec::new());
    for (file, options) in [("a.pgn", ""), ("b.pgn", "--fen '4k3/8/8/8/8/8/PPPPPPPP/RNBQKBNR w KQ -'")] {
        let summary = sandbox.json(&format!("run torpedo --games 4 {QUICK} {options}"));
        differences.extend(column(&summary["comparisons"], "difference").as_array().unwrap().clone());
        sandbox.write(file, sandbox.run("export").stdout);
    }
    assert_eq!(column(&sandbox.json("report a.pgn b.pgn")["comparisons"], "difference"), json!(differences));
}

#[test]
fn other_peoples_games_keep_their_endings_and_those_left_out_are_named() {
    let sandbox = Sandbox::new();
    sandbox.write("club.pgn", CLUB);
    let summary = sandbox.json("report club.pgn");
    assert_eq!(column(&summary["samples"], "white"), json!(["chess", "king-of-the-hill"]));
    let endings = json!([{"checkmate": 1, "resignation": 2, "time": 2, "agreement": 1}, {"king-goal": 1}]);
    assert_eq!(column(&summary["samples"], "endings"), endings);
    assert_eq!((&summary["baseline"], &summary["samples"][0]["lead_changes"]), (&json!("chess"), &Value::Null));
    let warnings = [
        "5 of 12 games",
        "Game 7 of club.pgn is left out: line 7: it is unfinished",
        "Game 8 of club.pgn is left out: line 9: `e4` is not a legal move",
        "line 10: its result is given as 1-0, but the rules make it 0-1 by checkmate",
        "line 11: its rules are unknown: `Bughouse`",
        "line 12: a comment is not closed",
    ];
    for (index, warning) in warnings.into_iter().enumerate() {
        assert!(summary["warnings"][index].as_str().unwrap().contains(warning), "{}", summary["warnings"]);
    }
    for form in saved_forms(CLUB) {
        sandbox.write("club.pgn", form);
        assert_eq!(sandbox.json("report club.pgn"), summary);
    }
}

#[test]
fn a_result_without_moves_is_left_out_and_a_mate_needs_no_score() {
    let sandbox = Sandbox::new();
    let comeback = "1. f3 {[%eval 3]} e5 {[%eval 3]} 2. g4 {[%eval #-1]} Qh4# 0-1";
    sandbox.write("club.pgn", format!("[Event \"bye\"] 1-0\n[Event \"played\"] {comeback}"));
    let summary = sandbox.json("report club.pgn");
    assert_eq!(
        (&summary["samples"][0]["games"], &summary["samples"][0]["comebacks"]["value"]),
        (&json!(1), &json!(1.0))
    );
    assert_eq!(summary["warnings"][0], "Left out as unplayed, unfinished or illegal: 1 of 2 games.");
    assert_eq!(summary["warnings"][1], "Game 1 of club.pgn is left out: line 1: it has no moves");
}

#[test]
fn games_of_chess960_are_a_sample_of_their_own_without_a_variant_tag() {
    let sandbox = Sandbox::new();
    sandbox.write("club.pgn", "1. e4 1-0\n[FEN \"5rkr/8/8/8/8/8/8/5RKR w HFhf -\"] 1. Ra1 0-1");
    assert_eq!(column(&sandbox.json("report club.pgn")["samples"], "white"), json!(["chess", "chess960"]));
}

#[test]
fn rules_name_the_game_of_a_file_without_tags() {
    let sandbox = Sandbox::new();
    sandbox.write("club.pgn", "1. e3 a6 2. e5 1-0");
    sandbox.refuses("report club.pgn", "name their rules with --rules");
    let summary = sandbox.json("report club.pgn --rules TORPEDO");
    assert_eq!(summary["samples"][0]["usage"]["torpedo"]["played"]["value"], 1.0);
}

#[test]
fn a_report_from_pgn_replaces_neither_a_studys_nor_the_users_files() {
    let sandbox = Sandbox::new();
    sandbox.write("club.pgn", CLUB);
    sandbox.write("empty.pgn", "");
    sandbox.refuses("report empty.pgn --out notes", "has no games");
    sandbox.write("notes/report.md", "mine");
    sandbox.run(&format!("run chess --games 1 {QUICK}"));
    sandbox.refuses("report club.pgn --out study", "holds a study");
    sandbox.refuses("report club.pgn --out notes", "holds `report.md`");
    sandbox.refuses("report study --out notes", "holds `report.md`");
    assert_eq!(sandbox.read("notes/report.md"), "mine");
}
