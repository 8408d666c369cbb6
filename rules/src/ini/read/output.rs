//! The rule file that a translation builds, with the key of the section that each of its lines comes from.

use cozy_chess::Color;

use super::Kind;
use crate::ini::variant::Variant;
use crate::spec::{Place, Source};
use crate::spelling::list;

/// A section as a rule file.
#[derive(Clone)]
pub(crate) struct Translation {
    pub source: Source,
    pub warnings: Vec<String>,
    /// `None` for a built-in game.
    pub header: Option<Place>,
}

pub(super) struct Output<'a> {
    variant: &'a Variant,
    /// The colour whose keys are being written.
    color: Color,
    lines: Vec<Line>,
    warnings: Vec<String>,
    left_out: Vec<&'static str>,
}

struct Line {
    key: String,
    value: toml::Value,
    origin: Option<Place>,
}

impl<'a> Output<'a> {
    pub fn new(variant: &'a Variant) -> Self {
        Self {
            variant,
            color: Color::White,
            lines: Vec::new(),
            warnings: variant.warnings.clone(),
            left_out: Vec::new(),
        }
    }

    pub fn speak_for(&mut self, color: Color) {
        self.color = color;
    }

    /// Sets a key of the whole game, because of the section's key `origin`.
    pub fn set_for_game(&mut self, key: &str, value: impl Into<toml::Value>, origin: &str) {
        self.lines.retain(|line| line.key != key);
        self.lines.push(Line { key: key.into(), value: value.into(), origin: self.place(origin).cloned() });
    }

    /// Likewise a key of the colour.
    pub fn set(&mut self, key: &str, value: impl Into<toml::Value>, origin: &str) {
        self.set_for_game(&format!("{}.{key}", format!("{:?}", self.color).to_lowercase()), value, origin);
    }

    /// Likewise a key that lists kinds.
    pub fn set_kinds(&mut self, key: &str, kinds: &[&Kind], origin: &str) {
        self.set(key, Vec::from_iter(kinds.iter().map(|kind| kind.name.as_str())), origin);
    }

    /// Likewise a key of one kind.
    pub fn set_of(&mut self, kind: &Kind, key: &str, value: impl Into<toml::Value>, origin: &str) {
        self.set(&format!("kinds.{}.{key}", kind.name), value, origin);
    }

    pub fn sentence(&mut self, name: &str, text: impl Into<String>, origin: &str) {
        self.set(&format!("rule.{name}"), text.into(), origin);
    }

    /// Whether the keys so far keep to the board and the kinds of chess, without hands.
    pub fn is_narrow(&self) -> bool {
        let is_wide = |key: &str| ["board.", "kinds.", "hand.", "triple_step"].iter().any(|word| key.contains(word));
        !self.lines.iter().any(|line| is_wide(&line.key))
    }

    pub fn has_sentences(&self) -> bool {
        self.lines.iter().any(|line| line.key.contains(".rule."))
    }

    pub fn warn(&mut self, origin: &str, cause: &str) {
        let built_in = || format!("fairy:{}: {cause}", self.variant.name);
        let warning = self.place(origin).map_or_else(built_in, |place| place.warning(cause));
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// Notes a rule that only adjudicates by the history of a game.
    pub fn leave_out(&mut self, origin: &str, rule: &'static str) {
        if !self.left_out.contains(&rule) {
            self.warn(origin, &format!("games are played without {rule} (`{origin}`)"));
            self.left_out.push(rule);
        }
    }

    pub fn finish(mut self) -> Translation {
        if !self.left_out.is_empty() {
            self.set_for_game("leaves_out", list(&self.left_out, "and"), "");
        }
        let names = self.lines.iter().filter_map(|line| line.key.split_once(".rule.")).map(|(_, name)| name.to_owned());
        let names = Vec::from_iter(names.collect::<std::collections::BTreeSet<_>>());
        if !names.is_empty() {
            self.set_for_game("accept_warnings", names, "");
        }
        let text = self.lines.iter().map(|line| format!("{} = {}\n", line.key, line.value)).collect();
        let origins = self.lines.into_iter().map(|line| line.origin).collect();
        let source = Source { origins, ..Source::new(Some(format!("fairy:{}", self.variant.name)), text) };
        Translation { source, warnings: self.warnings, header: self.variant.header.clone() }
    }

    fn place(&self, key: &str) -> Option<&'a Place> {
        self.variant.place(key, self.color).or(self.variant.header.as_ref())
    }
}
