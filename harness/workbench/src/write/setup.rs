//! A position that was set up by dragging, as the start of the rules or of one game.

use rulesmith_rules::general::{BitBoard, Diagram, Size};
use rulesmith_rules::{Position, Rules};
use serde::Deserialize;
use serde_json::{Value, json};

use super::edit::with_value;
use crate::request::{Refusal, load};

/// The rights that castling and gating may have: the two wings, and the files of the widest board.
const MOST_RIGHTS: usize = 2 * (2 + 12);

#[derive(Deserialize)]
pub struct Setup {
    rules: String,
    /// The first field of a FEN.
    placement: String,
    is_black_to_move: bool,
    may_castle: bool,
    /// Whether it becomes `start`, and its size and holes those of `[board]`.
    is_start: bool,
}

pub fn set_up(setup: &Setup) -> Result<Value, Refusal> {
    let old = load(&setup.rules);
    if !setup.is_start {
        let rules = old?;
        let fen = setup.fen(Some(&rules), |fen| Position::from_fen(&rules, fen).is_ok());
        return Ok(json!({ "fen": Position::from_fen(&rules, &fen)?.fen() }));
    }
    let text = setup.with_board(old.as_ref().ok())?;
    let with_start = |fen: &str| with_value(&text, &["start"], &fen.into());
    let fen = setup.fen(old.as_ref().ok(), |fen| with_start(fen).and_then(|text| load(&text)).is_ok());
    let text = with_start(&fen)?;
    Ok(json!({ "fen": load(&text)?.start().fen(), "rules": text }))
}

impl Setup {
    /// With each right of the usual start that the rules accept here.
    fn fen(&self, rules: Option<&Rules>, is_accepted: impl Fn(&str) -> bool) -> String {
        let turn = if self.is_black_to_move { 'b' } else { 'w' };
        let fen =
            |rights: &str| format!("{} {turn} {} - 0 1", self.placement, if rights.is_empty() { "-" } else { rights });
        let start = rules.map(|rules| rules.start().fen()).unwrap_or_default();
        let (usual, mut rights) = (start.split(' ').nth(2).unwrap_or_default(), String::new());
        for right in usual.chars().take(MOST_RIGHTS).chain("KQkq".chars()).filter(|_| self.may_castle) {
            if right != '-' && !rights.contains(right) && is_accepted(&fen(&format!("{rights}{right}"))) {
                rights.push(right);
            }
        }
        fen(&rights)
    }

    /// The rule file, with the keys of `[board]` that have changed.
    fn with_board(&self, old: Option<&Rules>) -> Result<String, Refusal> {
        let new = Diagram::of_fen(&self.placement)
            .ok_or_else(|| Refusal::new("that is no board of up to 12 by 10 squares"))?;
        let keys = |size: Size, holes: BitBoard| -> [(&str, toml::Value); 3] {
            let holes = Vec::from_iter(holes.iter().map(|hole| hole.to_string()));
            [("files", size.files.into()), ("ranks", size.ranks.into()), ("holes", holes.into())]
        };
        // A FEN may show the walls of a mark as it shows holes.
        let walls = old.map(|rules| rules.start().general().figures().holes & rules.general().squares());
        let old = old.map(Rules::general).map(|old| keys(old.size(), old.size().squares() - old.squares()));
        let mut text = self.rules.clone();
        for entry in keys(new.size, new.holes - walls.unwrap_or_default()) {
            if old.as_ref().is_none_or(|old| !old.contains(&entry)) {
                text = with_value(&text, &["board", entry.0], &entry.1)?;
            }
        }
        Ok(text)
    }
}
