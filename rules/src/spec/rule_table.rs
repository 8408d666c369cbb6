//! `[rule]`, through all layers. Its sentences are read after the last one, which may still declare their names.

use cozy_chess::Color;

use super::parameters::Parameters;
use super::sentence::{MAX_SENTENCES, Sentence, Vocabulary};
use super::value::is_off;
use super::{Entry, Layer, Place, RulesError};
use crate::spelling::{excerpt, suggest};

#[derive(Default)]
pub(super) struct RuleTable {
    sides: [Vec<Written>; Color::NUM],
    pub parameters: Parameters,
}

struct Written {
    name: String,
    text: String,
    place: Place,
    accepts_warnings: bool,
}

impl RuleTable {
    /// A sentence takes the place of an earlier one of its name, and otherwise goes last.
    pub fn apply(&mut self, color: Color, layer: &Layer<'_>, table: Entry<'_>) -> Result<(), RulesError> {
        let all = &mut self.sides[color as usize];
        let mut entries = Vec::from_iter(layer.subtable(table, &["my-idea"])?);
        entries.sort_by_key(|(key, _)| key.span().start);
        for entry @ (key, value) in entries {
            let name = key.get_ref().to_string();
            let refuse =
                |cause: &str, help| layer.place(key).error(&format!("`{}` {cause}", excerpt(&name)), Some(help));
            Sentence::check_name(&name).map_err(|help| refuse("cannot be the name of a sentence", help))?;
            let earlier = all.iter().position(|other| other.name == name);
            if is_off(value.get_ref()) {
                earlier.map(|index| all.remove(index));
                continue;
            }
            if earlier.is_none() && all.len() == MAX_SENTENCES {
                let help = format!("a game may have at most {MAX_SENTENCES} sentences");
                return Err(refuse("is one sentence too many", &help));
            }
            let mut text = String::new();
            let place = layer.read(&mut text, entry)?;
            self.parameters.note_uses(&text);
            let written = Written { name, text, place, accepts_warnings: false };
            match earlier {
                Some(index) => all[index] = written,
                None => all.push(written),
            }
        }
        Ok(())
    }

    pub fn accept_warnings(&mut self, layer: &Layer<'_>, entry: Entry<'_>) -> Result<(), RulesError> {
        let mut accepted: Vec<String> = Vec::new();
        let place = layer.read(&mut accepted, entry)?;
        let names = Vec::from_iter(self.sides.iter().flatten().map(|written| written.name.as_str()));
        if let Some(unknown) = accepted.iter().find(|name| !names.contains(&name.as_str())) {
            let help = (!names.is_empty()).then(|| suggest(unknown, &names));
            return Err(place.error(&format!("there is no sentence `{}`", excerpt(unknown)), help.as_deref()));
        }
        self.sides
            .iter_mut()
            .flatten()
            .for_each(|written| written.accepts_warnings |= accepted.contains(&written.name));
        Ok(())
    }

    pub fn parse(&self, color: Color, vocabulary: &Vocabulary) -> Result<Vec<Sentence>, RulesError> {
        let parse = |Written { name, text, place, accepts_warnings }: &Written| {
            let filled = self.parameters.fill(text, place)?;
            let mut sentence = Sentence::parse(name, &filled.text, vocabulary).map_err(|mistake| {
                let cause = format!("the sentence `{name}` {}", mistake.cause);
                place.within(text, filled.origin(mistake.span, text)).error(&cause, Some(&mistake.help))
            })?;
            sentence.accepts_warnings = *accepts_warnings;
            Ok(sentence)
        };
        self.sides[color as usize].iter().map(parse).collect()
    }
}
