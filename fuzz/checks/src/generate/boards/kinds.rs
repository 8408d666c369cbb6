//! Which kinds a game has, and what is particular to each.

use arbitrary::Unstructured;
use rulesmith_rules::general::Letter;

use super::Lines;
use crate::generate::vocabulary::{KINDS_OF_CHESS, Vocabulary};
use crate::generate::{Dice, betza};

/// Each has its first letter, which no kind of chess has.
const NAMES: [&str; 20] = [
    "archer", "camel", "dragon", "eagle", "falcon", "giraffe", "hawk", "imp", "jester", "lion", "mage", "owl",
    "soldier", "tiger", "unicorn", "viper", "wizard", "xebec", "yak", "zebra",
];
const MOST_NEW_KINDS: usize = 18;

pub(super) struct Kinds {
    /// Those in the game.
    pub letters: Vec<(&'static str, Letter)>,
    /// The kind that `[king]` is about, for White and for Black.
    pub kings: [&'static str; 2],
}

impl Kinds {
    pub fn of_chess() -> Self {
        let letters = KINDS_OF_CHESS.into_iter().zip("PNBRQK".chars().map(Letter::plain)).collect();
        Self { letters, kings: ["king"; 2] }
    }

    /// Draws the kinds, and adds the lines without which the game would not have them.
    pub fn new(u: &mut Unstructured<'_>, lines: &mut Lines) -> Self {
        let mut kinds = Self::of_chess();
        let count = if u.one_in(30) { MOST_NEW_KINDS } else { u.pick(&[0, 1, 1, 2, 2, 3, 4]) };
        for name in u.several(&NAMES, count) {
            let mut letter = Letter::plain(name.chars().next().expect("a name has letters"));
            let promoted = Letter { has_plus: true, ..u.pick(&kinds.letters).1 };
            if u.one_in(4) && promoted.capital != 'K' && kinds.name(promoted).is_none() {
                letter = promoted;
            }
            lines.add(&format!("kinds.{name}.letter"), &format!("\"{letter}\""));
            let moves = if u.one_in(25) { "none".into() } else { betza::movement_of_kind(u) };
            lines.add(&format!("kinds.{name}.moves"), &format!("{moves:?}"));
            kinds.letters.push((name, letter));
        }
        if u.one_in(6) {
            kinds.crown(u, lines);
        }
        for (name, letter) in Self::of_chess().letters {
            let is_needed = kinds.kings.contains(&name) || kinds.name(Letter { has_plus: true, ..letter }).is_some();
            if !is_needed && u.one_in(10) {
                lines.add(&format!("kinds.{name}"), r#""off""#);
                kinds.letters.retain(|&(own, _)| own != name);
            }
        }
        let results = kinds.results();
        let count = results.len().min(if u.one_in(8) { 0 } else { 1 + u.below(4) });
        let mut results = u.several(&results, count);
        let own_result = kinds.name(Letter { has_plus: true, capital: 'P' });
        results.extend(own_result.filter(|name| !results.contains(name) && !kinds.kings.contains(name)));
        lines.add("pawn.promotions", &format!("{results:?}"));
        kinds
    }

    /// Makes another kind royal, for one colour or both.
    fn crown(&mut self, u: &mut Unstructured<'_>, lines: &mut Lines) {
        let mut names = self.names();
        names.retain(|name| !["pawn", "rook", "king"].contains(name));
        let (name, sides) = (u.pick(&names), u.pick(&[&[0, 1][..], &[0, 1], &[0], &[1]]));
        for &side in sides {
            lines.add(&format!("{}.kinds.{name}.royal", ["white", "black"][side]), "true");
            self.kings[side] = name;
        }
    }

    /// Adds zones, promotions, limits and the like.
    pub fn describe(&self, u: &mut Unstructured<'_>, words: &Vocabulary, lines: &mut Lines) {
        for &(name, letter) in self.letters.iter().take(12) {
            let rarity = if KINDS_OF_CHESS.contains(&name) { 30 } else { 6 };
            if let Some(result) =
                self.name(Letter { has_plus: true, ..letter }).filter(|_| !letter.has_plus && name != "pawn")
            {
                lines.add(&format!("kinds.{name}.promotions"), &format!("[{result:?}]"));
            }
            for key in ["zone", "drop_zone", "promotions", "limit", "royal", "pawn", "stranded"] {
                if !u.one_in(rarity) || self.kings.contains(&name) && ["promotions", "pawn"].contains(&key) {
                    continue;
                }
                let value = match key {
                    "zone" | "drop_zone" => words.zone(u),
                    "promotions" if u.one_in(3) => words.some_kinds(u),
                    "promotions" => format!(
                        "{:?}",
                        Vec::from_iter(
                            u.subset(&self.results(), 0).into_iter().filter(|&result| result != name).take(3)
                        )
                    ),
                    "limit" => u.pick(&["1", "1", "2", "0"]).into(),
                    "royal" => r#""last""#.into(),
                    _ => "true".into(),
                };
                lines.add_for_any_colour(u, &format!("kinds.{name}.{key}"), &value);
            }
        }
    }

    /// What any list of promotions may hold. A kind with a `+` could clash with the kind without.
    fn results(&self) -> Vec<&'static str> {
        let plain = self.letters.iter().filter(|(_, letter)| !letter.has_plus).map(|&(name, _)| name);
        plain.filter(|name| *name != "pawn" && !self.kings.contains(name)).collect()
    }

    pub fn names(&self) -> Vec<&'static str> {
        self.letters.iter().map(|&(name, _)| name).collect()
    }

    pub fn letter(&self, name: &str) -> Option<Letter> {
        self.letters.iter().find(|&&(own, _)| own == name).map(|&(_, letter)| letter)
    }

    fn name(&self, letter: Letter) -> Option<&'static str> {
        self.letters.iter().find(|&&(_, own)| own == letter).map(|&(name, _)| name)
    }
}
