//! What Fairy-Stockfish makes of a section: the value of each key, once the section is laid over its parent.

mod reading;

use std::collections::HashMap;

use cozy_chess::Color;

use super::keys::{KEYS, Type};
use super::pieces::{Piece, Slot};
use super::squares;
use crate::board::Size;
use crate::board::grid::{BitBoard, File, Rank};
use crate::spec::Place;
use crate::spelling::{excerpt, list};

/// A game in Fairy-Stockfish's terms.
#[derive(Clone)]
pub(super) struct Variant {
    pub name: String,
    /// By slot.
    pieces: Vec<Piece>,
    /// By the key's name without a colour.
    values: HashMap<&'static str, [Value; Color::NUM]>,
    /// The line of the file that last set a key. The key of a piece, or of its region, is among them.
    places: HashMap<(String, Color), Place>,
    /// `None` for a built-in game.
    pub header: Option<Place>,
    pub warnings: Vec<String>,
}

#[derive(Clone, PartialEq)]
pub(super) enum Value {
    Flag(bool),
    /// Ranks and files count from 1.
    Number(u32),
    Squares(BitBoard),
    Pieces(Vec<Slot>),
    Text(String),
}

/// The table of keys decides which of these a value answers to. The others give nothing.
impl Value {
    pub fn flag(&self) -> bool {
        *self == Self::Flag(true)
    }

    pub fn number(&self) -> u32 {
        if let Self::Number(number) = self { *number } else { 0 }
    }

    pub fn squares(&self) -> BitBoard {
        if let Self::Squares(squares) = self { *squares } else { BitBoard::EMPTY }
    }

    pub fn slots(&self) -> &[Slot] {
        if let Self::Pieces(slots) = self { slots } else { &[] }
    }

    pub fn text(&self) -> &str {
        if let Self::Text(text) = self { text } else { "" }
    }
}

impl Variant {
    /// What a section without a parent starts from: chess, though no piece has a letter.
    pub fn without_pieces() -> Self {
        let usual = |slot: Slot| Piece { moves: slot.usual_moves().into(), ..Piece::default() };
        let (pieces, values, places) = (Slot::all().map(usual).collect(), HashMap::new(), HashMap::new());
        let mut chess = Self { name: String::new(), pieces, values, places, header: None, warnings: Vec::new() };
        let slots = Vec::from_iter(Slot::all().take(5).chain([Slot::KING]));
        slots.iter().zip("PNBRQK".chars()).for_each(|(slot, letter)| chess.pieces[slot.index()].letter = Some(letter));
        for &(key, sort, _, default) in KEYS {
            let (white, black) = default.split_once('|').unwrap_or((default, default));
            let values = [white, black].map(|text| chess.read(sort, text).expect("the defaults are valid").0);
            chess.values.insert(key, values);
        }
        slots.into_iter().for_each(|slot| chess.remove(slot));
        chess
    }

    pub fn value(&self, key: &str, color: Color) -> &Value {
        &self.values[key][color as usize]
    }

    pub fn piece(&self, slot: Slot) -> &Piece {
        &self.pieces[slot.index()]
    }

    /// The slot of the piece with this letter.
    pub fn slot(&self, letter: char) -> Option<Slot> {
        Slot::all().find(|&slot| self.piece(slot).letter == Some(letter.to_ascii_uppercase()))
    }

    /// The line that last set a key for a colour, unless it has its default or the value of a built-in parent.
    pub fn place(&self, key: &str, color: Color) -> Option<&Place> {
        self.places.get(&(key.into(), color))
    }

    pub fn size(&self) -> Size {
        let number = |key| self.value(key, Color::White).number() as u8;
        Size { files: number("maxFile"), ranks: number("maxRank") }
    }

    /// A type that leaves the game is no longer one that pawns promote to, even if it comes back.
    fn remove(&mut self, slot: Slot) {
        self.pieces[slot.index()].letter = None;
        for value in self.values.get_mut("promotionPieceTypes").into_iter().flatten() {
            if let Value::Pieces(results) = value {
                results.retain(|&result| result != slot);
            }
        }
    }

    /// The value that Fairy-Stockfish takes from a text, and how it misreads that, if it does. An error is what would be
    /// accepted.
    fn read(&self, sort: Type, text: &str) -> Result<(Value, Option<String>), String> {
        let first_word = text.split_whitespace().next().unwrap_or_default();
        let number = |most: usize| first_word.parse().ok().filter(|&number| (1..=most as u32).contains(&number));
        let misread = |words: &[&str], taken: &str| {
            let accepted = list(words.iter().map(|word| format!("`{word}`")), "or");
            let cause = format!("`{}` is read as `{taken}`; write {accepted}, with nothing after it", excerpt(text));
            (!words.contains(&text)).then_some(cause)
        };
        let value = match sort {
            Type::Flag => return Ok((Value::Flag(text == "true"), misread(&["true", "false"], "false"))),
            Type::Word(words) => {
                let word = if words.contains(&text) { text } else { "none" };
                return Ok((Value::Text(word.into()), misread(&[words, &["none"]].concat(), "none")));
            }
            Type::Pieces | Type::Piece => return Ok(self.read_pieces(text, sort == Type::Piece)),
            Type::Number => Value::Number(first_word.parse::<u16>().map_err(|_| "a whole number")?.into()),
            Type::Rank => Value::Number(number(Rank::NUM).ok_or("a rank from 1 to 10")?),
            Type::File => {
                let letter = first_word.parse().ok().map(|file: File| file as u32 + 1);
                Value::Number(letter.or(number(File::NUM)).ok_or("a file from a to l, or from 1 to 12")?)
            }
            Type::Squares => Value::Squares(squares::read(text).map_err(squares_help)?),
            Type::Text => Value::Text(text.into()),
        };
        Ok((value, None))
    }

    fn read_pieces(&self, text: &str, is_single: bool) -> (Value, Option<String>) {
        let slot = |letter| if letter == '*' { Some(Slot::ANY) } else { self.slot(letter) };
        let letters = || text.chars().filter(|letter| !letter.is_whitespace());
        let mut slots = Vec::from_iter(letters().map_while(slot));
        let unknown = letters().nth(slots.len()).filter(|&letter| letter != '-');
        let mut trap = unknown.map(|letter| format!("no piece has the letter `{letter}`, so the list ends before it"));
        if is_single && slots.len() > 1 {
            slots.drain(..slots.len() - 1);
            trap = Some("the key takes one piece, so only the last letter counts".into());
        }
        (Value::Pieces(slots), trap)
    }
}

fn squares_help(word: &str) -> String {
    format!("squares such as `d4`, `*8` or `a*` with spaces between them, and not `{}`", excerpt(word))
}
