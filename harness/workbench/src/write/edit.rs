//! Setting one key of a rule file, and leaving the rest of the text as its author wrote it.

use std::ops::Range;

use toml::de::{DeTable, DeValue};
use toml::{Table, Value};

use crate::request::Refusal;

/// `text`, with `value` under the key that `path` leads to.
pub fn with_value(text: &str, path: &[&str], value: &Value) -> Result<String, Refusal> {
    let not_toml = |_| Refusal::new("the rule file is not valid TOML; mend that first");
    let (mut wanted, parsed) = (text.parse::<Table>().map_err(not_toml)?, DeTable::parse(text).map_err(not_toml)?);
    let (key, tables) = path.split_last().expect("a path has a key");
    let cannot = || Refusal::new(format!("`{}` cannot be set in this file; write it by hand", path.join(".")));
    let table = tables
        .iter()
        .try_fold(&mut wanted, |table, &name| table.entry(name).or_insert(Table::new().into()).as_table_mut());
    table.ok_or_else(cannot)?.insert((*key).into(), value.clone());

    // TOML has several ways to write a table, and which of them may be added to depends on the rest of the file.
    let spliced = |span: Range<usize>, new: String| format!("{}{new}{}", &text[..span.start], &text[span.end..]);
    let entry = |depth: usize| format!("{} = {value}", path[depth..].join("."));
    let new_line = |after: usize, depth: usize| {
        let end = end_of_entries(text, after);
        spliced(end..end, if end == 0 { entry(depth) + "\n" } else { format!("\n{}", entry(depth)) })
    };
    let mut attempts = Vec::from_iter(span_of(parsed.get_ref(), path).map(|span| spliced(span, value.to_string())));
    for depth in (1..path.len()).rev() {
        let Some(span) = span_of(parsed.get_ref(), &path[..depth]) else { continue };
        let inside = text.ceil_char_boundary(span.start + 1);
        attempts.push(new_line(span.end, depth));
        attempts.extend([",", " "].map(|end| spliced(inside..inside, format!(" {}{end}", entry(depth)))));
    }
    attempts.push(format!("{}\n\n[{}]\n{}\n", text.trim_end(), tables.join("."), entry(tables.len())));
    attempts.push(new_line(0, 0));
    attempts.push(format!("{}\n{text}", entry(0)));
    attempts.into_iter().find(|text| text.parse::<Table>().is_ok_and(|table| table == wanted)).ok_or_else(cannot)
}

/// Where the text itself has that value or table.
pub fn place_of(text: &str, path: &[&str]) -> Option<Range<usize>> {
    span_of(DeTable::parse(text).ok()?.get_ref(), path)
}

/// That of a value, or of a table's header.
fn span_of(table: &DeTable<'_>, path: &[&str]) -> Option<Range<usize>> {
    let value = table.get(path[0])?;
    match value.get_ref() {
        _ if path.len() == 1 => Some(value.span()),
        DeValue::Table(inner) => span_of(inner, &path[1..]),
        _ => None,
    }
}

/// The end of the last entry between `start` and the next header, or `start` if there is none.
fn end_of_entries(text: &str, start: usize) -> usize {
    let (mut at, mut end) = (start, start);
    for line in text[start..].split_inclusive('\n').take_while(|line| !line.starts_with('[')) {
        let is_header_comment = at == start && start > 0;
        if is_header_comment || !line.trim().is_empty() && !line.trim_start().starts_with('#') {
            end = at + line.trim_end().len();
        }
        at += line.len();
    }
    end
}
