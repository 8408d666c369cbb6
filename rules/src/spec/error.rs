//! What is wrong with a rule set, and where; and with a position or a move.

use std::ops::Range;
use std::rc::Rc;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use cozy_chess::Color;

/// A rule set was refused. The message gives the place, the cause and what would be accepted, over several lines.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct RulesError {
    message: String,
    has_place: bool,
}

impl RulesError {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), has_place: false }
    }

    /// Its first line.
    pub(crate) fn cause(&self) -> &str {
        self.message.lines().next().unwrap_or_default()
    }

    /// Points at `place`, unless the error already points somewhere.
    pub(crate) fn or_at(self, place: &Place) -> Self {
        if self.has_place { self } else { place.error(&self.message, None) }
    }
}

/// A FEN or a [`Setup`](crate::Setup) was refused. The message gives the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct PositionError(pub(crate) String);

/// Text was refused as a move. The message gives the cause and the nearest legal move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct MoveError(pub(crate) String);

/// A rule file, or a part of a rule set's name that sets one key.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub path: Option<String>,
    pub text: String,
    /// If it is a translation, the place that each of its lines comes from. Errors point there.
    pub origins: Vec<Option<Place>>,
}

impl Source {
    pub fn new(path: Option<String>, text: String) -> Self {
        Self { path, text, origins: Vec::new() }
    }
}

/// A stretch of a source, kept so that a fault found after the last layer can still point at its line.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub source: Rc<Source>,
    pub span: Range<usize>,
}

impl Place {
    /// The place of `span` in the `string` that is written here. Escapes keep the two from being equally long, so the
    /// text of the span is found by counting how often it has occurred.
    pub fn within(&self, string: &str, span: Range<usize>) -> Self {
        let word = &string[span.clone()];
        let earlier = string[..span.start].matches(word).count();
        let found = self.source.text[self.span.clone()].match_indices(word).nth(earlier).filter(|_| !word.is_empty());
        let start = found.map(|(index, _)| self.span.start + index);
        Self {
            source: Rc::clone(&self.source),
            span: start.map_or(self.span.clone(), |start| start..start + word.len()),
        }
    }

    /// The number of its first line, from 1.
    pub fn line(&self) -> usize {
        self.source.text.bytes().take(self.span.start).filter(|&byte| byte == b'\n').count() + 1
    }

    /// One line that starts with the place.
    pub fn warning(&self, cause: &str) -> String {
        format!("{}:{}: {cause}", self.source.path.as_deref().unwrap_or_default(), self.line())
    }

    pub fn error(&self, cause: &str, help: Option<&str>) -> RulesError {
        let Source { path, text, origins } = &*self.source;
        if let Some(Some(origin)) = origins.get(self.line() - 1) {
            return origin.error(&format!("this cannot be translated into a rule file: {cause}"), None);
        }
        let span = text.floor_char_boundary(self.span.start)..text.ceil_char_boundary(self.span.end);
        let snippet = Snippet::source(text).path(path.as_deref()).annotation(AnnotationKind::Primary.span(span));
        let mut report = Group::with_title(Level::ERROR.no_name().primary_title(cause)).element(snippet);
        if let Some(help) = help {
            report = report.element(Level::HELP.message(help));
        }
        RulesError { message: Renderer::plain().render(&[report]), has_place: true }
    }
}

/// A constraint that the value of a key breaks.
#[derive(Debug)]
pub(crate) struct Fault {
    pub(crate) color: Option<Color>,
    pub(crate) table: Option<&'static str>,
    /// The keys whose values clash; most often one. The message is about the first.
    pub(crate) keys: Vec<&'static str>,
    cause: String,
}

impl Fault {
    /// `cause` continues a sentence that starts with the key.
    pub fn new(key: &'static str, cause: impl Into<String>) -> Self {
        Self { color: None, table: None, keys: vec![key], cause: cause.into() }
    }

    /// Fails with `cause` unless `holds`.
    pub fn unless(holds: bool, key: &'static str, cause: &str) -> Result<(), Self> {
        if holds { Ok(()) } else { Err(Self::new(key, cause)) }
    }

    pub fn or_key(mut self, key: &'static str) -> Self {
        self.keys.push(key);
        self
    }

    pub(crate) fn in_table(self, color: Option<Color>, table: &'static str) -> Self {
        Self { color, table: Some(table), ..self }
    }

    pub(crate) fn message(&self) -> String {
        let table = self.table.map(|table| format!("{table}.")).unwrap_or_default();
        format!("`{table}{}` {}", self.keys[0], self.cause)
    }

    pub fn unplaced(&self) -> RulesError {
        RulesError::new(self.message())
    }
}
