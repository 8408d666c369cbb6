//! How long players learn, what a study keeps of that, and what its report says.

use serde_json::{Value, json};

use crate::sandbox::{QUICK, Sandbox, column};

/// Whoever steps forward first wins at once, which the player sees without learning.
const FOREGONE: &str = "start = 'k7/8/8/8/8/8/8/4K3 w - - 0 1'\ngoal.king_squares = ['e2']";
const BRIEF: &str = "--games 2 --nodes 50 --baseline none";

fn learning(summary: &Value) -> &Value {
    &summary["samples"][0]["learning"]
}

fn count(sandbox: &Sandbox, study: &str, table: &str) -> i64 {
    let database = rusqlite::Connection::open(sandbox.path(study).join("games.sqlite")).unwrap();
    database.query_one(&format!("SELECT count(*) FROM {table}"), [], |row| row.get(0)).unwrap()
}

#[test]
fn chess_costs_nothing_and_is_settled() {
    let sandbox = Sandbox::new();
    let summary = sandbox.json(&format!("run chess {BRIEF}"));
    assert_eq!(*learning(&summary), json!({"games": 0, "settled": true, "command": null, "stages": []}));
    assert_eq!(count(&sandbox, "study", "players"), 0);
    assert!(!sandbox.read("study/report.md").contains("unsettled"));
}

#[test]
fn a_spent_budget_names_a_command_that_goes_on_from_its_stages_until_they_settle() {
    let sandbox = Sandbox::new();
    sandbox.write("won.toml", FOREGONE);
    let run = format!("run won.toml {BRIEF}");
    let said = sandbox.run(&format!("{run} --learn-budget 2000")).stderr;
    assert!(said.contains("may not have learned won.toml") && said.contains(&format!("`rulesmith {run}`")), "{said}");
    assert_eq!(count(&sandbox, "study", "stages"), 2);

    // A mark in a kept stage shows that it is not learned again.
    let marked =
        "UPDATE stages SET json = json_set(json, '$.exam', json('[7, 0, 0, 0, 3]')) WHERE lesson GLOB '*/1000'";
    sandbox.tamper("study", marked);
    let (resumed, straight) = (sandbox.json(&run), sandbox.json(&format!("{run} --out straight --threads 1")));
    assert_eq!(learning(&resumed)["stages"][0]["score"]["value"], 0.3);
    for learned in [learning(&resumed), learning(&straight)] {
        assert_eq!(column(&learned["stages"], "games"), json!([1000, 2000, 4000, 8000]));
        assert_eq!((&learned["games"], &learned["settled"]), (&json!(8000), &json!(true)));
    }
    assert_eq!(sandbox.games("study"), sandbox.games("straight"));
    // No stage gained anything, so the beginner played.
    assert_eq!(resumed["samples"][0]["learned_players"], 1);
    assert!(sandbox.read("study/charts/learning-1.svg").contains("Learning curve: won.toml"));
}

#[test]
fn a_stated_number_of_games_is_shared_and_then_dealt_and_survives_a_merge() {
    let sandbox = Sandbox::new();
    let run = "run amazon+draws.quiet_plies=1 --baseline none --games 8 --nodes 50 --learn 1800";
    sandbox.run(&format!("{run} --shard 0/2 --out first"));
    assert_eq!(["stages", "players"].map(|table| count(&sandbox, "first", table)), [1, 9]);
    sandbox.run("merge first");
    let summary = sandbox.json(run);
    assert_eq!((&learning(&summary)["games"], &learning(&summary)["settled"]), (&json!(1800), &json!(false)));
    assert_eq!(summary["samples"][0]["learned_players"], 8);
    sandbox.run(&format!("{run} --out straight"));
    assert_eq!(sandbox.games("study"), sandbox.games("straight"));

    sandbox.tamper("study", "UPDATE stages SET json = '{}'");
    sandbox.refuses("report", "is damaged: the record of a stage");
}

#[test]
fn every_measured_answer_of_an_unsettled_sample_says_so() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("run torpedo --games 2 {QUICK}"));
    let report = sandbox.read("study/report.md");
    assert_eq!(report.matches("This is unsettled").count(), 4, "{report}");
    assert_eq!(report.matches("run torpedo --games 2 --nodes 50`").count(), 2, "{report}");
    sandbox.refuses("run torpedo --learn 5 --learn-budget 2000", "cannot be used with");
}

#[test]
fn a_player_that_imagines_another_game_needs_no_weights_for_the_kinds_that_it_lacks() {
    let sandbox = Sandbox::new();
    let camel = "kinds.camel = { letter = 'c', moves = 'CQ' }\npawn.promotions = ['camel']\ndraws.quiet_plies = 6";
    sandbox.write("camel.toml", format!("extends = 'gardner'\n{camel}"));
    let summary = sandbox.json("run camel.toml --baseline none --games 32 --nodes 50 --learn 2800 --explain");
    assert_eq!(summary["matches"][0]["experiment"], "knowledge");
}
