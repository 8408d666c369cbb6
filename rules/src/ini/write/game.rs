//! A written section, with its positions and moves as Fairy-Stockfish has them.

use cozy_chess::Color;

use super::types::{Letters, men};
use super::{Reader, fitting_draft};
use crate::api::{Move, Position, Rules};
use crate::ini::File;
use crate::spec::{PositionError, RulesError};

/// A rule set as Fairy-Stockfish plays it. It is for the project's own programs, and may change in any release.
pub struct IniGame {
    /// The text of the section.
    pub section: String,
    /// The rules in Fairy-Stockfish's notation.
    rules: Rules,
    /// Each letter of a FEN that the section has changed, with what it has become.
    letters: Vec<(char, char)>,
}

impl IniGame {
    pub(crate) fn new(rules: Rules, name: &str, read: Reader<'_>) -> Result<Self, RulesError> {
        let set = &rules.set().clone();
        let refuse = |rule: String| {
            RulesError::new(format!(
                "`{}` cannot be written as a section: Fairy-Stockfish's keys cannot state {rule}",
                set.name
            ))
        };
        let is_name =
            !name.is_empty() && !name.contains(|letter: char| letter.is_whitespace() || "[]:+".contains(letter));
        if !is_name || File::built_in().names().any(|(taken, _)| taken == name) {
            return Err(RulesError::new(format!(
                "`{name}` cannot name a section: that needs one word, which no built-in game of Fairy-Stockfish has"
            )));
        }
        let letters = Letters::new(set).map_err(refuse)?;
        let pairs = Color::ALL.into_iter().flat_map(|color| men(set, color)).filter_map(|man| {
            let [old, new] =
                [man.kind.letter?, letters.of(man.color, man.kind.name)?].map(|letter| letter.of(man.color).parse());
            old.ok().zip(new.ok()).filter(|(old, new)| old != new)
        });
        let mut game = Self { section: String::new(), rules, letters: pairs.collect() };
        game.section = fitting_draft(set, &letters, &game.fen(&game.rules.start()), read).map_err(refuse)?.text(name);
        Ok(game)
    }

    /// A position of the rule set, for the methods below.
    pub fn position(&self, position: &Position<'_>) -> Result<Position<'_>, PositionError> {
        Position::from_fen(&self.rules, &position.fen())
    }

    /// Its FEN, without the fields that are ours alone.
    pub fn fen(&self, position: &Position<'_>) -> String {
        let fen = position.fen();
        let mut fields = Vec::from_iter(fen.split(' ').filter(|field| !field.contains('=')).map(String::from));
        fields[0] = fields[0].chars().map(|letter| self.letter(letter)).collect();
        // A side that counts no checks has no king to give them to.
        fields.iter_mut().skip(4).for_each(|field| *field = field.replace('-', "9"));
        fields.join(" ")
    }

    /// One of its moves.
    pub fn uci(&self, position: &Position<'_>, mv: Move) -> String {
        let (mut text, is_white) = (position.uci(mv), position.turn() == Color::White);
        let own = |letter: char| {
            self.letter(if is_white { letter.to_ascii_uppercase() } else { letter.to_ascii_lowercase() })
        };
        if text.contains('@') {
            let dropped = own(text.remove(0)).to_ascii_uppercase();
            text.insert(0, dropped);
        }
        // A letter that no digit follows is a piece's.
        let end = text.find(',').unwrap_or(text.len());
        if let Some(letter) = text[..end].chars().last().filter(char::is_ascii_alphabetic) {
            text.replace_range(end - 1..end, &own(letter).to_ascii_lowercase().to_string());
        }
        text
    }

    fn letter(&self, letter: char) -> char {
        self.letters.iter().find(|pair| pair.0 == letter).map_or(letter, |pair| pair.1)
    }
}
