//! The report as Markdown, for a forum post. Its pictures are the PNG files in `charts/`.

use rulesmith_rules::general::{File, Rank, Square};

use crate::document::{Block, Document, Finding, Moves, Section, Table};
use crate::movement::{MoveDiagram, Sign};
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
        Block::Moves(contents) => moves(contents),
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

fn moves(moves: &Moves) -> String {
    let legend = moves.legend.iter().map(|&(sign, meaning)| format!("`{}` {meaning}", symbol(sign)));
    let mut paragraphs = vec![Vec::from_iter(legend).join("; ") + "."];
    for (title, diagrams) in &moves.kinds {
        for (caption, diagram) in diagrams {
            paragraphs.extend([format!("**{}**: {caption}", escape(title)), board(diagram)]);
        }
    }
    paragraphs.join("\n\n")
}

/// An indented block of text, with a line for each rank.
fn board(diagram: &MoveDiagram) -> String {
    let cell = |square: Square| match diagram.signs.iter().find(|&&(_, own)| own == square) {
        _ if square == diagram.origin => diagram.figure.to_string(),
        Some(&(sign, _)) => symbol(sign).into(),
        None => ".".into(),
    };
    let line = |&rank: &Rank| {
        let cells = File::ALL[..diagram.size.files.into()].iter().map(|&file| cell(Square::new(file, rank)));
        cells.fold(" ".repeat(4), |line, cell| format!("{line}{cell:>2}"))
    };
    Vec::from_iter(Rank::ALL[..diagram.size.ranks.into()].iter().rev().map(line)).join("\n")
}

fn symbol(sign: Sign) -> char {
    match sign {
        Sign::MoveOrCapture => '●',
        Sign::Move => '○',
        Sign::Capture => '◆',
        Sign::OtherPiece => '■',
        Sign::Barred => '×',
        Sign::OutsideZone => '-',
        Sign::Hole => '*',
    }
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
