//! Where in a rule file a message points. An error of the rules is text that quotes a line and underlines a word:
//!
//! ```text
//! error: unknown key `sidways`
//!   |
//! 2 | sidways = true
//!   | ^^^^^^^
//!   = help: did you mean `sideways`?
//! ```

use std::ops::Range;

use serde::Serialize;
use unicode_width::UnicodeWidthChar;

use super::edit::place_of;
use super::page_length;

/// How an error shows a tab.
const TAB: &str = "    ";
/// What it shows in the place of the ends of a long line.
const CUT: &str = "...";

#[derive(Debug, Serialize)]
pub struct Fault {
    pub cause: String,
    /// May be empty.
    pub help: String,
    /// From 1.
    line: usize,
    pub from: usize,
    pub to: usize,
}

impl Fault {
    /// One that is in another layer points at `extends`.
    pub fn of_error(message: &str, text: &str) -> Self {
        let cause = message.lines().next().unwrap_or_default().trim_start_matches("error: ");
        let help = message.split_once("= help: ").map_or("", |(_, help)| help);
        let span = underlined(message, text).unwrap_or_else(|| line_of_extends(text));
        Self::new(cause, help, text, span)
    }

    /// A warning names its sentence first. One of an inherited sentence points at `extends`.
    pub fn of_warning(message: &str, text: &str) -> Self {
        let name = message.split('`').nth(1).unwrap_or_default();
        let colour = if message.starts_with("Black") { "black" } else { "white" };
        let span = [&[colour, "rule", name][..], &["rule", name]].into_iter().find_map(|path| place_of(text, path));
        Self::new(message, "", text, span.unwrap_or_else(|| line_of_extends(text)))
    }

    fn new(cause: &str, help: &str, text: &str, span: Range<usize>) -> Self {
        Self {
            cause: cause.into(),
            help: Vec::from_iter(help.lines().map(str::trim)).join("\n"),
            line: text[..span.start].matches('\n').count() + 1,
            from: page_length(&text[..span.start]),
            to: page_length(&text[..span.end]),
        }
    }
}

/// Or the first line.
fn line_of_extends(text: &str) -> Range<usize> {
    line_span(text, text.lines().position(|line| line.trim_start().starts_with("extends")).unwrap_or(0) + 1)
}

fn line_span(text: &str, number: usize) -> Range<usize> {
    let start = text.split_inclusive('\n').take(number.saturating_sub(1)).map(str::len).sum();
    start..start + text[start..].lines().next().map_or(0, str::len)
}

/// `None` unless the message quotes this text.
fn underlined(message: &str, text: &str) -> Option<Range<usize>> {
    if message.lines().any(|line| line.trim_start().starts_with("--> ")) {
        return None;
    }
    let rows = Vec::from_iter(message.lines().skip(1).filter_map(|line| line.split_once(" |")));
    let is_underline = |(gutter, marks): &(&str, &str)| gutter.trim().is_empty() && marks.contains('^');
    let (quoted, carets) =
        rows.iter().position(is_underline).and_then(|at| Some((rows[at.checked_sub(1)?], rows[at].1)))?;
    let span = line_span(text, quoted.0.trim().parse().ok()?);
    if carets.contains('_') {
        // The fault takes several lines, of which this is one.
        return Some(span);
    }
    let (line, shown) = (&text[span.clone()], quoted.1.get(1..).unwrap_or_default());
    let (kept, cut) = shown.strip_prefix(CUT).map_or((shown, 0), |kept| (kept, CUT.len()));
    let spaced = line.replace('\t', TAB);
    let hidden = width(&spaced[..spaced.find(kept.split(CUT).next()?.trim_end())?]);
    let at = |column: usize| span.start + index_of_column(line, (column + hidden).saturating_sub(cut + 1));
    Some(at(carets.find('^')?)..at(carets.rfind('^')? + 1))
}

fn width(text: &str) -> usize {
    text.chars().map(|letter| if letter == '\t' { TAB.len() } else { letter.width().unwrap_or(1) }).sum()
}

fn index_of_column(line: &str, column: usize) -> usize {
    let mut passed = 0;
    let is_reached = |letter: char| {
        let start = passed;
        passed += width(letter.encode_utf8(&mut [0; 4]));
        start >= column
    };
    line.find(is_reached).unwrap_or(line.len())
}
