//! One board, as `templates/board/board.js` takes it.

use std::collections::BTreeMap;

use rulesmith_rules::general::{Diagram, File, KindName, Letter, Rank, Size, Square};
use rulesmith_rules::{Color, Position};
use serde::Serialize;

use crate::movement::MoveDiagram;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct View {
    /// The first field of a FEN, and those of its marks.
    pub fen: String,
    /// By letter, the kinds whose letters mean something else in chess, or nothing there.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub kinds: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub signs: BTreeMap<&'static str, Vec<String>>,
    /// An end is a square, or a piece in hand such as `@N`.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub arrows: BTreeMap<&'static str, Vec<[String; 2]>>,
    /// By square, the pieces that a rule has just removed.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub gone: BTreeMap<String, String>,
}

impl View {
    /// No rules are needed, so a position that breaks them can be shown too. What cannot be read is an empty board.
    pub fn of_fen(fen: &str) -> Self {
        let placement = Diagram::of_fen(fen).unwrap_or_default().to_string();
        let marks = named_fields(fen).filter(|(_, value)| !is_number(value));
        let fen = marks.fold(placement, |fen, (name, value)| format!("{fen} {name}={value}"));
        Self { fen, ..Self::default() }
    }

    /// Its gates are shown as a mark.
    pub fn of(position: &Position<'_>) -> Self {
        let mut view = Self::of_fen(&position.fen());
        if position.rules().set().sides.iter().any(|side| side.hand.gating) {
            let gates = position.general().setup().gates.iter().map(|square| square.to_string());
            view.fen += &format!(" gate={}", Vec::from_iter(gates).join(","));
        }
        view
    }

    pub fn of_moves(diagram: &MoveDiagram) -> Self {
        let figures = vec![(diagram.origin, diagram.figure)];
        let placement = Diagram { size: diagram.size, figures, holes: diagram.holes, hands: None };
        let mut view = Self::of_fen(&placement.to_string()).naming(&[(diagram.figure.letter, diagram.name)]);
        diagram.signs.iter().for_each(|&(sign, square)| view.sign(sign.name(), square));
        view
    }

    pub fn naming(self, letters: &[(Letter, KindName)]) -> Self {
        Self { kinds: letters.iter().map(|(letter, name)| (letter.to_string(), name.to_string())).collect(), ..self }
    }

    pub fn sign(&mut self, sign: &'static str, square: Square) {
        self.signs.entry(sign).or_default().push(square.to_string());
    }

    pub fn arrow(&mut self, sort: &'static str, from: impl ToString, to: Square) {
        self.arrows.entry(sort).or_default().push([from.to_string(), to.to_string()]);
    }

    pub fn size(&self) -> Size {
        Diagram::of_fen(&self.fen).unwrap_or_default().size
    }

    /// What the letters on tiles stand for, such as `A archbishop, C chancellor`. May be empty.
    pub fn legend(&self) -> String {
        let is_tile = |name: &str| KindName::new(name).is_some_and(|name| name.in_chess().is_none());
        let tiles = self.kinds.iter().filter(|(_, name)| is_tile(name));
        Vec::from_iter(tiles.map(|(letter, name)| format!("{letter}\u{a0}{name}"))).join(", ")
    }

    /// The board in lines of text, with White's pieces in capitals, and below it any hands and marks.
    pub fn text(&self) -> Vec<String> {
        let board = Diagram::of_fen(&self.fen).unwrap_or_default();
        let (files, ranks) = (&File::ALL[..board.size.files.into()], &Rank::ALL[..board.size.ranks.into()]);
        let width = 1 + board.figures.iter().map(|(_, figure)| figure.to_string().len()).max().unwrap_or(1);
        let line = |start: String, cell: &dyn Fn(File) -> String| {
            files.iter().fold(format!("{start:>2} "), |line, &file| format!("{line}{:>width$}", cell(file)))
        };
        let cell = |square| match board.figure_on(square) {
            Some(figure) => figure.to_string(),
            None => if board.holes.has(square) { "*" } else { "." }.into(),
        };
        let mut lines = Vec::from_iter(
            ranks.iter().rev().map(|&rank| line(rank.to_string(), &|file| cell(Square::new(file, rank)))),
        );
        lines.push(line(String::new(), &|file| file.to_string()));
        for color in Color::ALL {
            let own = board.hands.iter().flatten().filter(|figure| figure.color == color);
            let held = String::from_iter(own.map(ToString::to_string));
            lines.extend((!held.is_empty()).then(|| format!("{} holds {held}", super::color_name(color))));
        }
        let marks = named_fields(&self.fen).filter(|(_, squares)| squares.contains(char::is_alphabetic));
        lines.extend(marks.map(|(name, squares)| format!("{name}: {squares}")));
        lines
    }
}

/// The marks and the counters at the end of a FEN, by name.
pub(super) fn named_fields(fen: &str) -> impl Iterator<Item = (&str, &str)> {
    let fields = fen.split_whitespace().skip(1).filter_map(|field| field.split_once('='));
    fields.filter(|(name, _)| !["", "unmoved", "step", "again", "ended"].contains(name))
}

pub(super) fn is_number(value: &str) -> bool {
    value.starts_with(|letter: char| letter.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_view_keeps_the_pieces_and_the_marks_of_a_fen() {
        let view = View::of_fen("k2/1*1/K1N~[Pp] w - - 0 1 =b clock=3/0 duck=c2 step=2 unmoved=a1");
        assert_eq!(view.fen, "k2/1*1/K1N~[Pp] duck=c2");
        let board = [" 3   k  .  .", " 2   .  *  .", " 1   K  . N~", "     a  b  c"];
        assert_eq!(view.text(), [&board[..], &["White holds P", "Black holds p", "duck: c2"]].concat());
    }

    #[test]
    fn what_cannot_be_read_is_an_empty_board() {
        assert_eq!(View::of_fen("k<9999Q/\"K/////////Q").fen, "8/8/8/8/8/8/8/8");
    }
}
