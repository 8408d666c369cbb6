//! `puzzles`, and the puzzles of a report.

use rulesmith_rules::{Color, Game, Position, RuleSet, Rules, pgn};
use serde_json::json;

use crate::sandbox::{QUICK, Sandbox};

/// White wins by Kd4 alone, and is lost in chess.
const HILL: &str = "king-of-the-hill --fen '7k/8/8/q7/8/2K5/8/4r3 w - -' --opening-plies 0 --baseline none";

fn wins(game: &mut Game<'_>, winner: Color, plies: usize) -> bool {
    if let Some(outcome) = game.outcome() {
        return outcome.result.winner() == Some(winner);
    }
    let (is_attacking, mut moves) = (game.position().turn() == winner, game.position().legal_moves().into_iter());
    let after = |mv| (game.play(mv), wins(game, winner, plies - 1), game.undo()).1;
    plies > 0 && if is_attacking { moves.any(after) } else { moves.all(after) }
}

#[test]
fn a_mate_has_one_first_move_and_puzzles_that_use_the_rule_come_first() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("run three-check {QUICK} --games 40 --baseline none"));
    let found = sandbox.json("puzzles --count 2 --threads 1");
    let (puzzles, rules) =
        (found["puzzles"].as_array().unwrap(), Rules::new(&RuleSet::load("three-check").unwrap()).unwrap());
    assert_eq!(puzzles.len(), 2);
    assert!(puzzles.iter().any(|puzzle| puzzle["mate"].is_u64()), "{found}");
    for puzzle in puzzles {
        assert_eq!((&puzzle["rules"], &puzzle["tags"]), (&json!("three-check"), &json!(["counted-check"])));
        let start = Position::from_fen(&rules, puzzle["fen"].as_str().unwrap()).unwrap();
        let solution = puzzle["solution"].as_array().unwrap();
        for mv in start.legal_moves().into_iter().filter(|_| puzzle["mate"].is_u64()) {
            let mut game = Game::new(start.clone());
            game.play(mv);
            assert_eq!(wins(&mut game, start.turn(), solution.len() - 1), start.uci(mv) == solution[0], "{puzzle}");
        }
    }

    let written = sandbox.run("puzzles --count 2 --format pgn --threads 2").stdout;
    for (game, puzzle) in pgn::read(&written).zip(puzzles) {
        let game = game.unwrap().play(&rules).unwrap();
        let moves = Vec::from_iter(game.plies().map(|(position, mv)| position.uci(mv)));
        assert_eq!((json!(game.start().fen()), json!(moves)), (puzzle["fen"].clone(), puzzle["solution"].clone()));
    }
    assert_eq!(pgn::read(&written).count(), 2);
}

#[test]
fn a_position_with_two_winning_moves_is_no_puzzle() {
    let sandbox = Sandbox::new();
    let start = "--fen '6k1/5ppp/8/8/8/8/8/RR2K3 w - -' --opening-plies 0";
    sandbox.run(&format!("run chess {start} {QUICK} --games 2"));
    let output = sandbox.run("puzzles --json");
    assert_eq!(output.json_lines(), [json!({ "puzzles": [] })]);
    assert!(output.stderr.contains("No position with exactly one winning move"), "{}", output.stderr);
    sandbox.refuses("puzzles elsewhere", "is not a study");
}

#[test]
fn a_report_keeps_its_puzzles_and_endings_in_the_study_and_a_sweep_has_none() {
    let sandbox = Sandbox::new();
    let run = format!("run {HILL} --nodes 4000 --learn 0 --games 12");
    let puzzles = |summary: serde_json::Value| summary["puzzles"].clone();
    let found = puzzles(sandbox.json(&run));
    assert_eq!((&found[0]["mate"], &found[0]["chess"]), (&json!(1), &json!("no-win")), "{found}");
    assert_eq!(sandbox.json("report")["endings"][0]["solved"][0]["material"], "KQvK");
    let text = sandbox.run("puzzles").stdout;
    assert!(
        text.contains("White to move and win in 1") && text.contains("In chess, no winning move was found."),
        "{text}"
    );

    sandbox.tamper("study", r#"UPDATE solved SET json = replace(json, '"mate":1', '"mate":9')"#);
    assert_eq!(puzzles(sandbox.json("report"))[0]["mate"], 9);
    sandbox.tamper("study", "DROP TABLE solved");
    assert_eq!(puzzles(sandbox.json("report")), found);

    let swept = sandbox.json(&format!("{run} --vary draws.quiet_plies=50,100"));
    assert!(swept["puzzles"][0].is_null() && swept["endings"][0].is_null(), "{swept}");
}
