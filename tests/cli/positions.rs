//! `rules`, `moves`, `perft` and `bench`.

use serde_json::json;

use crate::sandbox::Sandbox;

#[test]
fn rules_lists_the_builtins_and_prints_each_as_a_file_that_loads_to_the_same() {
    let sandbox = Sandbox::new();
    let listing = sandbox.run("rules").stdout;
    assert_eq!(listing.lines().count(), 49);
    for name in listing.lines().filter_map(|line| line.split(' ').next()).chain(["amazon+white.poison.ranks=[6]"]) {
        let file = sandbox.run(&format!("rules {name}")).stdout;
        sandbox.write("copy.toml", &file);
        assert_eq!(sandbox.run("rules copy.toml").stdout, file);
    }
    assert!(sandbox.run("rules rebirth").stdout.starts_with("# A player without a queen may"));
}

#[test]
fn moves_gives_each_move_with_its_notation_successor_and_tags() {
    let answer = Sandbox::new().json("moves chess --black torpedo --fen '7k/8/p7/8/8/8/8/K7 w - -' --play Kb1");
    let torpedo = json!({"uci": "a6a4", "san": "a4", "fen": "7k/8/8/8/p7/8/8/1K6 w - - 0 2", "tags": ["torpedo"]});
    assert_eq!((&answer["moves"][0], &answer["check"], &answer["outcome"]), (&torpedo, &json!(false), &json!(null)));
}

#[test]
fn moves_answers_every_line_and_reports_a_refused_one_at_the_end() {
    let input = "\u{feff}7k/5Q2/6K1/8/8/8/8/8 b - -\r\n\nnonsense\n7k/6Q1/6K1/8/8/8/8/8 b - -";
    let output = Sandbox::new().feed("moves stalemate-win --fen - --json", input);
    let answers = output.json_lines();
    assert_eq!(answers[0]["outcome"], json!({"result": "1-0", "reason": "stalemate"}));
    assert!(answers[1]["error"].as_str().unwrap().contains("4 to 6 fields") && output.stderr.contains("line 3"));
    assert_eq!((&answers[2]["outcome"]["reason"], output.status), (&json!("checkmate"), Some(2)));
}

#[test]
fn perft_ends_with_the_total() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run("perft chess 4").stdout, "197281\n");
    assert_eq!(sandbox.run("perft chess 0 --divide").stdout, "1\n");
    let divided = sandbox.run("perft chess 2 --black pawn-one-square --divide").stdout;
    assert!(divided.starts_with("a2a3: 12\n") && divided.ends_with("h2h4: 12\n240\n"), "{divided}");
}

/// A change to the signature changes games, so it must come with a new `VERSION` of the engine.
#[test]
fn the_bench_signature_is_that_of_this_engine_version() {
    let output = Sandbox::new().run("bench").stdout;
    let words: Vec<&str> = output.split_whitespace().collect();
    assert_eq!((rulesmith_engine::VERSION, &words[..2], words[3]), (3, &["250251", "nodes"][..], "nps"));
}
