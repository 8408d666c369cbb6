//! `[parameters]`: named values that sentences use as `{name}`, so that a later layer can change one without
//! repeating the sentence. They are filled in before a sentence is read, and are no part of the rules after that.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use toml::de::DeValue;

use super::{Entry, Item, Layer, Place, RulesError};
use crate::spelling::{excerpt, suggest};

const LONGEST_VALUE: usize = 60;

#[derive(Default)]
pub(super) struct Parameters {
    /// Each one's value, and where its name was last written.
    values: BTreeMap<String, (Words, Place)>,
    /// The names in the sentences of all layers, even in those that a later one has removed.
    used: BTreeSet<String>,
}

/// What takes the place of `{name}`.
#[derive(Default)]
struct Words(String);

/// A sentence with its parameters filled in.
#[derive(Default)]
pub(super) struct Filled {
    pub text: String,
    /// For each byte of the text, the stretch of the written sentence that it comes from.
    origins: Vec<Range<usize>>,
}

impl Parameters {
    pub fn apply(&mut self, layer: &Layer<'_>, table: Entry<'_>) -> Result<(), RulesError> {
        for entry @ (key, _) in layer.subtable(table, &["price"])? {
            let (name, place) = (key.get_ref().to_lowercase(), layer.place(key));
            if !is_name(&name) {
                let help = "a name has letters, digits, `-` and `_`, and starts with a letter";
                return Err(place.error(&format!("`{}` cannot be the name of a parameter", excerpt(&name)), Some(help)));
            }
            let mut value = Words::default();
            layer.read(&mut value, entry)?;
            self.values.insert(name, (value, place));
        }
        Ok(())
    }

    pub fn has(&self, name: &str) -> bool {
        self.values.contains_key(&name.to_lowercase())
    }

    pub fn note_uses(&mut self, sentence: &str) {
        self.used.extend(uses(sentence).map(|(_, name)| name));
    }

    /// One that no sentence uses is most likely misspelt, and varying it would change nothing.
    pub fn check_used(&self) -> Result<(), RulesError> {
        let Some((name, (_, place))) = self.values.iter().find(|(name, _)| !self.used.contains(*name)) else {
            return Ok(());
        };
        let help = match Vec::from_iter(self.used.iter().map(String::as_str)) {
            used if used.is_empty() => format!("write `{{{}}}` in a sentence where its value belongs", excerpt(name)),
            used => suggest(name, &used),
        };
        Err(place.error(&format!("no sentence uses the parameter `{}`", excerpt(name)), Some(&help)))
    }

    /// `place` is where the `sentence` is written.
    pub fn fill(&self, sentence: &str, place: &Place) -> Result<Filled, RulesError> {
        let (mut filled, mut copied) = (Filled::default(), 0);
        for (span, name) in uses(sentence) {
            let Some((Words(value), _)) = self.values.get(&name) else {
                let help = match Vec::from_iter(self.values.keys().map(String::as_str)) {
                    known if known.is_empty() => format!("give it a value, as in `parameters.{} = 3`", excerpt(&name)),
                    known => suggest(&name, &known),
                };
                let cause = format!("there is no parameter `{}`", excerpt(&name));
                return Err(place.within(sentence, span).error(&cause, Some(&help)));
            };
            filled.copy(sentence, copied..span.start);
            copied = span.end;
            filled.text += value;
            filled.origins.resize(filled.text.len(), span);
        }
        filled.copy(sentence, copied..sentence.len());
        Ok(filled)
    }
}

impl Filled {
    /// Where a stretch of the text stands in the written `sentence`.
    pub fn origin(&self, span: Range<usize>, sentence: &str) -> Range<usize> {
        let start = self.origins.get(span.start).map_or(sentence.len(), |origin| origin.start);
        start..self.origins.get(span).and_then(<[_]>::last).map_or(start, |origin| origin.end)
    }

    fn copy(&mut self, sentence: &str, span: Range<usize>) {
        self.text += &sentence[span.clone()];
        self.origins.extend(span.map(|index| index..index + 1));
    }
}

impl Item for Words {
    fn parse(toml: &DeValue<'_>) -> Result<Self, String> {
        let is_plain = |text: &str| {
            (1..=LONGEST_VALUE).contains(&text.len())
                && text.chars().all(|c| c.is_ascii_alphanumeric() || " /-".contains(c))
        };
        match toml.as_str() {
            Some(text) if is_plain(text) => Ok(Self(text.into())),
            _ => u32::parse(toml).map(|number| Self(number.to_string())).map_err(|_| {
                r#"expected a whole number that is not negative, or a few words such as "rook/bishop""#.into()
            }),
        }
    }

    fn to_toml(&self) -> toml::Value {
        self.0.as_str().into()
    }
}

fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
}

/// Each `{name}` outside the comments, with the name in lower case.
fn uses(sentence: &str) -> impl Iterator<Item = (Range<usize>, String)> {
    let (mut is_comment, mut open) = (false, None);
    sentence.char_indices().filter_map(move |(index, sign)| {
        match sign {
            '#' | '\n' => (is_comment, open) = (sign == '#', None),
            '{' if !is_comment => open = Some(index),
            '}' => {
                let start = open.take()?;
                let name = sentence[start + 1..index].trim();
                return is_name(name).then(|| (start..index + 1, name.to_lowercase()));
            }
            _ => {}
        }
        None
    })
}
