//! Files that earlier releases wrote open whole. Each folder of `tests/formats` is one format, and never changes.

use serde_json::{Value, json};

use crate::sandbox::{QUICK, Sandbox, column};

#[test]
fn a_study_of_format_1_gives_its_games_and_figures_and_can_be_added_to() {
    let sandbox = Sandbox::new();
    sandbox.write("study/games.sqlite", include_bytes!("../formats/1/games.sqlite"));
    let expected = Vec::from_iter(
        include_str!("../formats/1/games.jsonl").lines().map(|line| serde_json::from_str::<Value>(line).unwrap()),
    );
    let has_every_game = || {
        let games = sandbox.games("study --all");
        let holds =
            |game: &Value, old: &Value| old.as_object().unwrap().iter().all(|(field, value)| game[field] == *value);
        expected.iter().all(|old| games.iter().any(|game| holds(game, old)))
    };
    assert!(has_every_game());
    let summary = sandbox.json("report --all");
    assert_eq!(
        column(&summary["matches"], "experiment"),
        json!(["skill", "knowledge", "tagged-move", "skill", "match", "pawn-odds"])
    );
    let counted: u64 =
        summary["samples"].as_array().unwrap().iter().map(|sample| sample["games"].as_u64().unwrap()).sum();
    assert_eq!(counted, expected.len() as u64);

    sandbox.run(&format!("run amazon --games 1 {QUICK}"));
    sandbox.run("merge study --out copy");
    assert!(has_every_game());
}

#[test]
fn a_player_of_format_1_keeps_what_it_learned() {
    let file = include_str!("../formats/1/learned.player");
    let written = rulesmith_engine::Player::from_text(file).unwrap().to_text();
    for line in file.lines().filter(|line| line.starts_with("white") || line.starts_with("black")) {
        assert!(written.contains(line), "{line}");
    }
}
