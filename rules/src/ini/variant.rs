//! What Fairy-Stockfish makes of a section: the value of each key, once the section is laid over its parent.

use std::collections::HashMap;

use cozy_chess::Color;

use super::file::{Entry, Section};
use super::keys::{self, ALIASES, Colours, FREE_DROPS, KEYS, NO_RULES, Type};
use super::pieces::{Piece, Slot};
use super::{betza, squares};
use crate::board::Size;
use crate::board::grid::{BitBoard, File, Rank};
use crate::spec::{Place, RulesError};
use crate::spelling::{excerpt, list, nearest};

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

    /// Reads the keys of a section in Fairy-Stockfish's order, which is not that of their lines.
    pub fn apply(&mut self, section: &Section, is_built_in: bool) -> Result<(), RulesError> {
        let mut reading = Reading { variant: self, section, is_built_in, known: NO_RULES.map(String::from).into() };
        reading.variant.name.clone_from(&section.name);
        reading.variant.header = (!is_built_in).then(|| section.header.clone());
        reading.variant.warnings.extend_from_slice(&section.warnings);
        ["maxRank", "maxFile"].into_iter().try_for_each(|key| reading.key(key, key))?;
        Slot::all().try_for_each(|slot| reading.piece(slot))?;
        reading.old_keys()?;
        for &(alias, keys) in ALIASES {
            keys.iter().try_for_each(|key| reading.key(alias, key))?;
        }
        for &(key, _, colours, _) in KEYS.iter().filter(|key| key.0 != FREE_DROPS || is_built_in) {
            let mut forms = keys::endings(colours).iter().map(|ending| format!("{key}{ending}"));
            forms.try_for_each(|form| reading.key(&form, &form))?;
        }
        reading.pairs()?;
        reading.settle_double_steps();
        reading.warn_of_unknown_keys();
        Ok(())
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

/// A section that is being laid over a variant.
struct Reading<'a> {
    variant: &'a mut Variant,
    section: &'a Section,
    is_built_in: bool,
    /// The keys that have been looked for.
    known: Vec<String>,
}

impl<'a> Reading<'a> {
    fn entry(&mut self, key: &str) -> Option<&'a Entry> {
        self.known.push(key.into());
        self.section.entries.iter().find(|entry| entry.key == key)
    }

    fn warn(&mut self, entry: &Entry, trap: &str) {
        let warning = entry.place.warning(trap);
        if !self.is_built_in && !self.variant.warnings.contains(&warning) {
            self.variant.warnings.push(warning);
        }
    }

    fn note_place(&mut self, key: &str, color: Color, entry: &Entry) {
        if !self.is_built_in {
            self.variant.places.insert((key.into(), color), entry.place.clone());
        }
    }

    fn value(&mut self, entry: &Entry, sort: Type) -> Result<Value, RulesError> {
        let (value, trap) = self.variant.read(sort, &entry.value).map_err(|accepted| invalid(entry, &accepted))?;
        trap.inspect(|trap| self.warn(entry, trap));
        Ok(value)
    }

    fn set(&mut self, key: &str, color: Color, value: Value, entry: &Entry) {
        self.variant.values.get_mut(key).expect("the key has a default")[color as usize] = value;
        self.note_place(key, color, entry);
    }

    /// Reads the line with the key `written` as if it had `form`, which may end with a colour.
    fn key(&mut self, written: &str, form: &str) -> Result<(), RulesError> {
        let Some(entry) = self.entry(written) else { return Ok(()) };
        let (key, colors) = match (form.strip_suffix("White"), form.strip_suffix("Black")) {
            (Some(key), _) => (key, &[Color::White][..]),
            (_, Some(key)) => (key, &[Color::Black][..]),
            _ => (form, &Color::ALL[..]),
        };
        let &(_, sort, ..) = KEYS.iter().find(|known| known.0 == key).expect("the caller took it from the table");
        let value = self.value(entry, sort)?;
        colors.iter().for_each(|&color| self.set(key, color, value.clone(), entry));
        Ok(())
    }

    fn piece(&mut self, slot: Slot) -> Result<(), RulesError> {
        if let Some(entry) = self.entry(&slot.key()) {
            Color::ALL.into_iter().for_each(|color| self.note_place(&slot.key(), color, entry));
            match entry.value.chars().next().filter(char::is_ascii_alphabetic) {
                Some(letter) => self.add(slot, letter, entry),
                None if entry.value.starts_with('-') => self.variant.remove(slot),
                None => return Err(invalid(entry, "a letter, or `-` to take the piece out of the game")),
            }
        }
        for color in Color::ALL {
            if let Some(entry) = self.entry(&slot.region_key(color)) {
                let region = squares::read(&entry.value).map_err(|word| invalid(entry, &squares_help(word)))?;
                self.variant.pieces[slot.index()].region[color as usize] = region;
                self.note_place(&entry.key, color, entry);
            }
        }
        Ok(())
    }

    fn add(&mut self, slot: Slot, letter: char, entry: &Entry) {
        if let Some(holder) = self.variant.slot(letter) {
            let is_result = self.variant.value("promotionPieceTypes", Color::White).slots().contains(&holder);
            if is_result && !self.section.entries.iter().any(|entry| entry.key.starts_with("promotionPieceTypes")) {
                self.warn(entry, &format!("pawns no longer promote to `{letter}`; set `promotionPieceTypes` again"));
            }
            self.variant.remove(holder);
        }
        let given = String::from_iter(entry.value.chars().skip(2));
        let has_own_moves = slot.is_custom() || slot == Slot::KING && entry.value.len() > 1;
        let moves = if has_own_moves { given.clone() } else { slot.usual_moves().into() };
        if has_own_moves {
            betza::traps(&moves).iter().for_each(|trap| self.warn(entry, trap));
        } else if !given.trim().is_empty() {
            self.warn(entry, "only the king and a custom piece take moves, so these are ignored");
        }
        if slot.is_custom() && moves.contains('e') {
            for value in self.variant.values.get_mut("enPassantTypes").into_iter().flatten() {
                if let Value::Pieces(types) = value {
                    types.push(slot);
                }
            }
        }
        let piece = &mut self.variant.pieces[slot.index()];
        (piece.letter, piece.moves) = (Some(letter.to_ascii_uppercase()), moves);
    }

    /// The keys of earlier versions that give ranks in the place of a region, or a flag in the place of a word.
    fn old_keys(&mut self) -> Result<(), RulesError> {
        let mut rank = |key| {
            let Some(entry) = self.entry(key) else { return Ok(None) };
            self.value(entry, Type::Rank).map(|value| Some((value.number(), entry)))
        };
        let regions = [
            rank("promotionRank")?.map(|(first, entry)| ("promotionRegion", first..=u32::MAX, entry)),
            match (rank("doubleStepRank")?, rank("doubleStepRankMin")?) {
                (Some((last, entry)), _) => Some(("doubleStepRegion", 2..=last, entry)),
                (None, lowest) => lowest.map(|(first, entry)| ("doubleStepRegion", first..=2, entry)),
            },
        ];
        let size = self.variant.size();
        for (key, ranks, entry) in regions.into_iter().flatten() {
            let region =
                size.squares().into_iter().filter(|square| ranks.contains(&(square.rank() as u32 + 1))).collect();
            for color in Color::ALL {
                self.set(key, color, Value::Squares(squares::seen_by(color, region, size)), entry);
            }
        }
        if let Some(entry) = self.entry("dropOnTop")
            && self.value(entry, Type::Flag)?.flag()
        {
            Color::ALL.into_iter().for_each(|color| self.set("enclosingDrop", color, Value::Text("top".into()), entry));
        }
        Ok(())
    }

    /// The keys that hold pairs such as `p:g`. They change only the pieces that they name.
    fn pairs(&mut self) -> Result<(), RulesError> {
        for (key, example) in [("promotionLimit", "q:1 r:2"), ("promotedPieceType", "p:g s:-")] {
            let Some(entry) = self.entry(key) else { continue };
            Color::ALL.into_iter().for_each(|color| self.note_place(key, color, entry));
            for pair in entry.value.split_whitespace().take_while(|&pair| pair != "-") {
                let malformed = || invalid(entry, &format!("pairs such as `{example}`, and not `{}`", excerpt(pair)));
                let (letter, second) = pair.split_once(':').ok_or_else(malformed)?;
                let slot = |text: &str| text.parse().map(|letter| self.variant.slot(letter)).map_err(|_| malformed());
                let is_limit = key == "promotionLimit";
                let promoted = if is_limit || second == "-" { Some(None) } else { slot(second)?.map(Some) };
                let (Some(slot), Some(promoted)) = (slot(letter)?, promoted) else {
                    self.warn(entry, &format!("`{pair}` has a letter that no piece has, so the list ends before it"));
                    break;
                };
                let piece = &mut self.variant.pieces[slot.index()];
                match is_limit {
                    true => {
                        piece.limit =
                            Some(second.parse::<u16>().map_err(|_| malformed())?.into()).filter(|&limit| limit > 0);
                    }
                    false => piece.promoted = promoted,
                }
            }
        }
        Ok(())
    }

    /// A game without double steps hands down no regions for them, and one without regions has no double steps.
    fn settle_double_steps(&mut self) {
        let values = &mut self.variant.values;
        let is_on = values["doubleStep"][0].flag();
        if !is_on || values["doubleStepRegion"].iter().all(|region| region.squares().is_empty()) {
            values.insert("doubleStepRegion", [BitBoard::EMPTY; Color::NUM].map(Value::Squares));
            values.insert("doubleStep", [false; Color::NUM].map(Value::Flag));
            if let Some(entry) = self.entry("doubleStep").filter(|_| is_on) {
                self.warn(
                    entry,
                    "there are still no double steps; set `doubleStepRegionWhite` and `doubleStepRegionBlack` too",
                );
            }
        }
    }

    fn warn_of_unknown_keys(&mut self) {
        for entry in self.section.entries.iter().filter(|entry| !self.known.contains(&entry.key)).collect::<Vec<_>>() {
            let key = entry.key.trim();
            let needs_colour = KEYS.iter().any(|known| (known.0, known.2) == (key, Colours::Apart));
            let help = match nearest(key, &self.known) {
                _ if needs_colour => format!("; write `{key}White` and `{key}Black`"),
                Some(near) if near == key => "; remove the space or tab beside it".into(),
                Some(near) => format!("; did you mean `{near}`?"),
                None => String::new(),
            };
            self.warn(entry, &format!("the key `{}` is unknown, and so ignored{help}", excerpt(&entry.key)));
        }
    }
}

fn invalid(entry: &Entry, accepted: &str) -> RulesError {
    entry.place.error(&format!("`{}` cannot have this value", entry.key), Some(&format!("expected {accepted}")))
}
