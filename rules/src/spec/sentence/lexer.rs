//! From the text of a sentence to its words.

use std::ops::Range;

use cozy_chess::Piece;

use super::Mistake;
use crate::board::grid::File;
use crate::spelling::{excerpt, piece_name};

pub const MAX_WORDS: usize = 400;

/// Signs, each with its plain form. A longer one comes before its beginning.
const SIGNS: [(&str, &str); 21] = [
    ("<=", "<="),
    (">=", ">="),
    ("!=", "!="),
    ("==", "="),
    ("≤", "<="),
    ("≥", ">="),
    ("≠", "!="),
    ("–", "-"),
    ("‑", "-"),
    ("−", "-"),
    ("<", "<"),
    (">", ">"),
    ("=", "="),
    (":", ":"),
    (",", ","),
    ("/", "/"),
    ("(", "("),
    (")", ")"),
    ("+", "+"),
    ("-", "-"),
    (".", "."),
];

const SPELLINGS: [(&str, &str); 4] = [("are", "is"), ("color", "colour"), ("pieces", "piece"), ("squares", "square")];

/// A word, a number or a sign.
#[derive(Clone, Debug)]
pub struct Token {
    /// In lower case and in the singular.
    pub word: String,
    /// Where it is written.
    pub span: Range<usize>,
}

/// The words of `text`, without comments, articles and a closing full stop.
pub fn tokens(text: &str) -> Result<Vec<Token>, Mistake> {
    let mut all = split(text)?;
    all.pop_if(|last| last.word == ".");
    let mut kept: Vec<Token> = Vec::new();
    for (index, token) in all.iter().enumerate() {
        let next = all.get(index + 1).map(|next| next.word.as_str());
        let is_article = matches!(token.word.as_str(), "a" | "an" | "the")
            && !(token.word == "a" && is_file_letter(&kept, next))
            && !(token.word == "a"
                && next == Some("-")
                && all.get(index + 2).is_some_and(|after| after.word == "file"))
            && !is_alfil(&text[token.span.clone()], &kept, next);
        if !is_article {
            kept.push(token.clone());
        }
    }
    Ok(kept)
}

/// The words of `text` as they are written, with its articles.
pub fn written_words(text: &str) -> Vec<String> {
    split(text).unwrap_or_default().into_iter().map(|token| text[token.span].to_lowercase()).collect()
}

fn split(text: &str) -> Result<Vec<Token>, Mistake> {
    let (mut tokens, mut rest) = (Vec::new(), text.trim_start());
    while let Some(first) = rest.chars().next() {
        let start = text.len() - rest.len();
        let until = |ends: fn(char) -> bool| rest.find(ends).unwrap_or(rest.len());
        let (length, word) = if first == '#' {
            (until(|letter| letter == '\n'), None)
        } else if first.is_alphanumeric() {
            let length = until(|letter| !letter.is_alphanumeric());
            (length, Some(plain_word(&rest[..length])))
        } else if let Some((written, sign)) = SIGNS.iter().find(|(written, _)| rest.starts_with(written)) {
            (written.len(), Some((*sign).to_owned()))
        } else {
            return Err(stray(first, start));
        };
        tokens.extend(word.map(|word| Token { word, span: start..start + length }));
        if tokens.len() > MAX_WORDS {
            let cause = format!("is too long: a sentence may have at most {MAX_WORDS} words and signs");
            return Err(Mistake::new(start..start + length, cause, "split it into several sentences"));
        }
        rest = rest[length..].trim_start();
    }
    Ok(tokens)
}

/// A word as the parser compares it.
pub fn plain_word(written: &str) -> String {
    let word = written.to_lowercase();
    let kind = word.strip_suffix('s').filter(|singular| kind_named(singular).is_some());
    let spelling = SPELLINGS.iter().find(|(other, _)| *other == word).map(|&(_, plain)| plain);
    kind.or(spelling).unwrap_or(&word).to_owned()
}

pub fn kind_named(word: &str) -> Option<Piece> {
    Piece::ALL.into_iter().find(|&piece| piece_name(piece) == word)
}

fn stray(sign: char, start: usize) -> Mistake {
    let help = match sign {
        '\'' | '’' => "write words out, as in `cannot`, `is not` and `enemy king`",
        ';' => "join effects with `,`, or write a second sentence",
        '&' | '|' => "join conditions with `and` or `or`, and sets with `/`",
        _ => "a sentence is made of words, numbers and the signs : , / ( ) + - = < >",
    };
    let cause = format!("has the sign `{}`, which means nothing here", excerpt(&sign.to_string()));
    Mistake::new(start..start + sign.len_utf8(), cause, help)
}

/// Whether an `a` is that of `file a`, `file a-a` or `file h/a`.
fn is_file_letter(before: &[Token], next: Option<&str>) -> bool {
    let is_letter = |word: &str| word.parse::<File>().is_ok();
    let mut earlier = before.iter().rev().map(|token| token.word.as_str()).peekable();
    let continues_list = earlier.peek() == Some(&"/");
    let opens_list = earlier.find(|word| !is_letter(word) && !matches!(*word, "-" | "/"));
    let is_due = before.last().is_some_and(|last| !is_letter(&last.word));
    let starts_set = next.is_some_and(|next| kind_named(next).is_some() || STARTS_OF_SETS.contains(&next));
    matches!(opens_list, Some("file" | "files")) && is_due && !(continues_list && starts_set)
}

const STARTS_OF_SETS: [&str; 6] = ["piece", "square", "light", "dark", "file", "rank"];

/// Whether what looks like an article is a Betza string.
fn is_alfil(written: &str, before: &[Token], next: Option<&str>) -> bool {
    let follows_as = matches!(before, [.., verb, last]
        if last.word == "as" && matches!(verb.word.as_str(), "move" | "quietly" | "capture"));
    let ends_clause = matches!(next, None | Some("if" | "unless"));
    matches!(written, "A" | "AN") && (next == Some("from") || follows_as && ends_clause)
}
