//! What a kind of piece is called, and how it is written.

use std::fmt;

use arrayvec::ArrayString;
use cozy_chess::{Color, Piece};

use crate::spelling::piece_name;

/// The name of a kind. Those of chess sort first, from the pawn to the king.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct KindName {
    /// The place among the kinds of chess, or else their number.
    place: u8,
    text: ArrayString<{ Self::LONGEST }>,
}

impl KindName {
    pub(crate) const LONGEST: usize = 24;

    /// `None` unless the text is letters from a to z, and not too many.
    pub fn new(text: &str) -> Option<Self> {
        let is_word = !text.is_empty() && text.bytes().all(|letter| letter.is_ascii_lowercase());
        let place = Piece::ALL.iter().position(|&piece| piece_name(piece) == text).unwrap_or(Piece::NUM) as u8;
        Some(Self { place, text: ArrayString::from(text).ok().filter(|_| is_word)? })
    }

    /// The kinds of chess, from the pawn to the king.
    pub fn of_chess() -> [Self; Piece::NUM] {
        Piece::ALL.map(Self::from)
    }

    /// The kind of chess with this name.
    pub fn in_chess(self) -> Option<Piece> {
        Piece::try_index(self.place.into())
    }

    /// The name as text.
    pub fn as_str(&self) -> &str {
        &self.text
    }
}

impl From<Piece> for KindName {
    fn from(piece: Piece) -> Self {
        Self { place: piece as u8, text: ArrayString::from(piece_name(piece)).expect("the names are short") }
    }
}

impl fmt::Display for KindName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl fmt::Debug for KindName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

/// How a kind is written: `B`, or `+B` for what that kind promotes to. It prints as White's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Letter {
    /// Whether it has the `+`.
    pub has_plus: bool,
    /// From A to Z.
    pub capital: char,
}

impl Letter {
    /// Reads one in either letter case.
    pub fn parse(text: &str) -> Option<Self> {
        let letter = text.strip_prefix('+').unwrap_or(text).parse().ok().filter(char::is_ascii_alphabetic)?;
        Some(Self { has_plus: text.starts_with('+'), ..Self::plain(letter) })
    }

    /// Without a `+`.
    pub fn plain(letter: char) -> Self {
        Self { has_plus: false, capital: letter.to_ascii_uppercase() }
    }

    /// A capital for White, and a small letter for Black.
    pub fn of(self, color: Color) -> String {
        let text = self.to_string();
        if color == Color::White { text } else { text.to_lowercase() }
    }
}

impl fmt::Display for Letter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.has_plus { "+" } else { "" }, self.capital)
    }
}
