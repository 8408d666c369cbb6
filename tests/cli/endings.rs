//! `endings`.

use serde_json::json;

use crate::sandbox::{Sandbox, column};

/// It has no two kinds that make one of chess's endings of four pieces, which would take long to solve there.
const SMALL: &str = "
start = 'k3/4/4/3K w - - 0 1'
board = { files = 4, ranks = 4 }
pawn = { double_step_ranks = [], promotions = ['queen'] }
kinds = { knight = 'off', bishop = 'off', rook = 'off', centaur = { letter = 'C', moves = 'NK' } }
";

#[test]
fn a_named_ending_has_its_counts_and_a_longest_win_that_can_be_played() {
    let sandbox = Sandbox::new();
    let endings = &sandbox.json("endings chess krvk KNvK")["endings"];
    assert_eq!(column(endings, "material"), json!(["KRvK", "KNvK"]));
    assert_eq!(column(endings, "positions"), json!([175_168, 205_496]));
    assert_eq!([column(endings, "wins"), column(endings, "draws")], [json!([175_168, 0]), json!([0, 205_496])]);
    let longest = &endings[0]["longest"];
    assert_eq!((&longest["plies"], &endings[1]["longest"]), (&json!(31), &json!(null)));

    let moves = Vec::from_iter(longest["moves"].as_array().unwrap().iter().map(|mv| mv.as_str().unwrap())).join(" ");
    let end = sandbox.json(&format!("moves chess --fen {} --play {moves}", longest["fen"]));
    assert_eq!(end["outcome"], json!({"result": "1-0", "reason": "checkmate"}));

    let text = sandbox.run("endings chess KQvK --first black").stdout;
    assert!(text.contains("mate in 10") && text.contains("# 0-1 by checkmate"), "{text}");
}

#[test]
fn the_overview_says_which_pieces_mate_and_which_verdicts_change() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", SMALL);
    let text = sandbox.run("endings mine.toml").stdout;
    assert!(text.contains("Wins with its king alone: centaur (") && text.contains("queen ("), "{text}");
    let endings = &sandbox.json("endings mine.toml")["endings"];
    assert_eq!(column(endings, "material"), json!(["KCvK", "KQvK", "KPvK"]));
    assert_eq!((&endings[0]["chess"], &endings[1]["chess"]["longest_turns"]), (&json!(null), &json!(10)));

    let text = sandbox.run("endings mine.toml+pieces.queen=F").stdout;
    assert!(text.contains("Another verdict than in chess: KQvK (draw, and in chess win), KPvK (draw,"), "{text}");
}

#[test]
fn what_cannot_be_solved_is_refused_and_the_rest_is_still_given() {
    let sandbox = Sandbox::new();
    sandbox.refuses("endings chess KQvK KXvK", "cannot solve `KXvK` under `chess`: no piece has the letter \"X\"");
    sandbox.refuses("endings chess KQRvKR", "`--memory` allows more");
    sandbox.refuses("endings scoring.repetition=loss KQvK", "depends on the moves that led to a position");

    sandbox.refuses("endings duck", "`KRvKN` under `duck`: it has more positions than the budget allows, because play");

    let output = sandbox.attempt("endings chess KQvKR KQvK --memory 5 --json");
    let answers = &output.json_lines()[0];
    assert_eq!(output.status, Some(2));
    assert_eq!(column(&answers["endings"], "material"), json!(["KQvK"]));
    assert_eq!(column(&answers["left_out"], "material"), json!(["KQvKR"]));
}

#[cfg(target_os = "linux")]
#[test]
fn an_interrupted_solver_gives_the_endings_that_it_has_finished() {
    use std::process::Stdio;

    use rustix::process::{Pid, Signal, kill_process};

    let sandbox = Sandbox::new();
    let mut command = sandbox.command("endings chess KQvK KPvKP --json --threads 1");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    // Only the tables of four pieces take this much memory, so the first ending is then finished.
    let resident_kilobytes = |status: String| status.split_once("RssAnon:")?.1.split_whitespace().next()?.parse().ok();
    while std::fs::read_to_string(format!("/proc/{}/status", child.id())).ok().and_then(resident_kilobytes)
        < Some(16_000)
    {
        assert!(child.try_wait().unwrap().is_none(), "the solver ended by itself");
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let output = child.wait_with_output().unwrap();
    let answers: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(130));
    assert_eq!(column(&answers["endings"], "material"), json!(["KQvK"]));
    assert_eq!(column(&answers["left_out"], "why"), json!(["the work was stopped"]));
}
