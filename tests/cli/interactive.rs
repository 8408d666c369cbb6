//! `uci` and `play`.

use crate::sandbox::Sandbox;

fn uci(input: &str) -> String {
    let output = Sandbox::new().feed("uci", input);
    assert_eq!((output.status, output.stderr.as_str()), (Some(0), ""));
    output.stdout
}

fn best_moves(output: &str) -> Vec<&str> {
    output.lines().filter_map(|line| line.strip_prefix("bestmove ")).collect()
}

#[test]
fn every_kind_of_limit_finds_a_mate_and_announces_it() {
    let limits = ["nodes 500", "depth 3", "movetime 5000", "wtime 90000 btime -5 winc 100 movestogo 3", "mate 1"];
    let searches = limits.map(|limit| format!("go {limit}\n")).concat();
    let output = uci(&format!(
        "uci\nsetoption name hash value 1\nisready\nposition fen 6k1/5ppp/8/8/8/8/8/R3K3 w - -\n{searches}"
    ));
    assert!(output.contains("uciok\nreadyok\n") && output.contains(" score mate 1 "), "{output}");
    assert_eq!(best_moves(&output), ["a1a8"; 5]);
}

#[test]
fn an_infinite_search_answers_isready_and_moves_only_at_stop() {
    let output = uci("position startpos moves e2e4\ngo infinite searchmoves a7a5\nisready\nstop\n");
    assert!(output.contains("readyok") && output.ends_with("bestmove a7a5\n"), "{output}");
}

#[test]
fn the_options_choose_the_rules_and_the_castling_notation() {
    let hill = "position fen 7k/8/8/8/8/2K5/1r6/8 w - -\ngo depth 2\n";
    let options = ["UCI_Variant value kingofthehill", "Rules value chess+goal.king_squares=['c4']"];
    let output = uci(&(hill.to_owned() + &options.map(|option| format!("setoption name {option}\n{hill}")).concat()));
    assert_eq!(best_moves(&output), ["c3b2", "c3d4", "c3c4"]);

    let castling = "position fen 4k3/8/8/8/8/8/8/4K2R w K -\ngo perft 1\n";
    assert!(uci(castling).contains("e1g1: 1"));
    assert!(uci(&format!("setoption name UCI_Chess960 value true\n{castling}")).contains("e1h1: 1"));
}

#[test]
fn faulty_rules_or_positions_get_a_message_and_no_move() {
    let output = uci(
        "position startpos moves e2e5\ngo depth 1\nposition startpos\nsetoption name Rules value rebrith\ngo depth 1\n",
    );
    assert!(output.contains("`e2e5` is not a legal move") && output.contains("did you mean `rebirth`?"), "{output}");
    assert_eq!(best_moves(&output), ["0000", "0000"]);
}

#[test]
fn play_offers_the_special_moves_takes_moves_back_and_ends_with_the_pgn() {
    let command = "play rebirth --fen '7k/8/6R1/5B2/4P3/8/8/K7 w - - 0 1'";
    let output = Sandbox::new().feed(command, "undo\nRg9\ne5\nundo\nKa2=Q\n").stdout;
    for expected in
        ["rebirth: Kb1=Q Ka2=Q Kb2=Q", "no move to take back", "`Rg9` is not a legal move", "rulesmith plays Kh7"]
    {
        assert!(output.contains(expected), "{expected}\n{output}");
    }
    assert!(output.contains("1/2-1/2 by stalemate") && output.ends_with("\n1. Ka2=Q 1/2-1/2\n"), "{output}");
}

#[test]
fn as_black_the_board_is_turned_and_the_player_begins() {
    let output = Sandbox::new().feed("play chess --as black", "resign\n").stdout;
    assert!(
        output.contains("rulesmith plays") && output.contains("   h g f e d c b a") && output.ends_with(" 1-0\n"),
        "{output}"
    );
}

#[test]
#[ignore = "needs python-chess"]
fn python_chess_plays_and_analyses_with_the_engine() {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/python_chess.py");
    let status = std::process::Command::new("python3").args([script, env!("CARGO_BIN_EXE_rulesmith")]).status();
    assert!(status.unwrap().success());
}
