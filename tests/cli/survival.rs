//! However a run is stopped, the same command ends with the games of a straight run.

use std::os::unix::process::ExitStatusExt;
use std::thread::sleep;
use std::time::{Duration, Instant};

use rand::{RngExt, SeedableRng};
use rand_xoshiro::SplitMix64;
use rustix::process::{Pid, Signal, kill_process};

use crate::sandbox::{QUICK, Sandbox};

#[test]
fn an_interrupted_run_reports_what_it_has_and_continues_to_the_same_games() {
    let (sandbox, run) = (Sandbox::new(), format!("run chess {QUICK}"));
    let mut child = sandbox.start(&format!("{run} --games 1000000"));
    while sandbox.attempt("export --format jsonl").stdout.is_empty() {
        assert!(child.try_wait().unwrap().is_none(), "the run ended by itself");
        sleep(Duration::from_millis(100));
    }
    let second = sandbox.attempt(&run);
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(second.status == Some(2) && second.stderr.contains("another run is using"), "{}", second.stderr);
    assert!(sandbox.read("study/report.html").contains("The study is unfinished"));

    let games = sandbox.games("study").len() + 10;
    sandbox.run(&format!("{run} --games {games}"));
    sandbox.run(&format!("{run} --games {games} --out straight"));
    assert_eq!(sandbox.games("study"), sandbox.games("straight"));
}

#[test]
fn kills_at_random_moments_in_learning_playing_and_reporting_change_nothing() {
    let (sandbox, run) = (Sandbox::new(), "run torpedo --baseline none --nodes 200 --learn 80 --games 200");
    let start = Instant::now();
    sandbox.run(&format!("{run} --out straight"));
    let (whole_run, mut random) = (start.elapsed(), SplitMix64::seed_from_u64(1));

    // Ever longer lives, so that the kills move through the run and it does end.
    for life in 1.. {
        let mut child = sandbox.start(run);
        sleep(whole_run.mul_f64(random.random_range(0.0..0.05 * f64::from(life))));
        child.kill().unwrap();
        let status = child.wait().unwrap();
        if status.success() {
            assert!(life > 1, "no run was killed");
            break;
        }
        assert_eq!(status.signal(), Some(9), "a run failed by itself");
    }
    assert_eq!(sandbox.games("study"), sandbox.games("straight"));
    assert_eq!(sandbox.read("study/report.html"), sandbox.read("straight/report.html"));
}

#[test]
fn a_long_lesson_carries_on_from_its_last_stage() {
    let (sandbox, run) = (Sandbox::new(), "run draws.quiet_plies=1 --baseline none --learn 2800 --nodes 50 --games 8");
    let players = || {
        let database = rusqlite::Connection::open(sandbox.path("study/games.sqlite")).unwrap();
        let query = "SELECT count(*), group_concat(lesson || file ORDER BY lesson) FROM players";
        database.query_one(query, [], |row| <(u32, String)>::try_from(row)).unwrap()
    };
    sandbox.run(run);
    let straight = players();
    sandbox.tamper("study", "DELETE FROM games; DELETE FROM players WHERE lesson NOT LIKE '%/1000'");
    sandbox.tamper("study", "DELETE FROM stages WHERE lesson NOT LIKE '%/1000'");
    assert_eq!((straight.0, players().0), (10, 1));
    sandbox.run(run);
    assert_eq!(players(), straight);
}

/// A limit on the size of files makes writes fail as a full disk does, and needs no privileges.
#[test]
fn a_full_disk_stops_a_run_with_its_cause_and_the_same_command_continues() {
    let (sandbox, run) = (Sandbox::new(), format!("run chess {QUICK} --games 150"));
    sandbox.run(&format!("{run} --out straight"));
    // There is no room for a study, then for its games, and then for its report.
    let database_blocks = sandbox.database("straight").len() / 512;
    for (blocks, cause) in
        [(8, "cannot start a study"), (database_blocks / 2, "cannot save the games"), (0, "cannot write")]
    {
        if blocks == 0 {
            sandbox.run(&run);
        }
        let mut shell = std::process::Command::new("sh");
        let script =
            format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" {}", if blocks == 0 { "report" } else { &run });
        let output = shell
            .current_dir(sandbox.path(""))
            .args(["-c", &script, env!("CARGO_BIN_EXE_rulesmith")])
            .output()
            .unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(1) && message.contains(cause), "{blocks}: {message}");
    }
    assert_eq!(sandbox.games("study"), sandbox.games("straight"));
    assert_eq!(sandbox.read("study/summary.json"), sandbox.read("straight/summary.json"));
}
