//! The first field of a FEN: the pieces as letters, on the board and in hand.

use std::fmt;

use cozy_chess::Color;

use super::grid::{BitBoard, File, Rank, Square};
use super::{Letter, Size};
use crate::spelling::{color_name, excerpt};

/// What the first field of a FEN shows, which takes no rules to read. It prints as that field.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Diagram {
    /// The board's.
    pub size: Size,
    /// The pieces on the board.
    pub figures: Vec<(Square, Figure)>,
    /// The squares that are written `*`.
    pub holes: BitBoard,
    /// The pieces in hand, if the field has brackets for them.
    pub hands: Option<Vec<Figure>>,
}

/// A piece as it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Figure {
    /// Its owner.
    pub color: Color,
    /// Its kind's.
    pub letter: Letter,
    /// Whether it has a `~`, since it came from a promotion and goes to the hand as a pawn.
    pub is_promoted: bool,
}

impl Diagram {
    /// That of a FEN as rulesmith writes it. `None` if the text is no such FEN.
    pub fn of_fen(fen: &str) -> Option<Self> {
        let field = fen.split_whitespace().next()?;
        let board = field.split('[').next()?;
        let ranks = u8::try_from(board.split('/').count()).ok().filter(|&ranks| ranks <= Size::LARGEST.ranks)?;
        let first_rank = read_rank(board.split('/').next()?, Size::LARGEST.files).ok()?;
        let files = u8::try_from(first_rank.len()).ok().filter(|files| (1..=Size::LARGEST.files).contains(files))?;
        Self::read(field, Size { files, ranks }).ok()
    }

    /// Reads the field for a board of this size. The hands may also be written as one more rank, as Lichess does.
    pub(crate) fn read(field: &str, size: Size) -> Result<Self, String> {
        let bracketed = field.strip_suffix(']').and_then(|open| open.split_once('['));
        let mut rows: Vec<&str> = bracketed.map_or(field, |(board, _)| board).split('/').collect();
        let has_spare_rank = bracketed.is_none() && rows.len() == usize::from(size.ranks) + 1;
        let spare = rows.pop_if(|last| has_spare_rank && last.chars().all(|letter| letter.is_ascii_alphabetic()));
        if rows.len() != usize::from(size.ranks) {
            return Err(format!("a FEN has {} ranks divided by `/`, and this has {}", size.ranks, rows.len()));
        }
        let hands = bracketed.map(|(_, hands)| hands).or(spare).map(read_hands).transpose()?;
        let mut diagram = Self { size, hands, ..Self::default() };
        for (row, rank) in rows.into_iter().rev().zip(Rank::ALL) {
            let cells = read_rank(row, size.files).map_err(|symbol| {
                let symbol = excerpt(&symbol.to_string());
                format!("rank {rank} has `{symbol}`, which is neither a piece nor a number from 1 to {}", size.files)
            })?;
            if cells.len() != usize::from(size.files) {
                return Err(format!(
                    "rank {rank} (`{}`) has {} squares, and needs {}",
                    excerpt(row),
                    cells.len(),
                    size.files
                ));
            }
            for (cell, file) in cells.into_iter().zip(File::ALL) {
                match cell {
                    Cell::Empty => {}
                    Cell::Hole => diagram.holes |= Square::new(file, rank).bitboard(),
                    Cell::Piece(figure) => diagram.figures.push((Square::new(file, rank), figure)),
                }
            }
        }
        Ok(diagram)
    }

    /// The board in lines of text, as `viewer` sees it, and below it the hands.
    pub(crate) fn drawn(&self, viewer: Color) -> String {
        let (mut files, mut ranks) =
            (File::ALL[..self.size.files.into()].to_vec(), Rank::ALL[..self.size.ranks.into()].to_vec());
        if viewer == Color::White {
            ranks.reverse();
        } else {
            files.reverse();
        }
        let has_signs = self.figures.iter().any(|(_, figure)| figure.letter.has_plus || figure.is_promoted);
        let (margin, width) = (self.size.ranks.to_string().len(), 1 + usize::from(has_signs));
        let line = |start: String, cell: &dyn Fn(File) -> String| {
            files.iter().fold(format!("{start:>margin$} "), |line, &file| format!("{line} {:>width$}", cell(file)))
        };
        let cell = |square| {
            self.figure_on(square)
                .map_or(if self.holes.has(square) { "*" } else { "." }.into(), |figure| figure.to_string())
        };
        let mut lines =
            Vec::from_iter(ranks.iter().map(|&rank| line(rank.to_string(), &|file| cell(Square::new(file, rank)))));
        lines.push(line(String::new(), &|file| file.to_string()));
        for (hands, color) in self.hands.iter().flat_map(|hands| Color::ALL.map(|color| (hands, color))) {
            let held = Vec::from_iter(hands.iter().filter(|figure| figure.color == color).map(Figure::to_string));
            lines.push(format!(
                "{} holds {}",
                color_name(color),
                if held.is_empty() { "nothing".into() } else { held.join(" ") }
            ));
        }
        lines.join("\n")
    }

    /// The piece on a square.
    pub fn figure_on(&self, square: Square) -> Option<Figure> {
        self.figures.iter().find(|(own, _)| *own == square).map(|&(_, figure)| figure)
    }
}

#[derive(Clone, Copy)]
enum Cell {
    Empty,
    Hole,
    Piece(Figure),
}

/// An error is the symbol that cannot be read.
fn read_rank(row: &str, files: u8) -> Result<Vec<Cell>, char> {
    let (mut cells, mut symbols) = (Vec::new(), row.chars().peekable());
    while let Some(symbol) = symbols.next() {
        if let Some(digit) = symbol.to_digit(10).filter(|digit| (1..=files.into()).contains(digit)) {
            let second = symbols.next_if(|next| digit == 1 && files >= 10 && ('0'..='2').contains(next));
            let gap = second.and_then(|second| second.to_digit(10)).map_or(digit, |second| 10 + second);
            cells.extend(std::iter::repeat_n(Cell::Empty, gap as usize));
        } else if symbol == '*' {
            cells.push(Cell::Hole);
        } else {
            let written = if symbol == '+' { symbols.next() } else { Some(symbol) };
            let mut figure = written.and_then(Figure::of).ok_or(symbol)?;
            (figure.letter.has_plus, figure.is_promoted) = (symbol == '+', symbols.next_if_eq(&'~').is_some());
            cells.push(Cell::Piece(figure));
        }
    }
    Ok(cells)
}

fn read_hands(text: &str) -> Result<Vec<Figure>, String> {
    let unknown = |symbol: char| format!("the hands have `{}`, which is no piece", excerpt(&symbol.to_string()));
    text.chars().filter(|_| text != "-").map(|symbol| Figure::of(symbol).ok_or_else(|| unknown(symbol))).collect()
}

impl Figure {
    fn of(letter: char) -> Option<Self> {
        letter.is_ascii_alphabetic().then(|| Self::new(color_of(letter), Letter::plain(letter)))
    }

    /// One without a `~`.
    pub fn new(color: Color, letter: Letter) -> Self {
        Self { color, letter, is_promoted: false }
    }
}

/// White for a capital.
pub(crate) fn color_of(letter: char) -> Color {
    if letter.is_ascii_uppercase() { Color::White } else { Color::Black }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Letter { has_plus, capital } = self.letter;
        let letter = if self.color == Color::White { capital } else { capital.to_ascii_lowercase() };
        write!(f, "{}{letter}{}", if has_plus { "+" } else { "" }, if self.is_promoted { "~" } else { "" })
    }
}

impl fmt::Display for Diagram {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut figures = [None; Square::NUM];
        self.figures.iter().for_each(|&(square, figure)| figures[square as usize] = Some(figure));
        for &rank in Rank::ALL[..self.size.ranks.into()].iter().rev() {
            let mut gap = 0;
            for &file in &File::ALL[..self.size.files.into()] {
                let square = Square::new(file, rank);
                let is_empty = figures[square as usize].is_none() && !self.holes.has(square);
                gap += u8::from(is_empty);
                if gap > 0 && (!is_empty || file as u8 + 1 == self.size.files) {
                    write!(f, "{}", std::mem::take(&mut gap))?;
                }
                match figures[square as usize] {
                    Some(figure) => figure.fmt(f)?,
                    None => f.write_str(if is_empty { "" } else { "*" })?,
                }
            }
            f.write_str(if rank == Rank::First { "" } else { "/" })?;
        }
        let Some(hands) = &self.hands else { return Ok(()) };
        write!(f, "[{}]", String::from_iter(hands.iter().map(Figure::to_string)))
    }
}
