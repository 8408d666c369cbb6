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
    let path = sandbox.path("study/games.sqlite");
    rusqlite::Connection::open(&path).unwrap().pragma_update(None, "user_version", 99).unwrap();
    let before = std::fs::read(&path).unwrap();
    for command in [&run, "report", "export"] {
        sandbox.refuses(command, "has format 99");
    }
    assert_eq!(std::fs::read(&path).unwrap(), before);
}
