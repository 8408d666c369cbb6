//! The marks and counters of a position, read from the fields at the end of its FEN.

use rulesmith_rules::Color;
use rulesmith_rules::general::{BitBoard, Square};

/// One side's squares of a mark, or the squares of a shared one.
#[derive(Clone, PartialEq)]
pub(super) struct Marked {
    pub name: String,
    pub owner: Option<Color>,
    pub squares: BitBoard,
}

impl Marked {
    /// In the order of the FEN, with those that have no square.
    pub fn all_in(fen: &str) -> Vec<Self> {
        let mut all = Vec::new();
        for (name, value) in fields(fen).filter(|&(name, _)| name != "unmoved") {
            let sets = match value.split_once('/') {
                Some((white, black)) => vec![(Some(Color::White), white), (Some(Color::Black), black)],
                None => vec![(None, value)],
            };
            all.extend(
                sets.into_iter()
                    .filter_map(|(owner, text)| Some(Self { name: name.into(), owner, squares: squares(text)? })),
            );
        }
        all
    }

    /// The class that gives it its colour.
    pub fn class(&self) -> &'static str {
        self.owner.map_or("token", |owner| ["token white", "token black"][owner as usize])
    }
}

/// Such as `clock 3/0, step 2`.
pub(super) fn numbers(fen: &str) -> String {
    let numbers = fields(fen).filter(|(_, value)| value.starts_with(|c: char| c.is_ascii_digit()));
    Vec::from_iter(numbers.map(|(name, value)| format!("{name} {value}"))).join(", ")
}

fn fields(fen: &str) -> impl Iterator<Item = (&str, &str)> {
    fen.split_whitespace().filter_map(|field| field.split_once('=')).filter(|(name, _)| !name.is_empty())
}

fn squares(text: &str) -> Option<BitBoard> {
    if text == "-" {
        Some(BitBoard::EMPTY)
    } else {
        text.split(',').map(|square| square.parse::<Square>().ok()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_and_numbers_are_told_apart() {
        let fen = "8/8/8/8/8/8/8/K6k w - - 0 1 =b clock=3/0 duck=e4 step=2 unmoved=a1 visited=a1,a2/-";
        let marks =
            Vec::from_iter(Marked::all_in(fen).into_iter().map(|mark| (mark.name, mark.owner, mark.squares.len())));
        let visited = |color, squares| ("visited".to_owned(), Some(color), squares);
        assert_eq!(marks, [("duck".to_owned(), None, 1), visited(Color::White, 2), visited(Color::Black, 0)]);
        assert_eq!(numbers(fen), "clock 3/0, step 2");
    }
}
