//! Rule files to start from: the built-ins, the manual's examples, and any rule set written out.

use std::fmt::Write;

use rulesmith_reports::parts;
use rulesmith_rules::{IniSection, RuleSet};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::request::{Refusal, load};
use crate::write::with_value;

const BUILTINS: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/builtin.rs"));
const EXAMPLES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/examples.rs"));

#[derive(Deserialize)]
pub struct IniFile {
    ini: String,
}

pub fn list() -> Result<Value, Refusal> {
    let text_of = |name| BUILTINS.iter().find(|(file, _)| file.strip_suffix(".toml") == Some(name)).map(|file| file.1);
    let builtins = RuleSet::builtin_names().filter_map(text_of).map(|text| entry(text, "my-"));
    let examples = EXAMPLES.iter().map(|(_, text)| entry(text, ""));
    let (builtins, examples): (Result<Vec<_>, _>, Result<Vec<_>, _>) = (builtins.collect(), examples.collect());
    Ok(json!({ "builtins": builtins?, "examples": examples? }))
}

/// The name of its copy gets `prefix`, since a study refuses two games of one name and a built-in may be the baseline.
fn entry(text: &str, prefix: &str) -> Result<Value, Refusal> {
    let rules = load(text)?;
    let RuleSet { name, description, .. } = rules.set();
    let copy = with_value(text, &["name"], &format!("{prefix}{name}").into())?;
    Ok(json!({ "name": name, "description": description, "view": parts::view(&rules.start()), "rules": copy }))
}

/// A rule file that needs no other, and sets only the keys that differ from chess.
pub fn short_rule_file(set: &RuleSet) -> String {
    let is_builtin = RuleSet::builtin_names().any(|name| name == set.name);
    let name = format!("{}{}", if is_builtin { "my-" } else { "" }, set.name);
    let mut text = format!("name = {}\n", toml::Value::from(name));
    if !set.description.is_empty() {
        _ = writeln!(text, "description = {}", toml::Value::from(&*set.description));
    }
    let (settings, mut tables) = (set.settings(), vec![("", String::new())]);
    for setting in &settings {
        let (table, key) = setting.key.rsplit_once('.').unwrap_or(("", &setting.key));
        let line = format!("{key} = {}\n", setting.value);
        match tables.iter_mut().find(|(name, _)| *name == table) {
            Some((_, lines)) => *lines += &line,
            None => tables.push((table, format!("\n[{table}]\n{line}"))),
        }
    }
    text.extend(tables.into_iter().map(|(_, lines)| lines));
    // Naming a table may turn it on, so a rule set that sets a key of an idle table needs all of its keys.
    if RuleSet::from_toml(&text).is_ok_and(|short| short.same_rules(set)) { text } else { set.to_toml() }
}

/// The sections of a `variants.ini`, each as a rule file or with the reason that it is refused.
pub fn from_ini(IniFile { ini }: &IniFile) -> Result<Value, Refusal> {
    let entry = |IniSection { name, rules, .. }: &IniSection| match rules {
        Ok(set) => json!({ "name": name, "rules": short_rule_file(set), "warnings": set.ini_warnings }),
        Err(error) => json!({ "name": name, "error": error.to_string() }),
    };
    Ok(json!({ "sections": Vec::from_iter(IniSection::all_in_text(ini)?.iter().map(entry)) }))
}
