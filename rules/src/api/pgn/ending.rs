//! Why a game ended outside the rules, from a remark such as `Anna won on time`.

use crate::board::Reason;

/// How the PGN standard, playing sites and match runners say it. The first that fits holds.
const PHRASES: [(Reason, &[&str]); 4] = [
    (Reason::Resignation, &["resign"]),
    (Reason::Time, &["time forfeit", "on time", "out of time", "timeout"]),
    (Reason::Adjudication, &["adjudicat"]),
    (Reason::Forfeit, &["abandon", "infraction", "illegal move", "disconnect", "stalled", "forfeit"]),
];
/// What may follow a phrase within its last word.
const SUFFIXES: [&str; 10] = ["", "s", "e", "es", "ed", "ing", "ion", "ation", "ment", "ure"];
/// What stands just before one of these is a player's name, which says nothing about the ending.
const VERBS: [&str; 11] = [
    "won",
    "wins",
    "lost",
    "loses",
    "ran",
    "resigned",
    "resigns",
    "forfeited",
    "forfeits",
    "disconnected",
    "disconnects",
];

/// `players` are the names in the game's tags.
pub(super) fn stated_reason(remark: &str, players: [&str; 2]) -> Option<Reason> {
    let remark = without_names(&remark.to_lowercase(), players);
    let words = Vec::from_iter(remark.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()));
    if words == ["time"] {
        return Some(Reason::Time);
    }
    let text = format!(" {} ", words.join(" "));
    let is_said = |phrase: &&str| {
        text.match_indices(phrase).any(|(start, _)| {
            let suffix = text[start + phrase.len()..].split(' ').next().unwrap_or_default();
            text[..start].ends_with(' ') && SUFFIXES.contains(&suffix)
        })
    };
    PHRASES.iter().find(|(_, phrases)| phrases.iter().any(is_said)).map(|&(reason, _)| reason)
}

/// A name is as long as a tag gives it, and otherwise one word.
fn without_names(remark: &str, players: [&str; 2]) -> String {
    let players = players.map(str::to_lowercase);
    let players = players.each_ref().map(|name| Vec::from_iter(name.split_whitespace()));
    let mut kept: Vec<&str> = Vec::new();
    for word in remark.split_whitespace() {
        if VERBS.contains(&word.trim_end_matches(|c: char| c.is_ascii_punctuation())) {
            let tagged = players.iter().filter(|name| kept.ends_with(name)).map(Vec::len).max();
            kept.truncate(kept.len().saturating_sub(tagged.unwrap_or(0).max(1)));
        }
        kept.push(word);
    }
    kept.join(" ")
}
