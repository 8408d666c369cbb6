//! One layer of keys, laid over a rule set in the making.

use std::collections::HashMap;
use std::rc::Rc;

use cozy_chess::Color;
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::error::{Place, Source};
use super::rule_table::RuleTable;
use super::value::Value;
use super::{Fault, Item, Key, RuleSet, RulesError, SideRules, declarations, key, zones};
use crate::spelling::{excerpt, nearest, suggest};

const COLORS: [(&str, Color); 2] = [("white", Color::White), ("black", Color::Black)];
const GAME_KEYS: [&str; 10] =
    ["name", "description", "extends", "start", "leaves_out", "notation", "accept_warnings", "draws", "white", "black"];
/// The other tables for the whole game.
const GAME_TABLES: [&str; 7] = ["board", "shuffle", "zones", "counters", "marks", "parameters", "example"];
const KINDS: &str = "kinds";
const RULE: &str = "rule";
/// The key that turns a mechanic on, which naming its table also does.
const ENABLED: &str = "enabled";

pub(crate) type Entry<'a> = (&'a Spanned<DeString<'a>>, &'a Spanned<DeValue<'a>>);

/// A parsed rule file, or a part that sets one key.
pub(crate) struct Layer<'a> {
    pub source: Rc<Source>,
    pub table: DeTable<'a>,
}

/// The keys so far, and where each was last set.
#[derive(Default)]
pub(crate) struct Draft {
    set: RuleSet,
    sentences: RuleTable,
    places: HashMap<(Option<Color>, Option<&'static str>, &'static str), Place>,
}

impl Layer<'_> {
    pub fn place<T>(&self, spanned: &Spanned<T>) -> Place {
        Place { source: Rc::clone(&self.source), span: spanned.span() }
    }

    /// The value of `name`, `description` or `extends`.
    pub fn text(&self, key: &str) -> Result<Option<(String, Place)>, RulesError> {
        let Some(entry) = self.table.get_key_value(key) else { return Ok(None) };
        let mut text = String::new();
        self.read(&mut text, entry).map(|place| Some((text, place)))
    }

    pub fn read(&self, field: &mut impl Item, entry: Entry<'_>) -> Result<Place, RulesError> {
        self.read_value(&mut *key("", field).1, entry)
    }

    fn read_value(&self, field: &mut dyn Value, (key, value): Entry<'_>) -> Result<Place, RulesError> {
        let place = self.place(value);
        match field.read(value.get_ref()) {
            Ok(()) => Ok(place),
            Err(help) => Err(place.error(&format!("`{}` cannot have this value", key.get_ref()), Some(&help))),
        }
    }

    /// Reads each key of `table` into the field of that name. Gives the names that were read, with their places.
    pub fn read_keys(
        &self,
        fields: &mut [Key<'_>],
        table: &DeTable<'_>,
    ) -> Result<Vec<(&'static str, Place)>, RulesError> {
        let names: Vec<&str> = fields.iter().map(|(name, _)| *name).collect();
        let mut places = Vec::new();
        for entry @ (key, _) in table {
            let field = fields.iter_mut().find(|(name, _)| name == key.get_ref());
            let (name, field) = field.ok_or_else(|| self.unknown(key, &names))?;
            places.push((*name, self.read_value(&mut **field, entry)?));
        }
        Ok(places)
    }

    pub fn subtable<'t>(&self, (key, value): Entry<'t>, keys: &[&str]) -> Result<&'t DeTable<'t>, RulesError> {
        let name = key.get_ref();
        value.get_ref().as_table().ok_or_else(|| {
            let help = format!("write `[{name}]`, or set a key in it such as `{name}.{}`", keys[0]);
            self.place(value).error(&format!("`{name}` is a table, not a single value"), Some(&help))
        })
    }

    pub fn unknown(&self, key: &Spanned<DeString<'_>>, valid: &[&str]) -> RulesError {
        let name = key.get_ref();
        let help = match home_of(name) {
            Some(home) if nearest(name, valid).is_none_or(|near| near != name) => format!("`{name}` belongs {home}"),
            _ => suggest(name, valid),
        };
        self.place(key).error(&format!("unknown key `{}`", excerpt(name)), Some(&help))
    }
}

impl Draft {
    /// Applies a layer's own keys: the common ones first, and then each colour's.
    pub fn apply(&mut self, layer: &Layer<'_>) -> Result<(), RulesError> {
        let mut tables = Vec::from_iter(SideRules::default().mechanics().iter().map(|mechanic| mechanic.table()));
        tables.extend([KINDS, RULE]);
        for entry @ (key, _) in &layer.table {
            match key.get_ref().as_ref() {
                "start" => _ = self.places.insert((None, None, "start"), layer.read(&mut self.set.start, entry)?),
                "leaves_out" => _ = layer.read(&mut self.set.leaves_out, entry)?,
                "notation" => _ = layer.read(&mut self.set.notation, entry)?,
                "draws" | "board" | "shuffle" => self.apply_table(layer, None, entry)?,
                "zones" => {
                    self.places.insert((None, None, "zones"), layer.place(key));
                    zones::apply(&mut self.set.zones, layer, entry)?;
                }
                "counters" => declarations::apply(&mut self.set.counters, layer, entry)?,
                "marks" => declarations::apply(&mut self.set.marks, layer, entry)?,
                "parameters" => self.sentences.parameters.apply(layer, entry)?,
                name if GAME_KEYS.contains(&name) || GAME_TABLES.contains(&name) => {}
                name if tables.contains(&name) => {
                    Color::ALL.into_iter().try_for_each(|color| self.apply_table(layer, Some(color), entry))?;
                }
                name if self.sentences.parameters.has(name) => {
                    let help = format!("`{name}` is a parameter, so write `parameters.{name}`");
                    return Err(layer.place(key).error(&format!("unknown key `{name}`"), Some(&help)));
                }
                _ => return Err(layer.unknown(key, &[&GAME_KEYS[..], &tables, &GAME_TABLES].concat())),
            }
        }
        for (name, color) in COLORS {
            let Some(colored) = layer.table.get_key_value(name) else { continue };
            for entry @ (key, _) in layer.subtable(colored, &["castling.allowed"])? {
                if !tables.contains(&key.get_ref().as_ref()) {
                    return Err(layer.unknown(key, &tables));
                }
                self.apply_table(layer, Some(color), entry)?;
            }
        }
        layer
            .table
            .get_key_value("accept_warnings")
            .map_or(Ok(()), |entry| self.sentences.accept_warnings(layer, entry))
    }

    /// Reads the sentences, whose counters and marks are now known, and hands the keys to `compile`. That checks the
    /// constraints, which hold only for the last layer's result.
    pub fn finish<T>(mut self, compile: impl FnOnce(RuleSet) -> Result<T, Fault>) -> Result<T, RulesError> {
        let vocabulary = self.set.vocabulary();
        for color in Color::ALL {
            self.set.sides[color as usize].sentences = self.sentences.parse(color, &vocabulary)?;
        }
        self.sentences.parameters.check_used()?;
        let place =
            |fault: &Fault| fault.keys.iter().find_map(|&key| self.places.get(&(fault.color, fault.table, key)));
        compile(self.set)
            .map_err(|fault| place(&fault).map_or_else(|| fault.unplaced(), |at| at.error(&fault.message(), None)))
    }

    /// Applies one colour's side table, or one of the whole game if there is no colour.
    fn apply_table(&mut self, layer: &Layer<'_>, color: Option<Color>, entry: Entry<'_>) -> Result<(), RulesError> {
        let name = entry.0.get_ref();
        let mechanics = match color {
            None => self.set.game_mechanics_mut().into(),
            Some(color) if name == RULE => return self.sentences.apply(color, layer, entry),
            Some(color) if name == KINDS => {
                self.places.insert((None, None, KINDS), layer.place(entry.0));
                return declarations::apply(&mut self.set.sides[color as usize].kinds, layer, entry);
            }
            Some(color) => self.set.sides[color as usize].mechanics_mut(),
        };
        let mechanic =
            mechanics.into_iter().find(|mechanic| mechanic.table() == name).expect("the caller knows the table");
        let table = mechanic.table();
        let mut fields = mechanic.keys();
        let names: Vec<&str> = fields.iter().map(|(name, _)| *name).collect();
        if let Some((_, enabled)) = fields.iter_mut().find(|(name, _)| *name == ENABLED) {
            enabled.read(&DeValue::Boolean(true)).expect("`enabled` is a boolean");
        }
        let places = layer.read_keys(&mut fields, layer.subtable(entry, &names)?)?;
        self.places.extend(places.into_iter().map(|(name, place)| ((color, Some(table), name), place)));
        Ok(())
    }
}

/// Where a key that was written in the wrong table belongs, if it has one home.
fn home_of(key: &str) -> Option<String> {
    if GAME_KEYS.contains(&key) {
        return Some("at the top level of the file, above the first table".into());
    }
    if GAME_TABLES.contains(&key) {
        return Some(format!("to the whole game, as the table `[{key}]`"));
    }
    let (mut set, mut side) = (RuleSet::default(), SideRules::default());
    let mechanics = side.mechanics_mut().into_iter().chain(set.game_mechanics_mut());
    let mut homes = Vec::new();
    for mechanic in mechanics {
        if mechanic.table() == key {
            return Some(format!("in brackets, as the table `[{key}]`"));
        }
        if mechanic.keys().iter().any(|(name, _)| *name == key) {
            homes.push(mechanic.table());
        }
    }
    let [home] = homes[..] else { return None };
    Some(format!("in the table `[{home}]`, as `{home}.{key}`"))
}
