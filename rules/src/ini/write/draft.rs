//! A section in the making.

use std::collections::BTreeMap;
use std::fmt::Write;

use cozy_chess::Color;

use crate::board::Size;
use crate::board::grid::BitBoard;
use crate::ini::keys::{Colours, KEYS};
use crate::ini::pieces::Slot;
use crate::ini::squares;

/// It has no parent, so that it says all that it means.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Draft {
    pub size: Size,
    /// What plays otherwise there, though it only adjudicates.
    pub comments: Vec<String>,
    /// By letter, which is a capital.
    pub types: BTreeMap<char, Type>,
    /// Each key with White's value and Black's.
    values: BTreeMap<&'static str, [Option<String>; Color::NUM]>,
}

#[derive(Clone, PartialEq)]
pub(super) struct Type {
    pub slot: Slot,
    /// In Fairy-Stockfish's notation.
    pub moves: String,
    pub first_moves: String,
    pub region: [Option<BitBoard>; Color::NUM],
    pub promoted: Option<char>,
    pub limit: Option<u32>,
}

#[derive(Clone)]
pub(super) enum Edit {
    /// For one colour, or both.
    Set(&'static str, Option<Color>, String),
    /// Moves the type with this letter to the slot with this key.
    Slot(char, &'static str),
    FirstMoves(char, String),
    Limit(char, u32),
}

impl Draft {
    pub fn set(&mut self, key: &'static str, value: impl ToString) {
        Color::ALL.into_iter().for_each(|color| self.set_for(color, key, value.to_string()));
    }

    /// Of a key that holds for both colours, White's value is written, or else Black's.
    pub fn set_for(&mut self, color: Color, key: &'static str, value: impl ToString) {
        self.values.entry(key).or_default()[color as usize] = Some(value.to_string());
    }

    pub fn set_squares(&mut self, color: Color, key: &'static str, squares: BitBoard) {
        self.set_for(color, key, squares::write(squares, self.size));
    }

    /// The first custom slot that no type has.
    pub fn free_custom_slot(&self) -> Option<Slot> {
        Slot::all().find(|&slot| slot.is_custom() && self.types.values().all(|other| other.slot != slot))
    }

    pub fn edited(&self, edits: &[Edit]) -> Self {
        let mut draft = self.clone();
        for edit in edits.iter().cloned() {
            let custom = draft.free_custom_slot();
            match edit {
                Edit::Set(key, Some(color), value) => draft.set_for(color, key, value),
                Edit::Set(key, None, value) => draft.set(key, value),
                Edit::Limit(letter, limit) => draft.change(letter, |own| own.limit = Some(limit)),
                Edit::Slot(letter, key) => {
                    draft.change(letter, |own| own.slot = Slot::all().find(|slot| slot.is(key)).unwrap_or(own.slot));
                }
                Edit::FirstMoves(letter, moves) => draft.change(letter, |own| {
                    own.slot = custom.filter(|_| !own.slot.is_custom() && own.slot != Slot::KING).unwrap_or(own.slot);
                    own.first_moves = moves;
                }),
            }
        }
        draft
    }

    fn change(&mut self, letter: char, change: impl FnOnce(&mut Type)) {
        self.types.entry(letter).and_modify(change);
    }

    pub fn text(&self, name: &str) -> String {
        let mut text = format!("[{name}]\n");
        self.comments.iter().for_each(|comment| _ = writeln!(text, "# {comment}"));
        let mut line = |key: &str, value: &str| _ = writeln!(text, "{key} = {value}");
        let mut types = Vec::from_iter(self.types.iter().map(|(letter, own)| (letter.to_ascii_lowercase(), own)));
        types.sort_by_key(|(_, own)| own.slot);
        for &(letter, Type { slot, moves, first_moves, .. }) in &types {
            let has_own_moves = slot.is_custom() || *slot == Slot::KING && (moves != "K" || !first_moves.is_empty());
            line(&slot.key(), &if has_own_moves { format!("{letter}:{moves}{first_moves}") } else { letter.into() });
        }
        for (own, color) in types.iter().flat_map(|(_, own)| Color::ALL.map(|color| (own, color))) {
            own.region[color as usize]
                .inspect(|&region| line(&own.slot.region_key(color), &squares::write(region, self.size)));
        }
        let promoted =
            types.iter().filter_map(|(letter, own)| Some(format!("{letter}:{}", own.promoted?.to_ascii_lowercase())));
        let limits = types.iter().filter_map(|(letter, own)| Some(format!("{letter}:{}", own.limit?)));
        for (key, pairs) in
            [("promotedPieceType", Vec::from_iter(promoted)), ("promotionLimit", Vec::from_iter(limits))]
        {
            (!pairs.is_empty()).then(|| line(key, &pairs.join(" ")));
        }
        for &(key, sort, colours, default) in KEYS {
            let Some([white, black]) = self.values.get(key) else { continue };
            let (white_default, black_default) = default.split_once('|').unwrap_or((default, default));
            let lines = match colours {
                Colours::Both => vec![("", white.as_ref().or(black.as_ref()), white_default)],
                Colours::Either | Colours::Overriding if white == black => vec![("", white.as_ref(), white_default)],
                _ => vec![("White", white.as_ref(), white_default), ("Black", black.as_ref(), black_default)],
            };
            for (ending, value, default) in lines {
                let is_default = |value: &&String| sort.has_fixed_default() && *value == default;
                value.filter(|value| !is_default(value)).inspect(|value| line(&format!("{key}{ending}"), value));
            }
        }
        text
    }
}
