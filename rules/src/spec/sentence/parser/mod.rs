//! From words to a syntax tree, by recursive descent.
//!
//! Each word that is looked for and not found is noted, so that a mistake can say all that could have stood there.

mod clauses;
mod conditions;
mod effects;
mod names;
mod sets;

pub use names::{Vocabulary, check_name};

use super::lexer::{self, Token};
use super::syntax::{Relation, Role, Set, Tree};
use super::{Mistake, Part, everyday};
use crate::spelling::{excerpt, list, nearest};

pub const MAX_DEPTH: usize = 24;

type Parsed<T> = Result<T, Mistake>;

/// Reads a sentence. Also gives its text in the one form that all of its spacings and spellings share.
pub fn parse(text: &str, vocabulary: &Vocabulary) -> Parsed<(Tree, String)> {
    parse_whole(text, vocabulary, |parser| parser.sentence())
}

/// Likewise for a set that is the same in all positions.
pub fn parse_zone(text: &str, vocabulary: &Vocabulary) -> Parsed<(Set, String)> {
    let (set, plain) = parse_whole(text, vocabulary, |parser| parser.set())?;
    let is_fixed = |part| match part {
        Part::Set(Set::Filtered(_, filters)) => filters.iter().all(|filter| filter.relation == Relation::On),
        Part::Set(set) => matches!(
            set,
            Set::Square(..)
                | Set::Ranks(..)
                | Set::Files(..)
                | Set::Zone(..)
                | Set::All
                | Set::Light
                | Set::Dark
                | Set::Union(_)
        ),
        _ => false,
    };
    if Part::Set(&set).walk().all(is_fixed) {
        return Ok((set, plain));
    }
    let help = "a zone is made of squares, ranks, files and colours, joined by `/`, `on` and `except`";
    Err(Mistake::new(0..text.len(), "depends on the position", help))
}

fn parse_whole<T>(text: &str, vocabulary: &Vocabulary, read: fn(&mut Parser<'_>) -> Parsed<T>) -> Parsed<(T, String)> {
    let tokens = lexer::tokens(text)?;
    let mut parser = Parser {
        text,
        tokens: everyday::made_plain(&tokens, vocabulary.size.ranks, |word| names::is_named(word, &tokens, vocabulary)),
        next: 0,
        expected: (0, Vec::new()),
        vocabulary,
        each: None,
        chosen: Vec::new(),
        context: Context::default(),
        depth: 0,
    };
    let tree = read(&mut parser)?;
    if parser.next < parser.tokens.len() {
        parser.note(0, Expected::Class("the end of the sentence"));
        return Err(parser.unexpected());
    }
    Ok((tree, joined(&parser.tokens)))
}

struct Parser<'a> {
    text: &'a str,
    tokens: Vec<Token>,
    next: usize,
    /// The furthest place at which something was looked for in vain, and all that was looked for there.
    expected: (usize, Vec<Expected>),
    vocabulary: &'a Vocabulary,
    /// The name of the `for each`.
    each: Option<String>,
    chosen: Vec<String>,
    context: Context,
    depth: usize,
}

#[derive(Clone, PartialEq)]
enum Expected {
    Words(String),
    /// Such as "a number".
    Class(&'static str),
}

/// What the part of the sentence that is being read may use.
#[derive(Clone, Copy, Default)]
struct Context {
    /// The names that are refused, and why.
    refused: Option<(&'static [Role], &'static str)>,
    is_before_move: bool,
    is_in_can_play: bool,
}

impl Parser<'_> {
    /// The word so many places ahead, or nothing past the end.
    fn peek(&self, ahead: usize) -> &str {
        self.tokens.get(self.next + ahead).map_or("", |token| &token.word)
    }

    /// Likewise, as it is written.
    fn written(&self, ahead: usize) -> &str {
        self.tokens.get(self.next + ahead).map_or("", |token| &self.text[token.span.clone()])
    }

    /// Takes the words of `phrase` if they come next, and otherwise notes that they could have.
    fn eat(&mut self, phrase: &str) -> bool {
        let words: Vec<&str> = phrase.split(' ').collect();
        let is_same = |(ahead, word): &(usize, &&str)| self.peek(*ahead).eq_ignore_ascii_case(word);
        let found = words.iter().enumerate().take_while(is_same).count();
        if found == words.len() {
            self.next += found;
        } else {
            self.note(found, Expected::Words(words[found..].join(" ")));
        }
        found == words.len()
    }

    /// Takes another way to write something, which a mistake does not offer.
    fn eat_alias(&mut self, phrase: &str) -> bool {
        let is_next = phrase.split(' ').enumerate().all(|(ahead, word)| self.peek(ahead) == word);
        if is_next {
            self.next += phrase.split(' ').count();
        }
        is_next
    }

    /// The value of the first of `phrases` that comes next.
    fn eat_any<T: Copy>(&mut self, phrases: &[(&str, T)]) -> Option<T> {
        phrases.iter().find(|(phrase, _)| self.eat(phrase)).map(|&(_, value)| value)
    }

    /// Takes a word that `read` accepts.
    fn eat_class<T>(&mut self, class: &'static str, read: impl Fn(&str) -> Option<T>) -> Option<T> {
        let value = read(self.peek(0));
        match value {
            Some(_) => self.next += 1,
            None => self.note(0, Expected::Class(class)),
        }
        value
    }

    fn expect(&mut self, phrase: &str) -> Parsed<()> {
        if self.eat(phrase) { Ok(()) } else { Err(self.unexpected()) }
    }

    fn require<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<Option<T>>) -> Parsed<T> {
        read(self)?.ok_or_else(|| self.unexpected())
    }

    /// What `read` gives after `phrase`, if that comes next.
    fn after<T>(&mut self, phrase: &str, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<Option<T>> {
        self.eat(phrase).then(|| read(self)).transpose()
    }

    /// One or more of what `read` gives, with `separator` between them.
    fn separated<T>(&mut self, separator: &str, mut read: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![read(self)?];
        while self.eat(separator) {
            items.push(read(self)?);
        }
        Ok(items)
    }

    fn within<T>(&mut self, context: Context, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let outer = std::mem::replace(&mut self.context, context);
        let result = read(self);
        self.context = outer;
        result
    }

    /// Reads a part that may hold parts of its own sort.
    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == MAX_DEPTH {
            let cause = format!("is too deep: at most {MAX_DEPTH} parts may stand inside each other");
            return Err(self.mistake(self.next, cause, "split it into several sentences"));
        }
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }

    fn note(&mut self, ahead: usize, expected: Expected) {
        let (place, all) = &mut self.expected;
        if self.next + ahead > *place {
            (*place, *all) = (self.next + ahead, Vec::new());
        }
        if self.next + ahead == *place && !all.contains(&expected) {
            all.push(expected);
        }
    }

    /// A mistake at the word with this index, or at the last word if there is none.
    fn mistake(&self, index: usize, cause: impl Into<String>, help: impl Into<String>) -> Mistake {
        let token = self.tokens.get(index).or(self.tokens.last());
        Mistake::new(token.map_or(0..self.text.len(), |token| token.span.clone()), cause, help)
    }

    /// The mistake of a word that nothing accepts.
    fn unexpected(&self) -> Mistake {
        let (index, expected) = &self.expected;
        let shown = expected.iter().map(|expected| match expected {
            Expected::Words(words) => format!("`{words}`"),
            Expected::Class(class) => (*class).to_owned(),
        });
        let accepted = format!("what could stand here: {}", list(shown, "or"));
        let Some(token) = self.tokens.get(*index) else {
            let cause = if self.tokens.is_empty() { "is empty" } else { "stops too soon, after this word" };
            return self.mistake(*index, cause, accepted);
        };
        let phrases = expected.iter().filter_map(|expected| match expected {
            Expected::Words(words) if words.starts_with(char::is_alphabetic) => Some(words.as_str()),
            _ => None,
        });
        let first_words = phrases.filter_map(|phrase| phrase.split(' ').next());
        let could_stand = |phrase: &str| expected.contains(&Expected::Words(phrase.into()));
        let is_known = names::is_reserved(&token.word) || self.is_name(&token.word);
        let near = nearest(&token.word, first_words).filter(|_| !is_known);
        let guess =
            (everyday::advice(&token.word, could_stand).filter(|_| !self.is_name(&token.word)).map(str::to_owned))
                .or_else(|| near.map(|near| format!("did you mean `{near}`?")))
                .or_else(|| names::advice(&token.word, self.vocabulary));
        let cause = format!("cannot have `{}` here", excerpt(&self.text[token.span.clone()]));
        self.mistake(*index, cause, guess.map_or(accepted.clone(), |guess| format!("{guess}\n{accepted}")))
    }
}

/// The words with single spaces, and none where a sign reads better without.
fn joined(tokens: &[Token]) -> String {
    let (mut text, mut previous) = (String::new(), "(");
    for Token { word, .. } in tokens {
        let is_tight = matches!(previous, "(" | "/" | "-" | "count") || matches!(&**word, ")" | "/" | "-" | "," | ":");
        text.extend((!is_tight).then_some(' '));
        text += word;
        previous = word;
    }
    text
}
