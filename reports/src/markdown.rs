//! The report as Markdown, for a forum post. Its pictures are the PNG files in `charts/`.

use crate::document::{Block, Document, Finding, Section, Table};
use crate::terminal::printable;

pub(crate) fn markdown(document: &Document) -> String {
    let mut paragraphs = vec![format!("# {}", escape(&document.title)), escape(&document.lead)];
    paragraphs.extend(document.warnings.iter().map(|warning| format!("> **Note:** {}", escape(warning))));
    paragraphs.extend(document.findings.iter().map(finding));
    paragraphs.extend(document.evidence.iter().chain(&document.background).flat_map(section));
    paragraphs.join("\n\n") + "\n"
}

fn finding(finding: &Finding) -> String {
    let mut text = format!("## {}\n\n{}.\n", escape(&finding.subject), escape(&finding.about));
    for answer in &finding.answers {
        text += &format!("\n- {} **{}.** {}", answer.question, escape(&answer.verdict), escape(&answer.detail));
    }
    text.trim_end().into()
}

fn section(section: &Section) -> Vec<String> {
    let mut paragraphs = vec![format!("## {}", section.title)];
    paragraphs.extend(section.blocks.iter().map(block));
    for (title, blocks) in &section.parts {
        paragraphs.push(format!("### {}", escape(title)));
        paragraphs.extend(blocks.iter().map(block));
    }
    paragraphs
}

fn block(block: &Block) -> String {
    match block {
        Block::Text(text) => escape(text),
        Block::List(items) => items.iter().map(|item| format!("- {}", escape(item))).collect::<Vec<_>>().join("\n"),
        // Indented, since no text can close an indented block as it could a fence.
        Block::Code(code) => format!("    {}", printable(code)),
        Block::Table(contents) => table(contents),
        Block::Charts(charts) => {
            let pictures = charts.iter().map(|chart| format!("![{}](charts/{}.png)", escape(&chart.title), chart.name));
            pictures.collect::<Vec<_>>().join("\n\n")
        }
    }
}

fn table(table: &Table) -> String {
    let line = |cells: Vec<String>| format!("\n| {} |", cells.join(" | "));
    let mut text = escape(&table.caption) + "\n";
    text += &line(table.head.iter().map(|title| escape(title)).collect());
    text += &line((0..table.head.len()).map(|column| if column == 0 { ":--" } else { "--:" }.into()).collect());
    text.extend(table.rows.iter().map(|row| line(row.iter().map(|cell| escape(&cell.line())).collect())));
    text
}

/// Text that stays text. Angle brackets become entities, since not every forum honours a backslash before them.
fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for letter in printable(text).trim().chars() {
        match letter {
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '&' => escaped += "&amp;",
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '#' | '~' => escaped.extend(['\\', letter]),
            _ => escaped.push(letter),
        }
    }
    escaped
}
