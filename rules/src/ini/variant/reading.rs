//! Laying a section over its parent.

use cozy_chess::Color;

use super::{Value, Variant, squares_help};
use crate::board::grid::BitBoard;
use crate::ini::file::{Entry, Section};
use crate::ini::keys::{self, ALIASES, Colours, FREE_DROPS, KEYS, NO_RULES, Type};
use crate::ini::pieces::Slot;
use crate::ini::{betza, squares};
use crate::spec::RulesError;
use crate::spelling::{excerpt, nearest};

impl Variant {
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
