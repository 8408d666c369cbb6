//! Other boards, kinds and hands, through the commands.

use serde_json::{Value, json};

use crate::sandbox::{QUICK, Sandbox, column, python_succeeds};

#[test]
fn a_change_is_compared_with_the_game_that_it_extends() {
    let names = |rules: &str| -> Value {
        column(&Sandbox::new().json(&format!("run {rules} --games 2 {QUICK}"))["samples"], "white")
    };
    assert_eq!(names("gardner+circe"), json!(["gardner", "gardner+circe"]));
    assert_eq!(names("gardner"), json!(["gardner"]));
    assert_eq!(names("crazyhouse"), json!(["chess", "crazyhouse"]));
    assert_eq!(names("gardner+circe los-alamos+circe"), json!(["gardner+circe", "los-alamos+circe"]));
}

#[test]
fn games_on_other_boards_come_back_from_pgn() {
    let sandbox = Sandbox::new();
    let rules = "minishogi xiangqi seirawan capablanca+rebirth crazyhouse+chessreformed";
    let summary = sandbox.json(&format!("run {rules} --baseline none --games 2 {QUICK}"));
    assert!(sandbox.read("study/report.html").contains("perpetual chasing"));
    sandbox.write("games.pgn", sandbox.run("export --format pgn").stdout);
    let again = sandbox.json("report games.pgn");
    for field in ["white_score", "endings", "plies"] {
        assert_eq!(column(&again["samples"], field), column(&summary["samples"], field));
    }
}

#[test]
fn the_terminal_board_shows_hands_and_ranks_of_two_digits() {
    let sandbox = Sandbox::new();
    let board = sandbox.run("moves crazyhouse --play e4 d5 exd5").stdout;
    assert!(board.contains("White holds P\nBlack holds nothing"), "{board}");
    assert!(sandbox.run("moves xiangqi").stdout.starts_with("10  r n b a k a b n r\n 9  . ."));
}

#[test]
fn the_engine_plays_a_built_in_by_its_name_in_fairy_stockfish() {
    let input = "setoption name UCI_Variant value losalamos\nposition fen k5/6/1K4/6/6/5R w - - 0 1\ngo depth 3\n";
    let output = Sandbox::new().feed("uci", input).stdout;
    assert!(output.ends_with("bestmove f1f6\n"), "{output}");
}

#[test]
#[ignore = "needs pyffish"]
fn the_built_ins_agree_with_pyffish() {
    assert!(python_succeeds("pyffish_games.py"));
}
