//! Rule sets with a random board, kinds and hands, written as the lines of a rule file.
//!
//! The board, the kinds and the start are valid as they are drawn, but for a start in check. The other keys depend on
//! each other in many ways, so each is kept only if the file is accepted with it.

mod keys;
mod kinds;
mod start;

use arbitrary::Unstructured;
use rulesmith_rules::RuleSet;
use rulesmith_rules::general::Size;

use self::kinds::Kinds;
use super::vocabulary::Vocabulary;
use super::{Dice, Draft, Spelling};
use crate::grid::Grid;

const FILES: [u8; 16] = [8, 5, 6, 4, 10, 9, 12, 7, 3, 11, 5, 6, 10, 4, 2, 1];
const RANKS: [u8; 13] = [8, 5, 6, 4, 10, 9, 7, 3, 5, 6, 8, 10, 2];
const ZONES: [&str; 2] = ["camp", "field"];

/// Keys with their values in TOML. Of two with the same key, the first counts.
#[derive(Clone, Default)]
struct Lines(Vec<(String, String)>);

/// A valid rule set. One in six has the board and the kinds of chess and no hands, with the keys that need no more.
pub(crate) fn rule_set_with_board(u: &mut Unstructured<'_>) -> RuleSet {
    // Once the bytes have run out, the draw is chess.
    std::iter::repeat_with(|| attempt(u)).flatten().next().expect("it repeats without end")
}

/// `None` if no start was valid.
fn attempt(u: &mut Unstructured<'_>) -> Option<RuleSet> {
    let (mut needed, mut wanted) = (Lines::default(), Lines::default());
    let is_narrow = u.one_in(6);
    let mut words = Vocabulary { is_for_any_board: true, ..Vocabulary::chess() };
    let mut kinds = Kinds::of_chess();
    if !is_narrow {
        board(u, &mut words, &mut needed);
        kinds = Kinds::new(u, &mut needed);
        (words.kinds, words.has_hands) = (kinds.names(), u.one_in(2));
        words.has_gates = words.has_hands && u.one_in(3);
    }
    zones(u, &mut words, &mut needed);
    if words.has_gates {
        needed.add_for_any_colour(u, "hand.gating", "true");
    }
    if !is_narrow {
        kinds.describe(u, &words, &mut wanted);
    }
    keys::add(u, &words, is_narrow, &mut wanted);
    if u.one_in(3) {
        let settings = super::rule_set(u).settings().into_iter().filter(|setting| setting.key != "start");
        for setting in settings {
            // A start has a king only if its side may have one.
            if setting.key.ends_with("king.role") { &mut needed } else { &mut wanted }
                .add(&setting.key, &setting.value);
        }
    }
    if u.one_in(3) {
        wanted.0.extend(Draft::in_words(u, Spelling::Any, &words).entries());
    }

    let (mut lines, mut set) = start::valid(u, &words, &kinds, &needed)?;
    add_what_fits(&wanted.0, &mut lines, &mut set);
    Some(set)
}

fn board(u: &mut Unstructured<'_>, words: &mut Vocabulary, lines: &mut Lines) {
    let size = if u.one_in(4) { Size::CHESS } else { Size { files: u.pick(&FILES), ranks: u.pick(&RANKS) } };
    words.grid = Grid::new(size);
    lines.add("board.files", &size.files.to_string());
    lines.add("board.ranks", &size.ranks.to_string());
    if u.one_in(5) {
        lines.add("board.holes", &words.squares(u, (words.grid.squares.len() as usize).div_ceil(8)));
    }
}

/// A named zone may use no other.
fn zones(u: &mut Unstructured<'_>, words: &mut Vocabulary, lines: &mut Lines) {
    let names = &ZONES[..u.below(3)];
    names.iter().for_each(|name| lines.add(&format!("zones.{name}"), &words.zone(u)));
    words.zones = names;
}

/// Tries all the `wanted` lines at once, and if the file is then refused, each half of them.
fn add_what_fits(wanted: &[(String, String)], lines: &mut Lines, set: &mut RuleSet) {
    let mut longer = lines.clone();
    wanted.iter().for_each(|(key, value)| longer.add(key, value));
    match RuleSet::from_toml(&longer.text()) {
        Ok(accepted) => (*lines, *set) = (longer, accepted),
        Err(_) if wanted.len() > 1 => {
            wanted.chunks(wanted.len().div_ceil(2)).for_each(|half| add_what_fits(half, lines, set));
        }
        Err(_) => {}
    }
}

impl Lines {
    fn add(&mut self, key: &str, value: &str) {
        if self.value(key).is_none() {
            self.0.push((key.into(), value.into()));
        }
    }

    /// Mostly for both.
    fn add_for_any_colour(&mut self, u: &mut Unstructured<'_>, key: &str, value: &str) {
        self.add(&format!("{}{key}", u.pick(&["", "", "", "", "white.", "black."])), value);
    }

    fn value(&self, key: &str) -> Option<&str> {
        self.0.iter().find(|(own, _)| own == key).map(|(_, value)| value.as_str())
    }

    fn text(&self) -> String {
        self.0.iter().map(|(key, value)| format!("{key} = {value}\n")).collect()
    }
}
