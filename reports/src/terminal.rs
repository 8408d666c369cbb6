//! Tables as plain text in aligned columns.

use unicode_width::UnicodeWidthStr;

use crate::document::Table;

pub(crate) fn tables(tables: &[Table]) -> String {
    tables.iter().map(table).collect::<Vec<_>>().join("\n")
}

/// Sentences to follow the tables, each after an empty line.
pub(crate) fn notes(notes: &[String]) -> String {
    notes.iter().map(|note| format!("\n{}\n", printable(note))).collect()
}

/// A name from a file must not send escape codes to the terminal.
pub(crate) fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

fn table(table: &Table) -> String {
    let body = table.rows.iter().map(|row| row.iter().map(|cell| printable(&cell.line())).collect());
    let rows: Vec<Vec<String>> = std::iter::once(table.head.clone()).chain(body).collect();
    let widths: Vec<usize> =
        (0..table.head.len()).map(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or(0)).collect();

    let mut text = printable(&table.caption) + "\n";
    for row in &rows {
        for (column, (cell, width)) in row.iter().zip(&widths).enumerate() {
            let padding = " ".repeat(width - cell.width());
            text += &if column == 0 { format!("  {cell}{padding}") } else { format!("  {padding}{cell}") };
        }
        text.truncate(text.trim_end().len());
        text.push('\n');
    }
    text
}
