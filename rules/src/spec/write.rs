//! A rule set as text: a whole rule file, or one line of what differs from chess.

use std::fmt::{self, Write};

use cozy_chess::Color;

use super::declarations::Declaration;
use super::keys::Mechanic;
use super::sentence::Sentence;
use super::value::OFF;
use super::{Item, Kind, RuleSet, SideRules};

const COMMENT_WIDTH: usize = 100;

/// A key whose value differs from chess. It prints as a part of a rule set's name: `white.rebirth.guard="after"`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setting {
    /// The dotted key, which starts with a colour if it holds for that colour alone.
    pub key: String,
    /// The value, in TOML.
    pub value: String,
    /// The key's default value, in TOML. Laying `key=default` over the rule set takes this setting back.
    pub default: String,
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.key, self.value)
    }
}

/// A table's name, and its keys with their values in TOML.
#[derive(Clone, PartialEq)]
struct Table {
    name: &'static str,
    entries: Vec<(&'static str, String)>,
}

impl Table {
    fn of(mechanic: &mut dyn Mechanic) -> Self {
        let entries = mechanic.keys().iter().map(|(key, value)| (*key, value.write().to_string())).collect();
        Self { name: mechanic.table(), entries }
    }

    fn all(side: &SideRules) -> impl Iterator<Item = Self> + use<> {
        Vec::from_iter(side.clone().mechanics_mut().into_iter().map(Self::of)).into_iter()
    }

    fn of_game(set: &RuleSet) -> [Self; 3] {
        set.clone().game_mechanics_mut().map(Self::of)
    }

    /// The entries that differ from those of `chess`.
    fn settings(&self, chess: &Self) -> Vec<Setting> {
        let changed = self.entries.iter().zip(&chess.entries).filter(|(own, default)| own != default);
        let setting = |((key, value), (_, default)): (&(_, String), &(_, String))| Setting {
            key: format!("{}.{key}", self.name),
            value: value.clone(),
            default: default.clone(),
        };
        changed.map(setting).collect()
    }

    fn write(&self, prefix: &str, out: &mut String) {
        _ = writeln!(out, "\n[{prefix}{}]", self.name);
        self.entries.iter().for_each(|(key, value)| _ = writeln!(out, "{key} = {value}"));
    }
}

impl RuleSet {
    /// The keys that differ from chess, in a fixed order. A key added in a later release is not among them until it
    /// is used, so they identify the game.
    pub fn settings(&self) -> Vec<Setting> {
        let chess = Self::default();
        let changed = self.top_level().into_iter().zip(chess.top_level()).filter(|(own, default)| own != default);
        let mut settings =
            Vec::from_iter(changed.map(|((key, value), (_, default))| Setting { key: key.into(), value, default }));
        settings.extend(
            Table::of_game(self).iter().zip(Table::of_game(&chess)).flat_map(|(own, default)| own.settings(&default)),
        );

        let [white, black] = self.sides.each_ref().map(|side| {
            let tables = Table::all(side).zip(Table::all(chess.side(Color::White)));
            tables.flat_map(|(own, default)| own.settings(&default)).collect::<Vec<_>>()
        });
        settings.extend(white.iter().filter(|setting| black.contains(setting)).cloned());
        for (color, own, other) in [("white", &white, &black), ("black", &black, &white)] {
            let only_own = own.iter().filter(|setting| !other.contains(setting));
            settings
                .extend(only_own.map(|setting| Setting { key: format!("{color}.{}", setting.key), ..setting.clone() }));
        }
        for (table, entries) in self.named_tables() {
            let undoing = |name: &str| Kind::named(name.into()).ok().filter(|_| table.ends_with("kinds"))?.undoing();
            let setting = |(name, value)| Setting {
                key: format!("{table}.{name}"),
                value,
                default: undoing(name).unwrap_or(format!("{OFF:?}")),
            };
            settings.extend(entries.into_iter().map(setting));
        }
        settings
    }

    /// The keys that are in no table, with their values in TOML.
    fn top_level(&self) -> [(&'static str, String); 3] {
        [
            ("start", self.start.to_toml()),
            ("leaves_out", self.leaves_out.to_toml()),
            ("notation", self.notation.to_toml()),
        ]
        .map(|(key, value)| (key, value.to_string()))
    }

    /// The tables whose keys the designer names, each with its keys and their values in TOML. The sentences that both
    /// sides begin with are common, and the others are each colour's, which keeps their order.
    fn named_tables(&self) -> [(&'static str, Vec<(&str, String)>); 9] {
        fn written(sentences: &[Sentence]) -> Vec<(&str, String)> {
            Vec::from_iter(
                sentences.iter().map(|sentence| (sentence.name(), toml::Value::from(sentence.text()).to_string())),
            )
        }
        let [white, black] = self.sides.each_ref().map(|side| &side.sentences[..]);
        let common = white.iter().zip(black).take_while(|(white, black)| white == black).count();
        let is_common = |kind: &&Kind| self.sides.iter().all(|side| side.kinds.contains(kind));
        let own_kinds =
            |color| self.side(color).kinds.iter().filter(|kind| !is_common(kind)).map(Declaration::entry).collect();
        [
            ("zones", self.zones.iter().map(|(name, zone)| (name.as_str(), zone.to_toml().to_string())).collect()),
            ("kinds", self.sides[0].kinds.iter().filter(is_common).map(Declaration::entry).collect()),
            ("white.kinds", own_kinds(Color::White)),
            ("black.kinds", own_kinds(Color::Black)),
            ("counters", self.counters.iter().map(Declaration::entry).collect()),
            ("marks", self.marks.iter().map(Declaration::entry).collect()),
            ("rule", written(&white[..common])),
            ("white.rule", written(&white[common..])),
            ("black.rule", written(&black[common..])),
        ]
    }

    /// The whole game on one line, without its name: `chess` and then the [settings](Self::settings), joined by `+`.
    ///
    /// ```
    /// let set = rulesmith_rules::RuleSet::load("amazon+white.castling.allowed=false")?;
    /// assert_eq!(set.to_line(), r#"chess+pieces.queen="QN"+white.castling.allowed=false"#);
    /// # Ok::<(), rulesmith_rules::RulesError>(())
    /// ```
    pub fn to_line(&self) -> String {
        self.settings().iter().fold("chess".into(), |line, setting| format!("{line}+{setting}"))
    }

    /// A rule file that sets every key, with the rules in plain words as comments.
    pub fn to_toml(&self) -> String {
        let mut out = String::new();
        let explanation = self.explain();
        if explanation.rules.is_empty() {
            write_comment("These are the rules of chess.", &mut out);
        }
        let rulings = explanation.rulings.iter().map(|ruling| format!("Ruling: {ruling}"));
        for paragraph in explanation.rules.iter().cloned().chain(rulings) {
            write_comment(&paragraph, &mut out);
        }

        _ = writeln!(out, "\nname = {}", self.name.to_toml());
        _ = writeln!(out, "description = {}", self.description.to_toml());
        for (entry @ (key, value), default) in self.top_level().iter().zip(Self::default().top_level()) {
            if *key == "start" || *entry != default {
                _ = writeln!(out, "{key} = {value}");
            }
        }
        let sentences = || self.sides.iter().flat_map(|side| &side.sentences);
        let mut accepted = self.sentence_names();
        accepted.retain(|&name| sentences().any(|sentence| sentence.name() == name && sentence.accepts_warnings));
        if !accepted.is_empty() {
            _ = writeln!(out, "accept_warnings = {}", toml::Value::from(accepted));
        }
        for (table, entries) in self.named_tables().iter().filter(|(_, entries)| !entries.is_empty()) {
            _ = writeln!(out, "\n[{table}]");
            entries.iter().for_each(|(name, value)| _ = writeln!(out, "{name} = {value}"));
        }
        Table::of_game(self).iter().for_each(|table| table.write("", &mut out));
        for (white, black) in Table::all(self.side(Color::White)).zip(Table::all(self.side(Color::Black))) {
            if white == black {
                white.write("", &mut out);
            } else {
                white.write("white.", &mut out);
                black.write("black.", &mut out);
            }
        }
        out
    }
}

fn write_comment(paragraph: &str, out: &mut String) {
    let mut line = String::from("#");
    for word in paragraph.split_whitespace() {
        if line.len() + word.len() >= COMMENT_WIDTH {
            _ = writeln!(out, "{line}");
            line = "#  ".into();
        }
        _ = write!(line, " {word}");
    }
    _ = writeln!(out, "{line}");
}
