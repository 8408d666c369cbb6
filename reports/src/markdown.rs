//! The report as Markdown, for a forum post. Its charts are the PNG files in `charts/`, and its boards are text.

use rulesmith_rules::general::{File, Rank, Square};

use crate::document::{Answer, Block, Document, Moves, PuzzleCard, Section, Table, spans};
use crate::movement::{MoveDiagram, Sign};
use crate::scene::{Card, Line};
use crate::terminal::printable;

/// The room for a board of text that has another beside it.
const BOARD_WIDTH: usize = 24;

pub(crate) fn markdown(document: &Document) -> String {
    let mut paragraphs = vec![format!("# {}", escape(&document.title)), escape(&document.lead)];
    paragraphs.extend(document.warnings.iter().map(|warning| format!("> **Note:** {}", prose(warning))));
    paragraphs.extend(document.sections.iter().flat_map(|own| section(own, 2)));
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    paragraphs.join("\n\n") + "\n"
}

fn section(own: &Section, level: usize) -> Vec<String> {
    if own.is_only_in_page {
        return Vec::new();
    }
    let mut paragraphs = vec![format!("{} {}", "#".repeat(level), escape(&own.title))];
    paragraphs.extend(own.blocks.iter().map(block));
    paragraphs.extend(own.parts.iter().flat_map(|part| section(part, level + 1)));
    paragraphs
}

fn block(own: &Block) -> String {
    match own {
        Block::Text(text) | Block::Summary(text) | Block::Hint(text) => prose(text),
        Block::List(items) => list(items.iter().map(|item| prose(item))),
        Block::Points(items) | Block::Terms(items) => {
            list(items.iter().map(|(heading, text)| format!("**{}.** {}", escape(heading), prose(text))))
        }
        Block::Answers(answers) => list(answers.iter().map(answer)),
        Block::Code(text) | Block::File { text, .. } => code(text.lines()),
        Block::Table(contents) | Block::Index(contents, _) => table(contents),
        Block::Charts(charts) => {
            paragraphs(charts.iter().map(|chart| format!("![{}](charts/{}.png)", escape(&chart.title), chart.name)))
        }
        Block::Beside([words, picture]) => {
            // The boards that share the column of the words come after the picture.
            let boards = words.iter().position(|own| matches!(own, Block::Moves(_) | Block::Cards(_)));
            let (text, boards) = words.split_at(boards.unwrap_or(words.len()));
            paragraphs(text.iter().chain(picture).chain(boards).map(block))
        }
        Block::Board(board) => paragraphs([escape(&board.caption), code(board.view.text())]),
        Block::Moves(contents) => moves(contents),
        Block::Cards(cards) => paragraphs(cards.iter().map(card)),
        Block::Puzzles(cards) => puzzles(cards),
        Block::Line(contents) => line(contents),
        Block::Links(_) | Block::Games(_) | Block::SideBySide(_) => String::new(),
    }
}

fn paragraphs(all: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter(all.into_iter().filter(|paragraph| !paragraph.is_empty())).join("\n\n")
}

fn list(items: impl Iterator<Item = String>) -> String {
    Vec::from_iter(items.map(|item| format!("- {item}"))).join("\n")
}

/// Indented, since no text can close an indented block as it could a fence.
fn code(lines: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    Vec::from_iter(lines.into_iter().map(|line| format!("    {}", printable(line.as_ref()).trim_end()))).join("\n")
}

fn answer(Answer { question, verdict, detail, .. }: &Answer) -> String {
    format!("{question} **{}.** {}", escape(verdict), prose(detail))
}

fn card(card: &Card) -> String {
    let boards =
        Vec::from_iter(card.boards.iter().map(|board| [vec![board.caption.clone()], board.view.text()].concat()));
    let width = boards[0].iter().map(|line| line.chars().count() + 4).fold(BOARD_WIDTH, usize::max);
    let row = |index: usize| -> String {
        boards.iter().map(|lines| format!("{:width$}", lines.get(index).map_or("", String::as_str))).collect()
    };
    let rows = (0..boards.iter().map(Vec::len).max().unwrap_or(0)).map(row);
    paragraphs([format!("**{}.** {}", escape(&card.title), escape(&card.text)), code(rows)])
}

/// The solutions come after all the puzzles, so that a reader can stop before them.
fn puzzles(cards: &[PuzzleCard]) -> String {
    let numbered = || (1..).zip(cards);
    let tasks = numbered().flat_map(|(number, card)| {
        [format!("**{number}. {}**", card.task), code(card.line.start.text().iter().chain([&card.fen]))]
    });
    let solutions = numbered().map(|(number, card)| format!("Puzzle {number}: {}", escape(&card.solution)));
    paragraphs(tasks.chain(["**Solutions**".into(), list(solutions)]))
}

fn line(line: &Line) -> String {
    paragraphs([
        code(line.start.text()),
        format!("The moves: {}", escape(&format!("{} {}", line.text(), line.outcome))),
    ])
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
    let mut all = vec![Vec::from_iter(legend).join("; ") + "."];
    for (title, diagrams) in &moves.kinds {
        for (caption, diagram) in diagrams {
            all.extend([format!("**{}**: {caption}", escape(title)), board(diagram)]);
        }
    }
    paragraphs(all)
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

/// Text in which backticks set off code. What a forum may read as HTML even in code is escaped like other text.
fn prose(text: &str) -> String {
    let set = |(span, is_code): (&str, bool)| match is_code {
        false => escape_letters(span),
        true if span.is_empty() || span.contains(['<', '>', '&']) => escape_letters(&format!("`{span}`")),
        true => format!("`{span}`"),
    };
    spans(printable(text).trim()).into_iter().map(set).collect()
}

/// Text that stays text.
fn escape(text: &str) -> String {
    escape_letters(printable(text).trim())
}

/// Angle brackets become entities, since not every forum honours a backslash before them.
fn escape_letters(text: &str) -> String {
    let mut escaped = String::new();
    for letter in text.chars() {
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
