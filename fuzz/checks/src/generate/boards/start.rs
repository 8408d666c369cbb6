//! A start for a random board: two like armies, or else the kings alone.

use arbitrary::Unstructured;
use rulesmith_rules::general::{BitBoard, Diagram, Figure, File, Rank, Square};
use rulesmith_rules::{Color, RuleSet};

use super::Lines;
use super::kinds::Kinds;
use crate::generate::Dice;
use crate::generate::vocabulary::Vocabulary;

/// The lines with a start that they accept, and their rule set. Panics if anything but the start is refused.
pub(super) fn valid(
    u: &mut Unstructured<'_>,
    words: &Vocabulary,
    kinds: &Kinds,
    lines: &Lines,
) -> Option<(Lines, RuleSet)> {
    [true, false].into_iter().find_map(|has_armies| {
        let mut lines = lines.clone();
        lines.add("start", &format!("{:?}", fen(u, words, kinds, &lines, has_armies)));
        match RuleSet::from_toml(&lines.text()) {
            Ok(set) => Some((lines, set)),
            Err(error) if error.to_string().starts_with("`start` is") => None,
            Err(error) => panic!("a valid file is refused: {error}\n{}", lines.text()),
        }
    })
}

fn fen(u: &mut Unstructured<'_>, words: &Vocabulary, kinds: &Kinds, lines: &Lines, has_armies: bool) -> String {
    let (grid, mut officers) = (words.grid, kinds.names());
    officers.retain(|name| *name != "pawn" && !kinds.kings.contains(name));
    let (files, king_file) = (grid.files(), u.pick(grid.files()));
    let rook = kinds.letter("rook").filter(|_| has_armies && !u.one_in(4));
    let is_corner = |file: File| file != king_file && (file == File::A || file as usize + 1 == files.len());
    let mut army = Vec::new();
    for &file in files.iter().filter(|_| has_armies) {
        let officer = u.pick_any(&officers).and_then(|name| kinds.letter(name));
        army.extend(
            rook.filter(|_| is_corner(file))
                .or(officer)
                .filter(|_| file != king_file)
                .map(|letter| (Square::new(file, Rank::First), letter)),
        );
        army.extend(
            kinds
                .letter("pawn")
                .filter(|_| grid.size.ranks >= 4)
                .map(|letter| (Square::new(file, Rank::Second), letter)),
        );
    }
    let held = u
        .pick_any(&officers)
        .and_then(|name| kinds.letter(name))
        .filter(|letter| words.has_hands && !letter.has_plus && u.one_in(2));

    let (mut diagram, mut rights) = (Diagram { size: grid.size, ..Diagram::default() }, String::new());
    let holes = holes(lines, grid.squares);
    for (color, prefix) in Color::ALL.into_iter().zip(["white.", "black."]) {
        let has =
            |key: &str, value| [key, &format!("{prefix}{key}")].into_iter().any(|key| lines.value(key) == Some(value));
        let king = kinds.letter(kinds.kings[color as usize]).filter(|_| !has("king.role", r#""absent""#));
        let pieces = army.iter().copied().chain(king.map(|letter| (Square::new(king_file, Rank::First), letter)));
        let placed = pieces.map(|(square, letter)| (grid.size.relative(square, color), Figure::new(color, letter)));
        diagram.figures.extend(placed.filter(|(square, _)| !holes.has(*square)));
        diagram.hands.get_or_insert_default().extend(held.map(|letter| Figure::new(color, letter)));

        let wings = [('K', files[files.len() - 1]), ('Q', File::A)]
            .into_iter()
            .filter(|&(_, file)| rook.is_some() && is_corner(file));
        let gates =
            files.iter().filter(|&&file| has("hand.gating", "true") && file != File::K).map(|&file| char::from(file));
        let letters = String::from_iter(wings.map(|(letter, _)| letter).chain(gates));
        rights += &if color == Color::White { letters.to_uppercase() } else { letters.to_lowercase() };
    }
    diagram.hands.take_if(|hands| hands.is_empty());
    // On the board of chess, castling needs the king on its own file.
    if rights.is_empty() || king_file != File::E && files.len() == 8 && !words.has_gates {
        rights = "-".into();
    }
    format!("{diagram} w {rights} - 0 1")
}

fn holes(lines: &Lines, squares: BitBoard) -> BitBoard {
    let listed = lines.value("board.holes").unwrap_or_default();
    squares.into_iter().filter(|square| listed.contains(&format!("\"{square}\""))).collect()
}
