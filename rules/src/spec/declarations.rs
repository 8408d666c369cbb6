//! `[counters]` and `[marks]`: what sentences can remember.

use cozy_chess::Color;

use super::sentence::{self, Sentence};
use super::value::is_off;
use super::{Entry, Fault, Key, Layer, RuleSet, RulesError, as_set, key};
use crate::board::grid::Square;
use crate::spelling::{excerpt, list};

pub(crate) const MAX_COUNTERS: usize = 16;
pub(crate) const MAX_MARKS: usize = 8;

/// An entry of `[counters]`: a number for each side.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counter {
    /// In lower case.
    pub name: String,
    /// It is kept between 0 and this, which is at least 1.
    pub max: u8,
    /// Its value at the start.
    pub start: u8,
}

/// An entry of `[marks]`: a set of squares for each side.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mark {
    /// In lower case.
    pub name: String,
    /// Its squares at the start, as White sees them. Black's are mirrored unless it is shared.
    pub start: Vec<Square>,
    /// Whether there is one set for both sides.
    pub shared: bool,
    /// Whether its squares are walls.
    pub blocks: bool,
    /// Whether it belongs to the piece that stands there.
    pub travels: bool,
}

pub(super) trait Declaration: Clone + PartialEq {
    /// How one is written, after its name.
    const EXAMPLE: &str;

    /// Fails, with the reason, unless one may have this name.
    fn named(name: String) -> Result<Self, &'static str>;

    fn name(&self) -> &str;

    fn keys(&mut self) -> Vec<Key<'_>>;

    /// Checks the constraints and sorts its lists. An error continues a sentence that starts with the name.
    fn settle(&mut self) -> Result<(), String>;

    /// What `"off"` leaves of it.
    fn switched_off(self) -> Option<Self> {
        None
    }

    /// Its name, and its value in TOML.
    fn entry(&self) -> (&str, String) {
        (self.name(), self.written(|_, _| true))
    }

    /// Those of its keys that are `wanted`, by their place and their value, as a table in TOML.
    fn written(&self, wanted: impl Fn(usize, &toml::Value) -> bool) -> String {
        let mut copy = self.clone();
        let values = copy.keys().into_iter().map(|(key, value)| (key, value.write())).enumerate();
        let keys = values
            .filter(|(place, (_, value))| wanted(*place, value))
            .map(|(_, (key, value))| format!("{key} = {value}"));
        format!("{{ {} }}", Vec::from_iter(keys).join(", "))
    }
}

impl Declaration for Counter {
    const EXAMPLE: &str = "{ max = 10, start = 0 }";

    fn named(name: String) -> Result<Self, &'static str> {
        sentence::check_name(&name).map(|()| Self { name, ..Self::default() })
    }

    fn name(&self) -> &str {
        &self.name
    }

    fn keys(&mut self) -> Vec<Key<'_>> {
        vec![key("max", &mut self.max), key("start", &mut self.start)]
    }

    fn settle(&mut self) -> Result<(), String> {
        match self.max {
            0 => Err("needs a `max` from 1 to 255".into()),
            max if self.start > max => Err(format!("starts at {}, which is above its `max` of {max}", self.start)),
            _ => Ok(()),
        }
    }
}

impl Declaration for Mark {
    const EXAMPLE: &str = r#"{ start = ["e4"], shared = false, blocks = false, travels = false }"#;

    fn named(name: String) -> Result<Self, &'static str> {
        sentence::check_name(&name).map(|()| Self { name, ..Self::default() })
    }

    fn name(&self) -> &str {
        &self.name
    }

    fn keys(&mut self) -> Vec<Key<'_>> {
        let Self { start, shared, blocks, travels, .. } = self;
        vec![key("start", start), key("shared", shared), key("blocks", blocks), key("travels", travels)]
    }

    fn settle(&mut self) -> Result<(), String> {
        as_set("start", &mut self.start).map_err(|fault| format!("has a square twice: {}", fault.message()))
    }
}

/// Lays a table of declarations over `all`. An entry changes the keys that it names, and `"off"` removes it.
pub(super) fn apply<T: Declaration>(all: &mut Vec<T>, layer: &Layer<'_>, table: Entry<'_>) -> Result<(), RulesError> {
    for (key, value) in layer.subtable(table, &[&format!("name = {}", T::EXAMPLE)])? {
        let (name, written) = (key.get_ref().to_lowercase(), excerpt(key.get_ref()));
        let blank = T::named(name.clone())
            .map_err(|reason| layer.place(key).error(&format!("`{written}` cannot be a name"), Some(reason)))?;
        let earlier = all.iter().position(|other| other.name() == name).map(|index| all.remove(index));
        if is_off(value.get_ref()) {
            all.extend(blank.switched_off());
            continue;
        }
        let keys = value.get_ref().as_table().ok_or_else(|| {
            let help = format!("write `{written} = {}`", T::EXAMPLE);
            layer.place(value).error(&format!("`{written}` cannot have this value"), Some(&help))
        })?;
        let mut declared = earlier.unwrap_or(blank);
        layer.read_keys(&mut declared.keys(), keys)?;
        declared.settle().map_err(|cause| layer.place(value).error(&format!("`{written}` {cause}"), None))?;
        all.push(declared);
    }
    Ok(())
}

/// Adds the declarations of a mixed game's `other` side.
pub(super) fn merge<T: Declaration>(all: &mut Vec<T>, other: &[T]) -> Result<(), String> {
    for declared in other {
        match all.iter().find(|own| own.name() == declared.name()) {
            Some(own) if own != declared => return Err(format!("they declare `{}` differently", own.name())),
            Some(_) => {}
            None => all.push(declared.clone()),
        }
    }
    Ok(())
}

fn settle_all<T: Declaration>(all: &mut [T], table: &'static str, limit: usize) -> Result<(), Fault> {
    all.sort_by(|first, second| first.name().cmp(second.name()));
    Fault::unless(all.len() <= limit, table, &format!("has more than {limit} entries, which is the limit"))?;
    all.iter_mut().try_for_each(|declared| {
        let settled = sentence::check_name(declared.name()).map_err(|reason| format!("is no name, since {reason}"));
        settled
            .and(declared.settle())
            .map_err(|cause| Fault::new(table, format!("has `{}`, which {cause}", declared.name())))
    })
}

impl RuleSet {
    pub(super) fn settle_declarations(&mut self) -> Result<(), Fault> {
        settle_all(&mut self.counters, "counters", MAX_COUNTERS)?;
        settle_all(&mut self.marks, "marks", MAX_MARKS)?;
        let vocabulary = self.vocabulary();
        for mark in &mut self.marks {
            let cause = |cause| Fault::new("marks", format!("has `{}`, whose `start` {cause}", mark.name));
            super::Item::fit(&mut mark.start, &vocabulary).map_err(cause)?;
        }
        let names = Vec::from_iter(vocabulary.names());
        for (place, (table, name)) in names.iter().enumerate() {
            if let Some((first, _)) = names[..place].iter().find(|(_, other)| other == name) {
                let sort = first.trim_end_matches('s');
                return Err(Fault::new(table, format!("has `{name}`, which is the name of a {sort} too")));
            }
        }
        // A mixed game, or a set that was edited in code, may have other names than its sentences were read with.
        self.sides.iter().flat_map(|side| &side.sentences).try_for_each(|sentence| {
            let read = Sentence::parse(sentence.name(), sentence.text(), &vocabulary).map(drop);
            read.map_err(|mistake| Fault::new("rule", format!("has `{}`, which {}", sentence.name(), mistake.cause)))
        })
    }
}

impl Counter {
    pub(super) fn explanation(&self) -> String {
        format!(
            "Each side has a counter `{}`, which starts at {} and stays from 0 to {}.",
            self.name, self.start, self.max
        )
    }
}

impl Mark {
    /// The colours that have a set of their own. A shared one counts as White's.
    pub(crate) fn owners(&self) -> &'static [Color] {
        if self.shared { &[Color::White] } else { &Color::ALL }
    }

    pub(super) fn explanation(&self) -> String {
        let owner = if self.shared { "Both sides share" } else { "Each side has" };
        let start = match &self.start[..] {
            [] => "no square".into(),
            squares => list(squares, "and") + if self.shared { "" } else { " (mirrored for Black)" },
        };
        let walls = if self.blocks { " Its squares are walls, which no move enters or slides through." } else { "" };
        let travels = if self.travels { " It goes where the piece that has it goes." } else { "" };
        format!("{owner} a mark `{}`, which starts on {start}.{walls}{travels}", self.name)
    }
}
