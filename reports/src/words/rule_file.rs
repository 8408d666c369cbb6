//! A rule set as a file to copy.

use rulesmith_rules::RuleSet;

use crate::shorten;

/// A file with the keys that differ from chess, which needs no other file.
pub(super) fn rule_file(set: &RuleSet, name: &str) -> String {
    let words = [("name", name.to_owned()), ("description", shorten::sentence(&set.description))];
    let words = words
        .into_iter()
        .filter(|(_, text)| !text.is_empty())
        .map(|(key, text)| format!("{key} = {}\n", quoted(&text)));
    words.chain(set.settings().iter().map(|setting| format!("{} = {}\n", setting.key, setting.value))).collect()
}

/// A string of TOML. What a forum could take for markup is escaped too.
fn quoted(text: &str) -> String {
    let escape = |letter: char| match letter {
        '"' | '\\' => format!("\\{letter}"),
        _ if letter == '<' || letter.is_control() => format!("\\u{:04X}", u32::from(letter)),
        _ => letter.into(),
    };
    format!("\"{}\"", String::from_iter(text.chars().map(escape)).replace("](", "]\\u0028"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rule_file_of_every_built_in_loads_as_the_same_rules() {
        for name in RuleSet::builtin_names().chain(["rebirth+white.rebirth.guard=after+black.promotion.h=[rook]"]) {
            let mut set = RuleSet::load(name).unwrap();
            set.description = "<b>[a](b) \"c\" \\".into();
            let loaded = RuleSet::from_toml(&rule_file(&set, name)).unwrap_or_else(|error| panic!("{name}: {error}"));
            assert!(loaded.same_rules(&set) && loaded.description == set.description, "{name}");
        }
    }
}
