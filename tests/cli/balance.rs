//! `balance`, with weak players. The search itself is tested against simulated candidates.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, column};

/// A game of these rules is decided by the limit unless that is long.
const SIEGE: &str = "name = 'siege'
parameters.moves = 20
white.rule.relief = 'win if move number > {moves}'";
const SWEEP: &str =
    "balance siege.toml --vary parameters.moves=2..8:2,200 --score 25..75 --games 128 --nodes 10 --learn 0";

fn siege() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("siege.toml", SIEGE);
    sandbox
}

fn stored_games(sandbox: &Sandbox, study: &str) -> usize {
    sandbox.run(&format!("export {study} --all --format jsonl")).stdout.lines().count()
}

fn figures(of: &Value) -> [&Value; 3] {
    [&of["games"], &of["white_score"], &of["draw_rate"]]
}

#[test]
fn a_parameter_is_found_whose_rule_file_gives_a_run_the_confirmed_figures() {
    let sandbox = siege();
    let text = sandbox.run(&SWEEP.replace("--learn 0", "--learn 16")).stdout;
    assert!(text.contains("is met with: parameters.moves=200") && text.contains("had not settled"), "{text}");
    let answer: Value = serde_json::from_str(&sandbox.read("study/balance/balance.json")).unwrap();
    let (candidates, best) = (answer["candidates"].as_array().unwrap(), &answer["candidates"][0]);
    assert_eq!((candidates.len(), &best["meets"]), (5, &json!(true)), "{answer}");
    assert!((0.25..=0.75).contains(&best["white_score"]["value"].as_f64().unwrap()));
    assert_eq!(best["rules"], "siege.toml+parameters.moves=200");
    assert_eq!((&best["nodes"], column(&best["other_strengths"], "nodes")), (&json!(10), json!([40])));
    assert_eq!(best["learning"], json!({ "games": 16, "settled": false }));
    let hopeless = candidates.iter().find(|candidate| candidate["change"] == "parameters.moves=8").unwrap();
    assert!(hopeless["meets"] == false && hopeless["games"].as_u64() <= Some(16), "{hopeless}");
    assert_eq!(answer["games"], stored_games(&sandbox, "study"));

    let run = sandbox.json("run study/balance/best-1.toml --baseline none --games 128 --nodes 10 --learn 16 --out own");
    assert_eq!(figures(&run["samples"][0]), figures(best));
    assert_eq!(best["file"], "study/balance/best-1.toml");
    assert!(sandbox.read("study/balance/white-score.svg").contains(best["change"].as_str().unwrap()));
    assert!(sandbox.read("study/report.html").contains(best["change"].as_str().unwrap()));
    sandbox.refuses("balance study/balance/best-1.toml", "could replace study/balance/best-1.toml");
}

#[test]
fn handicaps_mend_a_lopsided_game_and_leave_the_designers_change() {
    let sandbox = Sandbox::new();
    let answer = sandbox.json("balance gardner+white.pieces.bishop=QN --score 35..65 --games 64 --nodes 30 --learn 0");
    let (candidates, best) = (answer["candidates"].as_array().unwrap(), &answer["candidates"][0]);
    let unchanged = candidates.iter().find(|candidate| candidate["change"] == "no change").unwrap();
    assert!(unchanged["white_score"]["value"].as_f64() > Some(0.65) && best["meets"] == true, "{answer}");
    let file = sandbox.read("study/balance/best-1.toml");
    assert!(file.starts_with(&format!("# Change: {}.", best["change"].as_str().unwrap())), "{file}");
    assert!(file.contains("bishop = \"QN\"") && file.contains("bishop = \"B\""), "{file}");
}

#[test]
fn a_goal_that_nothing_meets_is_said_to_be_so_beside_the_nearest() {
    let sandbox = siege();
    sandbox.write("study/balance/best-2.toml", "# of an earlier answer");
    let output = sandbox.run(&format!("{SWEEP} --draws 99.."));
    assert!(
        output.stdout.contains("No candidate meets the goal of a score of 25% to 75% for White, with at least 99%")
    );
    assert!(sandbox.read("study/balance/best-1.toml").contains("It does not meet the goal"));
    assert!(!sandbox.path("study/balance/best-2.toml").exists());
}

#[cfg(unix)]
fn interrupt_in_the_first_round(sandbox: &Sandbox, command: &str) {
    use std::io::{BufRead, BufReader};
    use std::process::Stdio;

    use rustix::process::{Pid, Signal, kill_process};

    let mut child = sandbox.command(command).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let mut messages = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(messages.any(|line| line.starts_with("Round 1: trying 2 candidates")));
    while sandbox.attempt("export --format jsonl").stdout.is_empty() {
        std::thread::sleep(std::time::Duration::from_millis(100));
    }
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert!(messages.any(|line| line == "Stopped; the same command continues."));
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[cfg(unix)]
#[test]
fn shards_end_with_the_answer_of_one_run_whatever_an_interrupted_one_has_left() {
    let sandbox = siege();
    let sweep = |games| format!("balance siege.toml --vary parameters.moves=2,3 --nodes 10 --learn 0 --games {games}");
    let (short, straight) = (sweep(64), sandbox.json(&sweep(64)));
    std::fs::remove_dir_all(sandbox.path("study")).unwrap();
    // Its first samples are the same, with far more games.
    interrupt_in_the_first_round(&sandbox, &sweep(100_000_000));

    for round in 1.. {
        let first = sandbox.json(&format!("{short} --shard 0/2"));
        if first["finished"] == true {
            assert_eq!((first, round > 1), (straight, true));
            break;
        }
        assert!(round < 20, "the rounds do not end");
        sandbox.run(&format!("{short} --shard 1/2 --out other"));
        let merged = sandbox.run("merge other").stderr;
        assert!(merged.contains("That is one round"), "{merged}");
        sandbox.write("other/games.sqlite", sandbox.database("study"));
    }
}

#[cfg(unix)]
#[test]
fn each_submission_to_slurm_plays_the_next_round_with_the_players_of_a_local_run() {
    let sandbox = siege();
    let command = "balance siege.toml --vary parameters.moves=5,6 --nodes 10 --learn 880 --games 64 --json";
    let mock = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/mock-sbatch.sh");
    std::fs::create_dir(sandbox.path("bin")).unwrap();
    for name in ["sbatch", "squeue", "scontrol"] {
        std::os::unix::fs::symlink(mock, sandbox.path("bin").join(name)).unwrap();
    }
    let path = format!("{}:{}", sandbox.path("bin").display(), std::env::var("PATH").unwrap());
    for stored in [4, 8] {
        let output = sandbox.command(&format!("{command} --slurm 2")).env("PATH", &path).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let submitted: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!((&submitted["games"], stored_games(&sandbox, "study")), (&json!(4), stored));
    }
    // A merge refuses games that differ.
    sandbox.run(&format!("{command} --shard 1/2 --out local"));
    assert_eq!(stored_games(&sandbox, "local"), 2);
    assert!(sandbox.run("merge local").stderr.contains("New games merged: 0."));
}

#[test]
fn bad_input_is_refused_before_a_study_is_made() {
    let sandbox = siege();
    for (options, cause) in [
        ("--score 52..48", "the lower first"),
        ("--score 50", "such as 48..52"),
        ("--draws ..101", "from 0 to 100"),
        ("--vary parameters.moves=9..1", "a range goes upward"),
        ("--vary parameters.movse=1..9", "did you mean `moves`?"),
        ("--vary moves=1..9", "write `parameters.moves`"),
        ("--vary parameters.moves=0..9", "already over"),
        ("--nodes 50,50", "different strengths"),
        ("--explain", "has no --explain"),
        ("--engine other=other", "its own player"),
    ] {
        sandbox.refuses(&format!("balance siege.toml {options}"), cause);
    }
    assert!(!sandbox.path("study").exists());
}
