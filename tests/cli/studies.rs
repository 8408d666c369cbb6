//! `run`, `match`, `learn` and `report`.

use serde_json::json;

use crate::sandbox::{QUICK, Sandbox, column};

#[test]
fn the_default_run_plays_five_rule_sets_and_leaves_a_report() {
    let sandbox = Sandbox::new();
    let table = sandbox.run(&format!("run --games 4 {QUICK}")).stdout;
    let summary: serde_json::Value = serde_json::from_str(&sandbox.read("study/summary.json")).unwrap();
    let names = ["chess", "rebirth", "chessreformed", "chessreformed-strict", "chessreformed-lite"];
    assert_eq!(column(&summary["samples"], "white"), json!(names));
    assert_eq!(column(&summary["samples"], "games"), json!([4, 4, 4, 4, 4]));
    assert!(names.iter().all(|name| table.contains(name)), "{table}");
    assert!(sandbox.read("study/report.html").contains("A rebirth move that stalemates"));
}

#[test]
fn threads_and_earlier_runs_never_change_a_game_or_the_summary() {
    let (sandbox, run) = (Sandbox::new(), "run chess960+torpedo --baseline none --nodes 50 --learn 12");
    let straight = sandbox.run(&format!("{run} --games 12 --threads 1 --out one --json")).stdout;
    sandbox.run(&format!("{run} --games 5 --threads 3 --out two"));
    let resumed = sandbox.run(&format!("{run} --games 12 --threads=3 --out two --json"));
    assert!(resumed.stderr.contains("Played 7 games"), "{}", resumed.stderr);
    assert_eq!(resumed.stdout, straight);
    assert_eq!(sandbox.games("two"), sandbox.games("one"));
    assert_eq!(sandbox.read("one/summary.json"), straight);

    let starts = column(&sandbox.games("one").into(), "fen");
    assert_ne!(starts[0], starts[1]);
    sandbox.run(&format!("{run} --games 12 --seed 2 --out one"));
    assert_ne!(sandbox.games("one"), sandbox.games("two"));
}

#[test]
fn an_edited_rule_file_is_played_again_but_its_baseline_and_a_new_name_are_not() {
    let (sandbox, run) = (Sandbox::new(), format!("run mine.toml --games 3 {QUICK}"));
    sandbox.write("mine.toml", "name = 'mine'\n[pawn]\nsideways = true");
    assert!(sandbox.run(&run).stderr.contains("Played 6 games"));
    sandbox.write("mine.toml", "name = 'renamed'\nextends = 'pawn-sideways'");
    assert!(sandbox.run(&run).stderr.contains("already has every game"));
    sandbox.write("mine.toml", "name = 'mine'\n[pawn]\nbackward = true");
    assert!(sandbox.run(&run).stderr.contains("Played 3 games"));

    let summary = sandbox.read("study/summary.json");
    for name in ["mine.toml", "study/summary.json"] {
        std::fs::remove_file(sandbox.path(name)).unwrap();
    }
    assert_eq!(sandbox.run("report study --json").stdout, summary);
}

#[test]
fn without_sampled_plies_every_game_from_a_fen_is_the_same() {
    let (sandbox, fen) = (Sandbox::new(), "4k3/8/8/8/8/8/8/3QK3 w - - 0 1");
    let summary = sandbox.json(&format!("run chess --fen '{fen}' --opening-plies 0 --games 4 --learn 0"));
    let sample = &summary["samples"][0];
    assert_eq!((&sample["distinct_games"], &sample["endings"]), (&json!(1), &json!({"checkmate": 4})));
    assert_eq!(sandbox.games("study")[0]["fen"], fen);
}

#[test]
fn a_game_stops_at_2000_plies() {
    let sandbox = Sandbox::new();
    let endless = "draws.repetitions=9999+draws.quiet_plies=9999 --fen '4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - -'";
    sandbox.run(&format!("run {endless} --baseline none --games 1 {QUICK}"));
    let game = &sandbox.games("study")[0];
    assert_eq!((game["moves"].as_array().unwrap().len(), &game["reason"]), (2000, &json!("move-limit")));
}

#[test]
fn a_match_plays_colour_swapped_pairs_and_the_stronger_rule_wins() {
    let sandbox = Sandbox::new();
    let summary = sandbox.json(&format!("match amazon+pieces.rook=RN chess --games 20 {QUICK}"));
    assert_eq!(column(&summary["samples"], "black"), json!(["chess", "amazon+pieces.rook=RN", "chess", "chess"]));
    assert_eq!(column(&summary["samples"], "games"), json!([10, 10, 3, 3]));
    assert!(summary["matches"][0]["score"]["low"].as_f64().unwrap() > 0.5, "{}", summary["matches"]);
    let reversed = sandbox.run(&format!("match chess amazon+pieces.rook=RN --games 20 {QUICK}"));
    assert!(reversed.stderr.contains("Played 6 games"), "only the yardstick is new: {}", reversed.stderr);
}

#[test]
fn a_new_report_removes_the_old_ones_charts_and_nothing_else() {
    let sandbox = Sandbox::new();
    let charts = |study: &str| {
        let entries = std::fs::read_dir(sandbox.path(study).join("charts")).unwrap();
        std::collections::BTreeSet::from_iter(entries.map(|entry| entry.unwrap().file_name()))
    };
    sandbox.run(&format!("match torpedo chess --games 2 {QUICK}"));
    sandbox.write("study/charts/mine.png", "");
    for study in ["study", "fresh"] {
        sandbox.run(&format!("run chess --games 2 {QUICK} --out {study}"));
    }
    sandbox.write("fresh/charts/mine.png", "");
    assert_eq!(charts("study"), charts("fresh"));
}

#[test]
fn ladders_and_sweeps_multiply_the_entrants_but_not_the_baseline() {
    let summary =
        Sandbox::new().json("run chess --vary pawn.double_step_ranks=[2],[2,3] --nodes 20,40 --games 2 --learn 0");
    let names = ["chess", "chess+pawn.double_step_ranks=[2]", "chess+pawn.double_step_ranks=[2,3]"];
    assert_eq!(column(&summary["samples"], "white"), json!([names, names].concat()));
    assert_eq!(column(&summary["samples"], "nodes"), json!([[[20, 20]; 3], [[40, 40]; 3]].concat()));
}

#[test]
fn precision_stops_at_the_same_round_whatever_the_study_already_holds() {
    let (sandbox, run) = (Sandbox::new(), format!("run chess {QUICK}"));
    let summary = sandbox.json(&format!("{run} --precision 8 --threads 1"));
    let (sample, score) = (&summary["samples"][0], &summary["samples"][0]["white_score"]);
    assert!(score["high"].as_f64().unwrap() - score["low"].as_f64().unwrap() <= 0.16);
    assert!((65..400).contains(&sample["games"].as_u64().unwrap()), "{}", sample["games"]);
    sandbox.run(&format!("{run} --games 400"));
    assert_eq!(sandbox.json(&format!("{run} --precision 8")), summary);
}

#[test]
fn precision_gives_up_when_the_games_only_repeat() {
    let output = Sandbox::new().run(&format!("run chess --precision 1 --opening-plies 0 {QUICK}"));
    assert!(output.stderr.contains("the same games keep repeating"), "{}", output.stderr);
}

#[test]
fn a_sequential_test_ends_a_lopsided_match_early() {
    let summary = Sandbox::new().json("match chess@400 chess@20 --sprt 0,50 --learn 0");
    assert_eq!(
        (&summary["matches"][0]["sprt"]["accepted"], &summary["samples"][0]["games"]),
        (&json!("elo1"), &json!(64))
    );
}

#[test]
fn a_learned_player_makes_other_games_and_a_damaged_one_is_refused() {
    let (sandbox, run) = (Sandbox::new(), format!("run amazon --baseline none --games 2 {QUICK}"));
    sandbox.run("learn amazon --games 12 --out a.player --threads 1");
    sandbox.run("learn amazon --games 12 --out b.player --threads 3");
    assert_eq!(sandbox.read("a.player"), sandbox.read("b.player"));
    sandbox.run(&run);
    assert!(sandbox.run(&format!("{run} --player a.player")).stderr.contains("Played 2 games"));

    let file = sandbox.read("a.player");
    for (damaged, cause) in [
        (file.replacen("material ", "material 1", 1), "checksum"),
        (file[..file.len() / 2].into(), "checksum"),
        (file.replace("format 2", "format 3"), "newer release"),
        (String::new(), "not a player file"),
    ] {
        sandbox.write("c.player", damaged);
        sandbox.refuses(&format!("{run} --player c.player"), cause);
    }
}

#[test]
fn all_reaches_earlier_samples_and_compares_only_like_with_like() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", "name = 'mine'\n[pawn]\nsideways = true");
    sandbox.run(&format!("run mine.toml --games 3 {QUICK}"));
    sandbox.run(&format!("match chess@60 chess@30 --games 2 {QUICK}"));
    sandbox.run(&format!("run torpedo --baseline none --games 1 --seed 2 {QUICK}"));
    sandbox.write("mine.toml", "name = 'mine'\n[pawn]\nbackward = true");
    sandbox.run(&format!("run mine.toml --games 2 {QUICK}"));

    let summary = sandbox.json("report --all");
    assert_eq!(column(&summary["samples"], "white"), json!(["chess", "mine", "mine (2)", "chess", "chess", "torpedo"]));
    assert_eq!(column(&summary["samples"], "games"), json!([3, 2, 3, 1, 1, 1]));
    assert_eq!(summary["samples"][5]["players"][0], "rulesmith (seed 2)");
    assert_eq!(column(&summary["comparisons"], "rules"), json!([["mine"; 3], ["mine (2)"; 3]].concat()));
    assert_eq!(column(&summary["matches"], "experiment"), json!(["match"]));
    assert_eq!((sandbox.games("study --all").len(), sandbox.games("study").len()), (11, 4));
}

#[test]
fn a_game_that_is_played_again_after_a_fault_is_in_that_runs_report() {
    let (sandbox, run) = (Sandbox::new(), format!("run chess --games 3 {QUICK}"));
    let straight = sandbox.json(&run);
    let fault = "INSERT INTO faults SELECT sample, number, fen, 'it died' FROM games WHERE number = 1";
    sandbox.tamper("study", &format!("{fault}; DELETE FROM games WHERE number = 1"));
    assert_eq!(sandbox.json(&run), straight);
}
