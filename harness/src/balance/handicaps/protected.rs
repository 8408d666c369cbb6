//! The designer's own change, which a handicap may neither take back nor give to the other side.

use std::collections::BTreeSet;

use rulesmith_rules::general::{BitBoard, Square};
use rulesmith_rules::{RuleSet, Rules};

pub struct Protected {
    /// The words of the changed keys and of the sentences, which name kinds and tables.
    words: BTreeSet<String>,
    /// Where the start has been changed.
    pub squares: BitBoard,
    /// Whether the first move has been given to the other side.
    pub first_move: bool,
}

impl Protected {
    /// The change is from the built-in or the section that the rules are nearest to, or else from chess.
    pub fn of(rules: &Rules) -> Self {
        let set = rules.set();
        let origin = set.changed_section().or(set.nearest_builtin()).cloned().unwrap_or_default();
        let (known, mut texts) = (origin.settings(), Vec::new());
        for setting in set.settings().into_iter().filter(|setting| !known.contains(setting)) {
            if setting.key.split('.').any(|part| part == "rule") {
                texts.push(setting.value);
            } else if setting.key.ends_with(".enabled") {
                // The kinds that a mechanic is about are mostly its defaults, which only its explanation names.
                let usual = origin.explain().rules;
                texts.extend(set.explain().rules.into_iter().filter(|rule| !usual.contains(rule)));
            } else {
                texts.push(setting.key);
            }
        }
        let words = texts.iter().flat_map(|text| text.split(|letter: char| !letter.is_ascii_alphabetic()));
        let (squares, first_move) = changes_to_start(rules, &origin);
        Self { words: words.map(str::to_lowercase).collect(), squares, first_move }
    }

    /// Whether the change speaks of a kind or of a table.
    pub fn names(&self, word: &str) -> bool {
        self.words.contains(word) || self.words.contains(&format!("{word}s"))
    }
}

/// The squares that hold something else than in `origin`, and whether another side moves first.
fn changes_to_start(rules: &Rules, origin: &RuleSet) -> (BitBoard, bool) {
    let origin = Rules::new(origin).expect("it has been loaded");
    let (start, usual) = (rules.start(), origin.start());
    let [own, other] = [&start, &usual].map(|position| position.general().figures());
    let is_changed = |&square: &Square| own.size == other.size && own.figure_on(square) != other.figure_on(square);
    (rules.general().squares().into_iter().filter(is_changed).collect(), start.turn() != usual.turn())
}
