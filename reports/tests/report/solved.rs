//! Puzzles and small endings.

use rulesmith_reports::{ChessAnswer, Ending, Endings, LongestWin, Puzzle, Sample};
use serde_json::json;

use crate::studies::*;

/// Rebirth with a puzzle for Black, one whose solution is not legal, and one ending.
pub fn solved_sample() -> Sample {
    let mut puzzle = Puzzle::default();
    (puzzle.rules, puzzle.fen) = ("rebirth".into(), "r7/8/8/8/8/5k2/8/7K b - - 0 1".into());
    (puzzle.solution, puzzle.mate) = (["f3g3", "h1g1", "a8a1"].map(String::from).into(), Some(2));
    (puzzle.tags, puzzle.chess) = (vec!["rebirth".into()], Some(ChessAnswer::OtherMove("Kf2".into())));
    let mut illegal = puzzle.clone();
    illegal.solution = vec!["a8b1".into()];

    let (mut ending, mut win) = (Ending::default(), LongestWin::default());
    (win.fen, win.moves) = ("7k/8/5K2/8/8/8/8/R7 w - - 0 1".into(), ["f6g6", "h8g8", "a1a8"].map(String::from).into());
    let results = &mut ending.results;
    (results.positions, results.wins, results.draws, results.longest) = (100_000, 99_999, 1, Some(win));
    (ending.material, ending.chess) = ("KRvK".into(), Some(ending.results.clone()));
    let mut endings = Endings::default();
    (endings.rules, endings.solved, endings.note) = ("rebirth".into(), vec![ending], "KPvK was left out.".into());

    let mut sample = sample("rebirth");
    (sample.puzzles, sample.endings) = (vec![puzzle, illegal], Some(endings));
    sample
}

#[test]
fn puzzles_come_before_their_solutions_and_endings_with_their_longest_win() {
    let text = Bench::default().add(solved_sample(), []).markdown();
    let parts = [
        "**1. Black to play and mate in 2**",
        "**Solutions**",
        r"Puzzle 1: 1… Kg3 2. Kg1 Ra1\#. It uses “rebirth”. In chess the answer would be Kf2.",
        "| king and rook against king | 100,000 | 99.9% | 0.1% | none | 2 | 99.9% | 2 |",
        "KPvK was left out.",
        r"The moves: 1. Kg6 Kg8 2. Ra8\#",
    ];
    assert!(parts.map(|part| text.find(part).unwrap_or_else(|| panic!("{part} in {text}"))).is_sorted());
    assert!(!text.contains("Puzzle 2"));
}

#[test]
fn the_summary_has_every_puzzle_and_the_endings_of_each_rule_set_once() {
    let mut other = solved_sample();
    (other.id, other.puzzles) = ("other".into(), Vec::new());
    let summary = Bench::default().add(solved_sample(), []).add(other, []).summary();
    assert_eq!(summary["puzzles"][1]["chess"], json!({"other-move": "Kf2"}));
    let [endings] = &summary["endings"].as_array().unwrap()[..] else { panic!("{summary}") };
    assert_eq!((&endings["solved"][0]["wins"], &endings["solved"][0]["chess"]["draws"]), (&json!(99_999), &json!(1)));
}
