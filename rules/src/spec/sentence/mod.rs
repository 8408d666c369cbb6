//! Rules as sentences: from their text, through words and a syntax tree, back to text and warnings.

mod everyday;
mod lexer;
mod notes;
mod parser;
mod prose;
#[allow(missing_docs, reason = "hidden, and named after the grammar in the manual")]
mod reading;
#[allow(missing_docs, reason = "likewise")]
pub mod syntax;
#[allow(missing_docs, reason = "likewise")]
mod walk;
mod warnings;

use std::ops::Range;
use std::sync::Arc;

pub(crate) use self::parser::{Vocabulary, check_name, parse_zone};
pub use self::reading::Reader;
pub(crate) use self::syntax::Clause;
use self::syntax::Tree;
pub use self::walk::Part;
use crate::board::{KindName, Reason};

/// The most names that the sentences of a game may have between them.
pub(crate) const MAX_SENTENCES: usize = 64;

/// One entry of `[rule]`. Two are equal if they differ only in spacing, comments, articles, plurals and letter case.
#[derive(Clone, Debug)]
pub struct Sentence {
    name: String,
    text: String,
    tree: Arc<Tree>,
    /// Why an article misleads. The `text` has none.
    doubt_of_article: Option<&'static str>,
    /// Whether a rule file has listed it in `accept_warnings`.
    pub(crate) accepts_warnings: bool,
}

/// What is wrong with the text of a sentence.
#[derive(Debug)]
pub(crate) struct Mistake {
    /// The word in question.
    pub span: Range<usize>,
    /// It continues "the sentence".
    pub cause: String,
    pub help: String,
}

impl Mistake {
    fn new(span: Range<usize>, cause: impl Into<String>, help: impl Into<String>) -> Self {
        Self { span, cause: cause.into(), help: help.into() }
    }
}

impl Sentence {
    pub(crate) fn parse(name: &str, text: &str, vocabulary: &Vocabulary) -> Result<Self, Mistake> {
        let doubt_of_article = warnings::doubt_of_article(text);
        let (tree, text) = parser::parse(text, vocabulary)?;
        Ok(Self { name: name.into(), text, tree: Arc::new(tree), doubt_of_article, accepts_warnings: false })
    }

    /// Fails, with what would be accepted, unless a sentence may have this name.
    pub(crate) fn check_name(name: &str) -> Result<(), &'static str> {
        const LONGEST: usize = 60;
        let is_plain = name.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-');
        if !is_plain || !name.starts_with(|c: char| c.is_ascii_lowercase()) || name.len() > LONGEST {
            Err("a name has at most 60 lower-case letters, digits and hyphens, and starts with a letter")
        } else if Reason::parse(name).is_some_and(|reason| reason != Reason::Sentence) {
            Err("it is the name of a built-in reason for a game to end; choose another")
        } else {
            Ok(())
        }
    }

    /// Its key in `[rule]`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its text on one line, in the form that equal sentences share.
    pub fn text(&self) -> &str {
        &self.text
    }

    #[doc(hidden)]
    pub fn tree(&self) -> &Tree {
        &self.tree
    }
}

impl PartialEq for Sentence {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, &self.text) == (&other.name, &other.text)
    }
}

impl Eq for Sentence {}

/// Reads a sentence that a mechanic has written from settled keys.
pub(crate) fn clause_of_keys(text: &str, vocabulary: &Vocabulary) -> Clause {
    // The keys may name a kind of chess that is switched off, and none of the designer's names but those of kinds.
    let kinds = vocabulary.kinds.iter().copied().chain(KindName::of_chess()).collect();
    let names = Vocabulary { counters: Vec::new(), marks: Vec::new(), zones: Vec::new(), kinds, ..*vocabulary };
    let parsed = parser::parse(text, &names);
    parsed.unwrap_or_else(|mistake| panic!("the keys' sentence `{text}` {}", mistake.cause)).0.clause
}
