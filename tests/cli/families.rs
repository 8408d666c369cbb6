//! Studies under the rules that end, score or move otherwise than chess.

use serde_json::json;

use crate::sandbox::{QUICK, Sandbox, column};

#[test]
fn quarter_points_and_won_draws_reach_the_report_and_come_back_from_pgn() {
    let sandbox = Sandbox::new();
    let summary = sandbox.json(&format!("run graded-wins armageddon --baseline none --games 30 {QUICK}"));
    assert_eq!(column(&summary["samples"], "draws")[1], 0);
    let games = sandbox.games("study");
    let bared = Vec::from_iter(games.iter().filter(|game| game["reason"] == "bare-king"));
    assert!(!bared.is_empty() && bared.iter().all(|game| game["result"] == "3/4-1/4" || game["result"] == "1/4-3/4"));

    sandbox.write("games.pgn", sandbox.run("export --format pgn").stdout);
    let again = sandbox.json("report games.pgn");
    for field in ["white_score", "endings"] {
        assert_eq!(column(&again["samples"], field), column(&summary["samples"], field));
    }
}

#[test]
fn a_lichess_pgn_is_read_by_its_variant_name() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "games.pgn",
        "[Variant \"Atomic\"]\n\n1. Nf3 a6 2. Ne5 a5 3. Nxf7# 1-0\n\n\
         [Variant \"Three-check\"]\n\n1. e4 e5 2. Bc4 a6 3. Bxf7+ Kxf7 4. Qh5+ Ke7 5. Qxe5# 1-0\n\n\
         [Variant \"Racing Kings\"]\n\n1. Kh3 Kb3 2. Kh4 Ka4 3. Kh5 Ka5 4. Kh6 Ka4 5. Kg7 Ka5 6. Kg8# 1-0\n",
    );
    let endings = column(&sandbox.json("report games.pgn")["samples"], "endings");
    let mut endings = Vec::from_iter(endings.as_array().unwrap().iter().map(ToString::to_string));
    endings.sort();
    assert_eq!(endings, [r#"{"checks":1}"#, r#"{"king-goal":1}"#, r#"{"king-lost":1}"#]);
}

#[test]
fn a_book_keeps_the_checks_that_are_left() {
    let sandbox = Sandbox::new();
    sandbox.write("book.epd", "4k3/8/8/8/8/8/8/4K2R w - - 1+3 0 1\n4k3/8/8/8/8/8/8/4K2R w - - 0 1 +2+0\n");
    let summary = sandbox.json(&format!("run three-check --baseline none --openings book.epd --games 2 {QUICK}"));
    assert_eq!(
        (&summary["samples"][0]["endings"], &summary["samples"][0]["plies"]["value"]),
        (&json!({"checks": 2}), &json!(1.0))
    );
}

#[test]
fn the_report_says_when_the_player_has_not_learned_and_keeps_saying_so() {
    let sandbox = Sandbox::new();
    let warnings = |rules| sandbox.json(&format!("run {rules} --baseline none --games 2 {QUICK}"))["warnings"].clone();
    assert_eq!(warnings("chess"), json!([]));
    let unlearned = warnings("atomic+rebirth");
    assert!(unlearned.to_string().contains("may not have learned atomic+rebirth"), "{unlearned}");
    assert_eq!(sandbox.json("report")["warnings"], unlearned);
}

#[test]
fn a_rule_that_only_scores_comes_up_only_where_it_changes_the_result() {
    let summary =
        Sandbox::new().json(&format!("run scoring.wins_draws=last-capture --baseline none --games 20 {QUICK}"));
    let sample = &summary["samples"][0];
    let mates = sample["endings"]["checkmate"].as_f64().unwrap();
    assert!(
        (sample["beside_chess"]["differed"]["value"].as_f64().unwrap() - (20.0 - mates) / 20.0).abs() < 1e-6,
        "{sample}"
    );
}
