//! `uci`.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::sandbox::{Sandbox, python_succeeds};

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
fn multipv_ranks_as_many_lines_as_there_are_moves_for() {
    let search = "position fen 6k1/5ppp/8/8/8/8/8/R3K3 w - -\ngo depth 4 searchmoves a1a2 a1a8 e1e2\n";
    let output = uci(&format!("setoption name MultiPV value 5\n{search}"));
    let last = Vec::from_iter(output.lines().filter_map(|line| line.strip_prefix("info depth 4 multipv ")));
    assert!(
        last.len() == 3 && last[0].starts_with("1 score mate 1 ") && last[2].starts_with("3 score cp "),
        "{output}"
    );
    assert_eq!(best_moves(&output), ["a1a8"]);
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
fn a_finished_game_gets_a_score_and_no_move() {
    for (fen, score) in [("R6k/8/7K/8/8/8/8/8 b - -", "mate 0"), ("7k/5Q2/7K/8/8/8/8/8 b - -", "cp 0")] {
        assert_eq!(
            uci(&format!("position fen {fen}\ngo depth 3\n")),
            format!("info depth 0 score {score}\nbestmove 0000\n")
        );
    }
}

#[test]
fn after_ponderhit_the_search_goes_on_to_its_limit() {
    let output = uci("go ponder depth 9\nponderhit\ngo ponder movetime 1\nponderhit\n");
    assert!(output.contains("info depth 9 ") && best_moves(&output).len() == 2, "{output}");
}

#[test]
fn pondering_gives_no_move_before_ponderhit() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.command("uci").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, output) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
    let mut lines = output.lines().map(Result::unwrap);
    for (command, answer) in
        [("go ponder depth 1", "info depth 1 "), ("isready", "readyok"), ("ponderhit", "bestmove ")]
    {
        writeln!(input, "{command}").unwrap();
        assert!(lines.next().unwrap().starts_with(answer), "{command}");
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn unknown_words_are_skipped_and_any_white_space_divides() {
    let output = uci("joho isready\nsetoption joho name\tUCI_Variant\tvalue\tpawnback\n\
                      position joho fen 7k/8/8/8/4P3/8/8/K7 b - - 0 1 joho moves h8h7\n\
                      go joho searchmoves joho e4e3 depth joho 1\n");
    assert!(output.starts_with("readyok\n") && !output.contains("error"), "{output}");
    assert_eq!(best_moves(&output), ["e4e3"]);
}

#[test]
fn stop_and_quit_end_any_count_or_search_but_a_short_count_is_finished() {
    for end in ["stop", "quit"] {
        assert!(uci(&format!("go perft 30\n{end}\n")).ends_with("perft was stopped\n"));
        assert!(uci(&format!("go perft 3\nisready\n{end}\n")).ends_with("Nodes searched: 8902\nreadyok\n"));
        for between in ["ucinewgame", "setoption name Hash value 1"] {
            assert_eq!(best_moves(&uci(&format!("go depth 99\n{between}\ngo depth 99\n{end}\n"))).len(), 2);
        }
    }
}

#[test]
fn chess960_leaves_a_variant_its_own_start() {
    for (variant, moves) in [("horde", 8), ("racingkings", 21), ("chess", 20)] {
        let options = format!("setoption name UCI_Chess960 value true\nsetoption name UCI_Variant value {variant}");
        assert!(uci(&format!("{options}\ngo perft 1\n")).ends_with(&format!("Nodes searched: {moves}\n")), "{variant}");
    }
    let two_kings = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/examples/two-kings.toml");
    let count = format!("setoption name Rules value {two_kings}\ngo perft 1\n");
    assert_eq!(uci(&format!("setoption name UCI_Chess960 value true\n{count}")), uci(&count));
}

#[test]
fn the_amazon_is_answered_in_the_letter_that_it_came_in() {
    for letter in ["a", "q"] {
        let position = format!("position fen 7k/P7/8/8/8/8/7{letter}/K7 w - -\ngo depth 1 searchmoves a7a8{letter}\n");
        let output = uci(&format!("setoption name UCI_Variant value amazon\n{position}"));
        assert_eq!(best_moves(&output), [format!("a7a8{letter}")]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_hash_beyond_the_memory_is_made_smaller() {
    let mut limited = assert_cmd::Command::new("sh");
    limited.args(["-c", "ulimit -v 2000000 && exec \"$0\" uci", env!("CARGO_BIN_EXE_rulesmith")]);
    let output = limited.write_stdin("setoption name Hash value 4096\ngo depth 1 searchmoves e2e4\n").unwrap();
    let output = String::from_utf8(output.stdout).unwrap();
    assert!(output.contains("no memory for a Hash of 4096 MB") && output.ends_with("bestmove e2e4\n"), "{output}");
}

#[test]
#[ignore = "needs python-chess"]
fn python_chess_plays_and_analyses_with_the_engine() {
    assert!(python_succeeds("python_chess.py"));
}
