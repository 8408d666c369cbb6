//! The parts that all examples have: the position, the move, and a command that shows them.

use rulesmith_rules::general::{BitBoard, KindName, Piece, Square};
use rulesmith_rules::{Color, Example, Explained, GameResult, Move, Position, Reason, RuleSet, Rules};

use crate::case::after;

/// An example of a legal move or of a position, with a command that lists the position's moves.
pub(crate) fn at(position: &Position<'_>, mv: Option<Move>) -> Example {
    let set = position.rules().set();
    let mut example = Example::default();
    example.rules.clone_from(&set.name);
    example.fen = position.fen();
    example.new_letters = position.rules().general().new_letters();
    example.uci = mv.map(|mv| position.uci(mv));
    example.san = mv.map(|mv| position.san(mv));
    example.fen_after = mv.map(|mv| after(position, mv).fen());
    example.command = Some(command(set, &example.fen, &[]));
    example
}

/// Has the example show the squares and the attacks of a refusal.
pub(crate) fn give_reason(example: &mut Example, refusal: &Explained) {
    example.squares.clone_from(&refusal.squares);
    example.attacks.clone_from(&refusal.attacks);
    example.reason_is_after_move = refusal.is_after_move;
}

/// The shell command that shows the position after `line`. It needs no file, so it works for whoever is sent it.
pub(crate) fn command(set: &RuleSet, fen: &str, line: &[String]) -> String {
    let option = (!line.is_empty()).then_some("--play");
    moves_command(set, fen, option.into_iter().chain(line.iter().map(String::as_str)))
}

/// Likewise the one that says why a move is not legal.
pub(crate) fn command_for_why(set: &RuleSet, fen: &str, uci: &str) -> String {
    moves_command(set, fen, ["--why", uci])
}

fn moves_command<'a>(set: &RuleSet, fen: &str, options: impl IntoIterator<Item = &'a str>) -> String {
    let is_named_in_full = RuleSet::from_line(&set.name).is_ok_and(|named| named.same_rules(set));
    let rules = if is_named_in_full { set.name.clone() } else { set.to_line() };
    let mut words = vec!["rulesmith", "moves", &rules, "--fen", fen];
    for option in options {
        words.push(option);
    }
    shlex::try_join(words).expect("names and notation hold no null character")
}

/// Such as "the rook on e1".
pub(crate) fn piece_on(rules: &Rules, piece: Piece, square: Square) -> String {
    format!("the {} on {square}", rules.general().name(piece))
}

/// Such as "the rook on e1 and the knight on f6".
pub(crate) fn pieces_on(position: &Position<'_>, squares: BitBoard) -> String {
    let pieces = squares.into_iter().filter_map(|square| position.general().piece_on(square));
    list(pieces.map(|placed| piece_on(position.rules(), placed.piece, placed.square)), "and")
}

/// Such as "a rook" or "an archbishop".
pub(crate) fn one(kind: KindName) -> String {
    format!("{} {kind}", article(kind.as_str()))
}

/// What a game is won or drawn by.
pub(crate) fn reason_name(position: &Position<'_>, reason: Reason) -> String {
    match reason {
        Reason::Sentence => format!("the sentence `{}`", position.reason_name(reason)),
        Reason::KingLost => "the loss of a king".into(),
        Reason::Checks => "the count of checks".into(),
        Reason::Equalled => "a sudden win for both sides".into(),
        Reason::BareKing => "a bare king".into(),
        _ => reason.name().replace('-', " "),
    }
}

/// Such as "a win for White".
pub(crate) fn result_name(result: GameResult) -> String {
    match result.winner() {
        Some(color) if result == GameResult::win_for(color) => format!("a win for {}", color_name(color)),
        Some(color) => format!("three quarters of a point for {}", color_name(color)),
        None => "a draw".into(),
    }
}

/// "a" or "an", for the words that tags and kinds are named by.
pub(crate) fn article(word: &str) -> &'static str {
    if word.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" }
}

pub(crate) fn color_name(color: Color) -> &'static str {
    ["White", "Black"][color as usize]
}

/// `a`, `a and b`, or `a, b and c`, with any word for `and`.
pub(crate) fn list(items: impl IntoIterator<Item = impl Into<String>>, and: &str) -> String {
    let items: Vec<String> = items.into_iter().map(Into::into).collect();
    match items.split_last() {
        Some((last, others @ [_, ..])) => format!("{} {and} {last}", others.join(", ")),
        _ => items.concat(),
    }
}
