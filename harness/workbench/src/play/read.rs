//! A game from a pasted FEN or PGN.

use rulesmith_rules::{RuleSet, Rules, pgn};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::gallery::short_rule_file;
use crate::request::{MAX_PLIES, Refusal, load};

#[derive(Deserialize)]
pub struct Pasted {
    rules: String,
    text: String,
}

/// Of several games it takes the first. One whose tags name other rules comes with their rule file.
pub fn read(Pasted { rules, text }: &Pasted) -> Result<Value, Refusal> {
    let (rules, text) = (load(rules)?, text.trim());
    let first_word = text.split_whitespace().next().ok_or_else(|| Refusal::new("Paste a FEN or a PGN first."))?;
    if first_word.contains('/') && !first_word.starts_with(['[', '{']) && !first_word.contains('.') {
        return Ok(json!({ "fen": pgn::read_fen(&rules, text)?.0.fen(), "moves": [] }));
    }
    let written = pgn::read(text).next().ok_or_else(|| Refusal::new("That is neither a FEN nor a PGN."))??;
    let tagged = match (written.tag("Variant"), written.tag("Rules")) {
        (variant, line @ Some(_)) => Some(pgn::tagged_rules(variant, line)?),
        // A name alone may be that of the designer's own game.
        (variant @ Some(_), None) => pgn::tagged_rules(variant, None).ok(),
        (None, None) => None,
    };
    let other: Option<RuleSet> = tagged.filter(|set| !set.same_rules(rules.set()));
    let rules = other.as_ref().map_or(Ok(rules), Rules::new)?;
    let game = written.play(&rules)?;
    if game.moves().len() > MAX_PLIES {
        return Err(Refusal::new(format!("a game may have at most {MAX_PLIES} plies here")));
    }
    Ok(json!({
        "fen": if *game.start() == rules.start() { String::new() } else { game.start().fen() },
        "moves": Vec::from_iter(game.plies().map(|(position, mv)| position.uci(mv))),
        "rules": other.as_ref().map(short_rule_file),
    }))
}
