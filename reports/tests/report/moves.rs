//! The diagrams of how kinds move, as the Markdown sets them.

use crate::studies::*;

fn markdown(rules: &str) -> String {
    Bench::default().add(sample(rules), []).markdown()
}

/// The headings of the diagrams.
fn drawn(rules: &str) -> Vec<String> {
    markdown(rules)
        .lines()
        .filter(|line| line.starts_with("**"))
        .filter(|line| line.contains("**: "))
        .map(|line| line.replace("**", ""))
        .collect()
}

/// The ranks of the diagram under `heading`, without spaces.
fn diagram(text: &str, heading: &str) -> Vec<String> {
    let board = text.split_once(heading).expect(heading).1.split("\n\n").nth(1).unwrap();
    board.lines().map(|rank| rank.replace(' ', "")).collect()
}

#[test]
fn only_kinds_that_do_not_move_as_in_chess_are_drawn() {
    assert_eq!(drawn("crazyhouse"), [""; 0]);
    assert_eq!(drawn("capablanca"), ["archbishop (A): on an empty board", "chancellor (C): on an empty board"]);
    assert_eq!(drawn("chess+black.pieces.knight=NN"), ["Black's knight (N): on an empty board"]);
    assert_eq!(drawn("grasshopper"), ["grasshopper (G): hopping over other pieces"]);
}

#[test]
fn moves_are_told_from_captures_and_a_hole_ends_a_slide() {
    let text = markdown(r#"gardner+pieces.queen=mRcF+pieces.knight=fhN+board.holes=["a3"]"#);
    assert_eq!(diagram(&text, "**queen (Q)**"), ["..○..", "..○..", "*◆○◆.", "○○Q○○", ".◆○◆."]);
}

#[test]
fn a_hopper_is_shown_with_pieces_to_hop_over() {
    let text = markdown("gardner+pieces.queen=gQ+pieces.rook=mRcpR");
    assert_eq!(diagram(&text, "**queen (Q)**: hopping"), ["●.●.●", ".■■■.", "●■Q■●", ".■■■.", "●.●.●"]);
    assert_eq!(diagram(&text, "**rook (R)**: on an empty"), ["..○..", "..○..", "○○R○○", "..○..", "..○.."]);
    assert_eq!(diagram(&text, "**rook (R)**: hopping"), ["..◆..", "..■..", "◆■R■◆", "..■..", "..◆.."]);
}

#[test]
fn a_hopper_is_shown_where_it_has_no_hole_to_hop_over() {
    let rules = r#"gardner+pieces.queen=gR+board.holes=["b3"]"#;
    assert_eq!(drawn(rules), ["queen (Q): hopping over other pieces"]);
    assert!(markdown(rules).contains("`*` a hole"));
}

#[test]
fn a_lame_leaper_is_shown_with_a_piece_that_bars_it() {
    let text = markdown("gardner+pieces.knight=nN");
    assert_eq!(diagram(&text, "**knight (N)**: with a piece"), [".×.×.", "●.■.●", "..N..", "●...●", ".●.●."]);
    assert!(text.contains("`×` that piece keeps it from going here") && !text.contains("it only captures"));
}

#[test]
fn a_kind_with_a_zone_is_shown_inside_it() {
    let advisor = diagram(&markdown("xiangqi"), "**advisor (A)**");
    assert_eq!(advisor[6..], ["---------", "---●.●---", "---.A.---", "---●.●---"]);
}

#[test]
fn a_first_move_has_a_diagram_of_its_own_from_a_start_square() {
    let text = markdown(r#"gardner+kinds.guard={letter="G",moves="WimfnD"}+start="k4/5/5/5/1G2K w - - 0 1""#);
    assert_eq!(diagram(&text, "**guard (G)**: on an empty"), [".....", "..●..", ".●G●.", "..●..", "....."]);
    assert_eq!(diagram(&text, "first moves, on an empty"), [".....", ".....", ".○...", ".....", ".G..."]);
    assert_eq!(diagram(&text, "first moves, with a piece"), [".....", ".....", ".×...", ".■...", ".G..."]);

    let text = markdown("gardner+black.pieces.king=KimN");
    assert_eq!(diagram(&text, "king (K)**: its extra"), ["....k", "..○..", "...○.", ".....", "....."]);
}

#[test]
fn a_double_step_and_a_move_that_a_sentence_gives_are_drawn_from_a_square_that_has_them() {
    assert_eq!(drawn("chess"), [""; 0]);
    let pawn = diagram(&markdown("berolina"), "**pawn (P)**: with the further");
    assert_eq!(pawn[4..7], [".○...○..", "..○◆○...", "...P...."]);
    assert_eq!(drawn("torpedo"), ["pawn (P): with the further moves that it has on d4"]);

    let soldier = diagram(&markdown("xiangqi"), "**soldier (P)**: with the further");
    assert_eq!(soldier[3..5], ["....●....", "...●P●..."]);
    let given = r#"white.rule.hop="my rooks can move quietly as N""#;
    assert_eq!(drawn(given), ["White's rook (R): with the further moves that it has on d4"]);
}

#[test]
fn a_king_that_castles_is_said_to() {
    assert_eq!(drawn("pieces.king=KD"), ["king (K): on an empty board; castling is not drawn"]);
    assert_eq!(drawn("pieces.king=KD+castling.allowed=false"), ["king (K): on an empty board"]);
}

#[test]
fn equal_diagrams_are_drawn_once() {
    let mut bench = Bench::default();
    for rules in ["capablanca", "capablanca+rebirth", "capablanca+kinds.archbishop.moves=BW"] {
        bench.add(sample(rules), []);
    }
    let text = bench.markdown();
    assert_eq!(text.matches("**archbishop (A)**").count(), 2);
    assert_eq!(text.matches("The diagrams of moves are those of capablanca.").count(), 1);
}
