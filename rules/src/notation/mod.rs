//! Positions and moves as text.

mod counts;
mod fairy;
mod fen;
mod fields;
mod rights;
mod san;
mod uci;
mod why;

use self::layout::bitboards::Move;
use self::layout::play::{Position, Scope};
use self::layout::{File, Rank, Square, WIDE};
use super::layout;
use crate::spec::MoveError;
use crate::spelling::{excerpt, list, nearest};

/// The most moves that a message lists.
const LISTED: usize = 12;

impl Position<'_> {
    /// Reads a legal move in UCI notation or in SAN.
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        self.find_uci(text).map_or_else(|| self.parse_san(text), Ok)
    }

    /// The error for text that names no legal move.
    fn no_such_move(&self, text: &str) -> MoveError {
        const COMPARED: usize = 500;
        let mut moves = Vec::new();
        self.each_stem(Scope::All, |mv| moves.extend((moves.len() < COMPARED).then_some(mv)));
        let san: Vec<String> = moves.iter().map(|&mv| self.san(mv)).collect();
        let help = match nearest(text, san.iter().cloned().chain(moves.iter().map(|&mv| self.uci(mv)))) {
            Some(near) => format!("did you mean `{near}`?"),
            None if moves.is_empty() => "the game is over".into(),
            None if self.count_moves() as usize == moves.len() && moves.len() <= LISTED => {
                format!("the choice is {}", list(&san, "or"))
            }
            None => format!("a move is written like `{}` or `{}`", san[0], self.uci(moves[0])),
        };
        let reason = self.refusal_of(text).map(|refusal| format!(": {}", refusal.because)).unwrap_or_default();
        MoveError(format!("`{}` is not a legal move in {}{reason}; {help}", excerpt(text), self.fen()))
    }
}

/// The rest of a move's text, from which parts are taken off the front.
struct Cursor<'a>(&'a str);

impl Cursor<'_> {
    fn take<T>(&mut self, read: impl Fn(char) -> Option<T>) -> Option<T> {
        let first = self.0.chars().next()?;
        read(first).inspect(|_| self.0 = &self.0[first.len_utf8()..])
    }

    fn eat(&mut self, text: &str) -> bool {
        self.0.strip_prefix(text).map(|rest| self.0 = rest).is_some()
    }

    /// All the rest, if it is nothing but squares.
    fn squares(mut self) -> Option<Vec<Square>> {
        let squares = std::iter::from_fn(|| self.square()).collect();
        self.0.is_empty().then_some(squares)
    }

    fn file(&mut self) -> Option<File> {
        self.take(|letter| File::try_from(letter).ok())
    }

    fn rank(&mut self) -> Option<Rank> {
        if WIDE && self.eat("10") {
            return Rank::try_index(9);
        }
        self.take(|digit| Rank::try_index(digit.to_digit(10)?.checked_sub(1)? as usize))
    }

    fn square(&mut self) -> Option<Square> {
        let mut rest = Cursor(self.0);
        let square = Square::new(rest.file()?, rest.rank()?);
        self.0 = rest.0;
        Some(square)
    }
}
