//! Files that earlier releases wrote open whole. Each folder of `tests/formats` is one format, and never changes.

use rulesmith_engine::{Lesson, Player, PlayerError};
use rulesmith_rules::Rules;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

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
    let written = Player::from_text(file).unwrap().to_text();
    for line in file.lines().filter(|line| line.starts_with("white") || line.starts_with("black")) {
        assert!(written.contains(line), "{line}");
    }
}

/// A fingerprint covers the built-in weights, and this is the one that release 0.1.0 gives.
#[test]
fn a_player_of_format_1_keeps_the_weights_that_it_learned_on_and_hands_them_down() {
    let player = Player::from_text(include_str!("../formats/1/learned.player")).unwrap();
    assert_eq!(player.fingerprint(), "c0d320e6e1771ce8fc710a8027a12cee1a9f9570b81a59bb6e8a18139a7d9720");

    let taught = Lesson::new(4, 1).teach(&player, &Rules::chess(), || true).unwrap();
    assert!(taught.to_text().starts_with("rulesmith player, format 1\n"));
    assert_eq!(Player::from_text(&taught.to_text()).unwrap().fingerprint(), taught.fingerprint());
}

#[test]
fn a_player_of_format_2_keeps_the_weights_that_it_learned_on() {
    let player = Player::from_text(include_str!("../formats/2/learned.player")).unwrap();
    assert_eq!(player.fingerprint(), "2a5a017f3d528ea70bcdee87ed8e3ce9dec1184c12811bccdbf68c26e77d1dc1");
}

/// A player file whose network has `rows` rows that each start with `weight`.
fn with_network(rows: usize, weight: &str) -> String {
    let body =
        "rulesmith player, format 1\n".to_owned() + &format!("network {weight}{}\n", " 7".repeat(127)).repeat(rows);
    let checksum = String::from_iter(Sha256::digest(&body).iter().map(|byte| format!("{byte:02x}")));
    format!("{body}sha256 {checksum}\n")
}

#[test]
fn a_player_of_format_1_keeps_its_network_and_one_that_does_not_fit_is_refused() {
    let file = with_network(778, "-8110");
    let written = Player::from_text(&file).unwrap().to_text();
    assert!(network_lines(&written).eq(network_lines(&file)));
    for (rows, weight) in [(777, "1"), (779, "1"), (778, ""), (778, "1 1"), (778, "-8111"), (778, "0.5")] {
        assert_eq!(Player::from_text(&with_network(rows, weight)).err(), Some(PlayerError::Unknown(2)), "{weight}");
    }
}

fn network_lines(file: &str) -> impl Iterator<Item = &str> {
    file.lines().filter(|line| line.starts_with("network"))
}

#[test]
fn a_study_plays_with_the_network_of_its_player_and_does_not_store_it_again() {
    let (sandbox, run) = (Sandbox::new(), "run chess --nodes 50 --learn 8 --player own.player");
    sandbox.write("own.player", with_network(778, "900"));
    sandbox.run(&format!("{run} --games 4 --out straight"));
    sandbox.run(&format!("{run} --games 1"));
    sandbox.run(&format!("{run} --games 4"));
    assert_eq!(sandbox.games("study"), sandbox.games("straight"));
    assert!(sandbox.database("study").len() < sandbox.read("own.player").len());
}
