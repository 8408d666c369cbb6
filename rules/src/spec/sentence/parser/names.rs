//! The names that a designer gives: to counters, marks, chosen squares and the kind of a `for each`.

use super::super::lexer::{Token, kind_named, plain_word};
use super::{Expected, Parsed, Parser};
use crate::board::{KindName, Size};
use crate::spelling::excerpt;

/// The words of the language, besides the kinds. A word that is added later is not listed, since a rule file may
/// already use it as a name.
const RESERVED: &str = "a add after again all am an and any as at attacked be between black by can cannot capture \
    captured castle castling check choose clear colour convert count dark do draw each empty en ended enemy exactly \
    except file for forbid from has have i if in instead into is least leaving light lose mark may most move mover \
    moving must my next no not nothing number of on only or origin pass passant piece play promotion put quiet \
    quietly rank remove seen set shifted square step subtract swap target the their there through to turn unless \
    unmark unmoved victim where white win with";

/// What the words of a rule set's sentences may name. The names are in lower case.
#[derive(Clone, Debug)]
pub struct Vocabulary {
    pub counters: Vec<String>,
    pub marks: Vec<String>,
    pub zones: Vec<String>,
    /// Those that are in the game.
    pub kinds: Vec<KindName>,
    pub size: Size,
    pub has_gates: bool,
}

impl Vocabulary {
    /// Each name that the designer has declared, after its table.
    pub fn names(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let tables = [("counters", &self.counters), ("marks", &self.marks), ("zones", &self.zones)];
        let named = tables.into_iter().flat_map(|(table, names)| names.iter().map(move |name| (table, name.as_str())));
        named.chain(self.kinds.iter().filter(|kind| kind.in_chess().is_none()).map(|kind| ("kinds", kind.as_str())))
    }
}

pub fn is_reserved(word: &str) -> bool {
    kind_named(word).is_some() || RESERVED.split_whitespace().any(|reserved| reserved == word)
}

/// Whether `word` is declared, or is given as a name anywhere in `tokens`, or is the plural of such a name.
pub fn is_named(word: &str, tokens: &[Token], vocabulary: &Vocabulary) -> bool {
    let gives_name = |words: &&[Token]| matches!(&*words[0].word, "choose" | "each" | ",") && words[2].word == "in";
    let given = tokens.windows(3).filter(gives_name).map(|words| words[1].word.as_str());
    let mut names = vocabulary.names().map(|(_, name)| name).chain(given);
    names.any(|name| name == word || word.strip_suffix('s') == Some(name))
}

/// Fails, with the reason, unless `name` could be a name whatever other names there are.
pub fn check_name(name: &str) -> Result<(), &'static str> {
    const LONGEST: usize = 40;
    if name.is_empty() || name.len() > LONGEST || !name.chars().all(|letter| letter.is_ascii_alphabetic()) {
        Err("a name is made of the letters a to z alone, and of at most 40")
    } else if is_reserved(&plain_word(name)) {
        Err("it is a word of the language")
    } else {
        Ok(())
    }
}

/// What to say of a word that stands where it cannot, if something can be guessed.
pub fn advice(word: &str, vocabulary: &Vocabulary) -> Option<String> {
    if vocabulary.counters.iter().any(|counter| counter == word) {
        return Some(format!("a counter is a number, and belongs to a side: `my {word}` or `enemy {word}`"));
    }
    if kind_named(word).is_some_and(|piece| !vocabulary.kinds.contains(&piece.into())) {
        return Some(format!("`[kinds]` has switched the {word} off"));
    }
    let is_known = is_reserved(word) || vocabulary.names().any(|(_, name)| name == word);
    (!is_known && check_name(word).is_ok()).then(|| {
        format!("`{word}` is no word of the language. A name must be declared, in `[marks]` or `[counters]`, as a kind or a zone, or chosen")
    })
}

impl Parser<'_> {
    /// Reads the name that a `choose` or a `for each` gives.
    pub(super) fn new_name(&mut self) -> Parsed<String> {
        let name = self.peek(0).to_owned();
        if !name.starts_with(char::is_alphanumeric) {
            self.note(0, Expected::Class("a name of your own, such as `spot`"));
            return Err(self.unexpected());
        }
        let is_free = if self.is_name(&name) { Err("it is already a name") } else { check_name(&name) };
        if let Err(reason) = is_free {
            let cause = format!("cannot have `{}` as a name, since {reason}", excerpt(self.written(0)));
            return Err(self.mistake(self.next, cause, "give a name of your own first, as in `choose spot in …`"));
        }
        self.next += 1;
        Ok(name)
    }

    pub(super) fn is_name(&self, word: &str) -> bool {
        self.vocabulary.names().any(|(_, name)| name == word)
            || self.each.iter().chain(&self.chosen).any(|name| name == word)
    }

    /// Takes one of `names`.
    pub(super) fn eat_name(&mut self, names: &[String]) -> Option<String> {
        names.iter().find(|name| self.eat(name)).cloned()
    }
}
