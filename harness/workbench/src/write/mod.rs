//! Writing a rule file: what it says, what is wrong with it, and the edits that the page makes for the designer.

mod betza;
mod complete;
mod edit;
mod example;
mod fault;
mod piece;
mod setup;

use rulesmith_reports::parts;
use rulesmith_rules::{IniSection, Rules};
use serde_json::{Value, json};

pub use self::complete::complete;
pub use self::edit::with_value;
pub use self::example::example;
use self::fault::Fault;
pub use self::piece::piece;
pub use self::setup::set_up;
use crate::request::{Refusal, RuleFile, load};

/// A fault in the text is an answer, since the designer is still typing.
pub fn describe(RuleFile { rules: text }: &RuleFile) -> Value {
    match load(text) {
        Ok(rules) => description(&rules, text),
        Err(error) => json!({ "fault": Fault::of_error(&error.to_string(), text) }),
    }
}

fn description(rules: &Rules, text: &str) -> Value {
    let (set, general, start) = (rules.set(), rules.general(), rules.start());
    let explanation = set.explain_in_prose();
    let kind = |piece| json!({ "name": general.name(piece).to_string(), "letter": general.letter(piece).to_string() });
    json!({
        "name": set.name,
        "description": set.description,
        "line": set.to_line(),
        "rules": explanation.rules,
        "rulings": explanation.rulings,
        "warnings": Vec::from_iter(set.warnings().iter().map(|warning| Fault::of_warning(warning, text))),
        "fen": start.fen(),
        "starts": rules.start_count(),
        "view": parts::view(&start),
        "kinds": Vec::from_iter(general.kinds().into_iter().map(kind)),
        "diagrams": parts::move_diagrams(rules),
    })
}

pub fn to_ini(RuleFile { rules: text }: &RuleFile) -> Result<Value, Refusal> {
    let rules = load(text)?;
    Ok(json!({ "ini": rules.set().to_ini(&section_name(&rules.set().name))? }))
}

/// One word for a rule set. Fairy-Stockfish ignores a section that has the name of one of its own games.
pub fn section_name(name: &str) -> String {
    let words = name.strip_suffix(".toml").unwrap_or(name).split(|letter: char| !letter.is_ascii_alphanumeric());
    let name = Vec::from_iter(words.filter(|word| !word.is_empty()).take(8)).join("-").to_lowercase();
    if name.is_empty() || IniSection::is_built_in(&name) { format!("my-{name}") } else { name }
}

/// The page counts places in a text in the units of UTF-16.
fn page_length(text: &str) -> usize {
    text.encode_utf16().count()
}
