//! Sentences in everyday English.

use super::{file, set};

fn prose(rules: &str) -> String {
    set(rules).explain_in_prose().rules.pop().unwrap().split_once("`: ").unwrap().1.into()
}

#[test]
fn each_sort_of_clause_is_told_to_the_side_that_has_it() {
    for (sentence, told) in [
        (
            "my king can move as Q unless I am in check",
            "Your king can also move and capture like a queen, if you are not in check.",
        ),
        (
            "my pieces except kings/pawns seen by my knight cannot capture rooks",
            "Your pieces other than a king or pawn and in sight of one of your knights cannot capture a rook.",
        ),
        ("forbid any move by zone", "You may not move a piece that is under the “zone” mark."),
        (
            "forbid any move if there is no victim and I can play en passant",
            "You may not make a move if the move is no capture and you can capture en passant.",
        ),
        (
            "after a capture if the mover is not a king: remove the mover/(pieces next to the target except pawns)",
            "After you capture a piece, if the moving piece was not a king, remove the moving piece and all pieces next to \
             the square moved to, other than a pawn.",
        ),
        (
            "instead of moving if my fuel > 0: may choose spot in empty squares on N from my king: move my king to spot",
            "Instead of moving, if your “fuel” counter is more than 0, you may choose an empty square a knight's move from \
             your king (call it “spot”). Then move your king to “spot”.",
        ),
        ("after a promotion: may move again", "After you promote a piece, you may move again."),
        (
            "lose if not (I have a rook or count(enemy pawns) < 3)",
            "You lose if you have no rook and the number of enemy pawns is at least 3.",
        ),
    ] {
        assert_eq!(prose(&file(sentence)), told);
    }
}

#[test]
fn squares_and_ranks_are_named_for_both_colours() {
    assert_eq!(prose(&file("win if my king is on their e2")), "You win if your king is on e7 (for Black, e2).");
    assert_eq!(prose(&file("win if my king is on d4/d5")), "You win if your king is on d4 or d5.");
    assert_eq!(prose("gardner+rule.a='win if my king is on b4'"), "You win if your king is on b4 (for Black, b2).");
    assert_eq!(
        prose(&file("draw if I have a pawn on their rank 2")),
        "The game is drawn if you have a pawn on your opponent's second rank."
    );
}

#[test]
fn a_for_each_is_told_of_a_kind_that_the_sentence_does_not_otherwise_name() {
    assert_eq!(
        prose(&file("for each kind in pawn/rook/queen: my kind next to enemy pawns cannot move")),
        "Your rooks next to an enemy pawn cannot move or capture. The same holds with a pawn or queen in the place of the rook."
    );
}
