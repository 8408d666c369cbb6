//! Words for messages: the nearest valid spelling, and lists in prose.

use cozy_chess::{Color, Piece};

/// Longer text is no misspelling of anything, and comparing it would be slow.
const LONGEST_WORD: usize = 64;

/// The candidate that `word` is most likely a misspelling of, if any is close.
///
/// ```
/// assert_eq!(rulesmith_rules::nearest("rebrith", ["chess", "rebirth"]), Some("rebirth"));
/// assert_eq!(rulesmith_rules::nearest("shogi", ["chess", "rebirth"]), None);
/// ```
pub fn nearest<S: AsRef<str>>(word: &str, candidates: impl IntoIterator<Item = S>) -> Option<S> {
    if word.len() > LONGEST_WORD {
        return None;
    }
    let word = word.to_lowercase();
    let likeness = |candidate: &S| {
        let candidate = candidate.as_ref().to_lowercase();
        let is_part = word.len() >= 3 && (candidate.contains(&word) || word.contains(&candidate));
        strsim::normalized_damerau_levenshtein(&word, &candidate) + if is_part { 0.4 } else { 0.0 }
    };
    candidates
        .into_iter()
        .map(|candidate| (likeness(&candidate), candidate))
        .filter(|(likeness, _)| *likeness >= 0.5)
        .reduce(|best, next| if next.0 > best.0 { next } else { best })
        .map(|(_, candidate)| candidate)
}

/// Says what `word` could have been: the nearest of `valid`, and all of them.
pub(crate) fn suggest(word: &str, valid: &[&str]) -> String {
    let all = list(valid.iter().map(|word| format!("`{word}`")), "or");
    match nearest(word, valid) {
        Some(near) => format!("did you mean `{near}`? Accepted here: {all}"),
        None => format!("accepted here: {all}"),
    }
}

/// "a, b and c", with the given conjunction.
pub(crate) fn list<T: ToString>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {conjunction} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// Text from a user, cut to a length that fits a message and with its control characters escaped.
pub(crate) fn excerpt(text: &str) -> String {
    const LENGTH: usize = 100;
    let visible = |c: char| if c.is_control() { c.escape_default().to_string() } else { c.to_string() };
    let ellipsis = if text.chars().nth(LENGTH).is_some() { "…" } else { "" };
    text.chars().take(LENGTH).map(visible).collect::<String>() + ellipsis
}

pub(crate) fn piece_name(piece: Piece) -> &'static str {
    ["pawn", "knight", "bishop", "rook", "queen", "king"][piece as usize]
}

/// "a rook or knight", or "an archbishop".
pub(crate) fn any_of(kinds: &[impl ToString]) -> String {
    let names = list(kinds.iter().map(ToString::to_string), "or");
    let starts_with_vowel = names.starts_with(['a', 'e', 'i', 'o', 'u']) && !names.starts_with("uni");
    format!("{} {names}", if starts_with_vowel { "an" } else { "a" })
}

pub(crate) fn piece_names(pieces: &[Piece], conjunction: &str) -> String {
    list(pieces.iter().map(|&piece| piece_name(piece)), conjunction)
}

pub(crate) fn color_name(color: Color) -> &'static str {
    ["White", "Black"][color as usize]
}

/// With single spaces in the place of all white space and control characters.
pub(crate) fn one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
