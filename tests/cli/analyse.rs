//! `analyse`.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, column};

fn analyse(arguments: &str) -> Value {
    Sandbox::new().json(&format!("analyse {arguments} --nodes 20000"))
}

#[test]
fn mates_and_scores_are_for_white_and_the_best_line_comes_first() {
    let white = analyse("chess --fen '6k1/5ppp/8/8/8/8/8/R3K3 w - -'");
    assert_eq!(white["lines"][0], json!({ "moves": ["a1a8"], "san": ["Ra8#"], "score": null, "mate": 1 }));
    assert_eq!(column(&white["lines"], "mate"), json!([1, null, null]));
    assert!(white["lines"][1]["score"].as_i64() >= white["lines"][2]["score"].as_i64());

    let black = analyse("chess --fen 'r3k3/8/8/8/8/8/5PPP/6K1 b - -' --lines 2");
    assert_eq!(column(&black["lines"], "mate"), json!([-1, null]));
    assert!(black["lines"][1]["score"].as_i64().unwrap() < 0);

    let lost = analyse("chess --fen 'k7/8/1K6/8/8/8/8/7R b - -'");
    assert_eq!(lost["lines"], json!([{ "moves": ["a8b8", "h1h8"], "san": ["Kb8", "Rh8#"], "score": null, "mate": 1 }]));
}

#[test]
fn a_mate_by_a_sacrifice_and_a_quiet_check_is_found_while_far_ahead() {
    let found = analyse("crazyhouse --fen '5r1k/6pp/7N/8/8/8/8/K7[Q] w - -' --lines 1");
    assert_eq!(found["lines"][0]["san"], json!(["Q@g8+", "Rxg8", "Nf7#"]));
}

#[test]
fn a_mate_counts_each_move_of_a_double_turn() {
    let found = analyse("marseillais --fen '6k1/5ppp/8/8/8/8/P7/R3K3 w - - 0 9' --lines 1");
    assert_eq!((&found["lines"][0]["mate"], found["lines"][0]["moves"].as_array().unwrap().len()), (&json!(2), 2));
}

#[test]
fn each_line_is_legal_and_starts_with_another_move_in_any_game() {
    let sandbox = Sandbox::new();
    for rules in ["duck", "minishogi", "crazyhouse+chessreformed --black crazyhouse"] {
        let found = sandbox.json(&format!("analyse {rules} --lines 4 --nodes 5000"));
        let mut first_moves = BTreeSet::new();
        for line in found["lines"].as_array().unwrap() {
            let moves = Vec::from_iter(line["moves"].as_array().unwrap().iter().map(|mv| mv.as_str().unwrap()));
            sandbox.run(&format!("moves {rules} --play {}", moves.join(" ")));
            first_moves.insert(moves[0].split(',').next());
        }
        assert_eq!(first_moves.len(), 4, "{rules}: {found}");
    }
}

#[test]
fn the_text_gives_numbered_moves_and_a_finished_game_has_no_lines() {
    let sandbox = Sandbox::new();
    let text = sandbox.run("analyse chess --play f3 e5 g4 --nodes 2000 --learn 4").stdout;
    assert!(text.contains("Black wins in 1  2... Qh4#\n"), "{text}");
    let over = analyse("chess --play f3 e5 g4 Qh4");
    assert_eq!((&over["lines"], &over["outcome"]["reason"]), (&json!([]), &json!("checkmate")));
    sandbox.refuses("analyse chess --play e5", "move 1 of --play");
    sandbox.refuses("analyse chess --lines 0", "from 1 to 500");
}
