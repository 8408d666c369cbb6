//! The tags that carry a rule set.

use std::borrow::Cow;

use super::game::PgnGame;
use super::names::{KnownVariant, builtin_named, letters_and_digits};
use super::start;
use crate::spec::keys::start::Start;
use crate::spec::{RuleSet, RulesError};
use crate::spelling::one_line;

/// Other programs add this to a variant's name for games from the starts of Chess960, as in `Atomic960`.
const SHUFFLED: &str = "960";

/// The tags that carry a rule set: its name as `Variant`, so that no reader takes the game for chess, and its
/// [line](RuleSet::to_line) as `Rules`. Chess has none.
pub fn rule_tags(set: &RuleSet) -> Vec<(&'static str, String)> {
    let is_meant = |known: &KnownVariant| {
        known.builtin == set.name && RuleSet::from_line(known.builtin).is_ok_and(|named| named.same_rules(set))
    };
    let variant = match &set.settings()[..] {
        [] => return Vec::new(),
        [_] if set.start == Start::Chess960 => "Chess960",
        _ => KnownVariant::all().find(is_meant).map_or(&*set.name, |known| known.pgn),
    };
    vec![("Variant", variant.into()), ("Rules", set.to_line())]
}

/// The rule set that a game's `Variant` and `Rules` tags stand for. No file is opened for it.
pub fn tagged_rules(variant: Option<&str>, rules: Option<&str>) -> Result<RuleSet, RulesError> {
    let written = variant.unwrap_or_default();
    let named = RuleSet::from_line(&line_named(written));
    let Some(mut set) = rules.map(RuleSet::from_line).transpose()? else { return named };
    if written.contains(char::is_alphanumeric) {
        set.name = one_line(written);
    }
    // A built-in brings its description.
    Ok(named.ok().filter(|named| named.same_rules(&set)).unwrap_or(set))
}

/// The rule set's line for the name of a variant.
fn line_named(name: &str) -> String {
    let shuffled = || letters_and_digits(name).strip_suffix(SHUFFLED).and_then(builtin_named);
    match (builtin_named(name), shuffled()) {
        (Some(builtin), _) => builtin.into(),
        (None, Some("chess" | "chess960")) => "chess960".into(),
        (None, Some(builtin)) => format!("{builtin}+chess960"),
        (None, None) => name.into(),
    }
}

impl PgnGame {
    /// Its variant, for [`tagged_rules`]. That is its `Variant` tag, with `960` added if the game has no `Rules` tag
    /// and the castling rights in its `FEN` tag are those of Chess960.
    pub fn variant(&self) -> Option<Cow<'_, str>> {
        let written = self.tag("Variant");
        let is_shuffled = self.tag("FEN").is_some_and(start::is_of_chess960) && self.tag("Rules").is_none();
        let builtin = is_shuffled.then(|| builtin_named(written.unwrap_or_default())).flatten();
        let builtin =
            builtin.filter(|name| RuleSet::from_line(name).is_ok_and(|set| set.is_narrow() || *name == "crazyhouse"));
        builtin.map(|builtin| format!("{builtin}{SHUFFLED}").into()).or(written.map(Cow::from))
    }
}
