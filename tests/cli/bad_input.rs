//! Bad input gets status 2 and its cause, before any game is played, and loses nothing.

use crate::sandbox::{QUICK, Sandbox};

#[test]
fn a_faulty_name_file_position_move_or_option_is_refused_before_a_study_is_made() {
    let sandbox = Sandbox::new();
    sandbox.write("typo.toml", "[pawn]\nsidewys = true");
    sandbox.write("twin.toml", "name = 'chess'\n[poison]");
    for (arguments, cause) in [
        ("run rebrith", "did you mean `rebirth`?"),
        ("run typo.toml", "typo.toml:2:1"),
        ("run typo.tmol", "did you mean `typo.toml`?"),
        ("run rebirth+", "has an empty part"),
        ("run rebirth+rebirth.guard=afer", "did you mean `after`?"),
        ("run twin.toml", "two different rule sets are called `chess`"),
        ("run --baseline nothing", "`nothing` is not a built-in"),
        ("run --fen 8/8/8/8", "4 to 6 fields"),
        ("run --fen '4k3/8/8/8/8/8/4P3/K3R3 w - -'", "under `chessreformed`: Black is in check"),
        ("run --fen '4k3/8/8/8/8/8/8/K7 w - -'", "already over"),
        ("run --gmaes 5", "--games"),
        ("run --games 0", "from 1 to"),
        ("run --nodes 10,x", "from 1 to"),
        ("run --threads 99999", "from 1 to 1024"),
        ("run --precision nan", "from 0.01 to 50"),
        ("run --vary castling.from_move", "KEY=V,V"),
        ("run --vary castling.form_move=1,2", "did you mean `from_move`?"),
        ("run --player missing", "cannot use the player missing"),
        ("run chess@0", "the nodes of the entrant"),
        ("run chess@fairy:10", "add --engine fairy=COMMAND"),
        ("run --engine fairy=x", "no entrant uses the engine"),
        ("run chess@x:10 --engine x=./missing", "cannot be started"),
        ("run --openings missing.epd", "cannot read the openings in missing.epd"),
        ("run --shard 4/4", "I from 0 to N-1"),
        ("run --shard 0/2 --precision 5", "which no shard has"),
        ("match chess rebirth --slurm 2 --sprt 0,5", "which no shard has"),
        ("run --slurm 2 --sbatch=--array=1-5", "cannot pass on `--array=1-5`"),
        (
            "run --vary draws.repetitions=2,3,4,5,6,7,8,9,10,11,12 --vary draws.quiet_plies=1,2,3,4,5,6,7,8,9,10 \
          --vary castling.from_move=1,2,3,4,5,6,7,8,9,10",
            "at most 1000 rule sets",
        ),
        ("run --slurm 2 --sbatch=--dep=afterok:1", "cannot pass on `--dep=afterok:1`"),
        ("merge missing", "is not a study"),
        ("match chess", "2 values required"),
        ("match chess chess960", "differ in `start`"),
        ("match chess rebirth --sprt 5,0", "the lower first"),
        ("moves chess --play e4 e4", "move 2 of --play: `e4` is not a legal move"),
        ("perft chess -1", "from 0 to 64"),
        ("learn --out typo.toml", "is no player file"),
        ("export --format pgm", "pgn"),
        ("export", "is not a study"),
        ("report typo.toml/x", "is not a study"),
    ] {
        sandbox.refuses(arguments, cause);
    }
    assert!(!sandbox.path("study").exists());
}

#[test]
fn a_folder_with_other_files_of_the_same_names_is_left_alone() {
    let sandbox = Sandbox::new();
    for (file, cause) in
        [("a/report.html", "holds `report.html`"), ("b/games.sqlite", "is damaged"), ("c", "cannot use c")]
    {
        sandbox.write(file, "something of the user's own");
        sandbox.refuses(&format!("run chess --games 1 {QUICK} --out {}", &file[..1]), cause);
        assert_eq!(sandbox.read(file), "something of the user's own");
    }
}

#[test]
fn a_study_of_a_newer_format_is_refused_and_left_untouched() {
    let (sandbox, run) = (Sandbox::new(), format!("run chess --games 1 {QUICK}"));
    sandbox.run(&run);
    sandbox.tamper("study", "PRAGMA user_version = 99");
    let before = sandbox.database("study");
    for command in [&run, "report", "export", "merge study --out other"] {
        sandbox.refuses(command, "has format 99");
    }
    assert_eq!(sandbox.database("study"), before);
}

#[test]
fn a_damaged_study_is_refused_and_left_untouched() {
    let (sandbox, run) = (Sandbox::new(), format!("run chess {QUICK} --games"));
    sandbox.run(&format!("{run} 40"));
    let whole = sandbox.database("study");
    sandbox.tamper("study", "UPDATE games SET moves = 'e2e5' WHERE number = 7");
    let mut wiped = whole.clone();
    wiped[whole.len() - 3 * 4096..].fill(0xff);
    for damaged in [sandbox.database("study"), whole[..whole.len() / 2].to_vec(), wiped] {
        sandbox.write("study/games.sqlite", &damaged);
        for command in [&format!("{run} 50"), "report", "export"] {
            sandbox.refuses(command, "damaged");
        }
        assert_eq!(sandbox.database("study"), damaged);
    }
    sandbox.write("study/games.sqlite", "");
    sandbox.refuses(&format!("{run} 50"), "holds `summary.json`");
}
