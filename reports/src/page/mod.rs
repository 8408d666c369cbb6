//! A document as a page: one file, with nothing to fetch. Its HTML, CSS and JavaScript are in `templates/`.

pub mod parts;

use askama::Template;
use rulesmith_rules::general::Size;
use rulesmith_rules::{Example, RuleSet};

use crate::document::{Block, Document, Section, spans};
use crate::scene::{Card, ExampleGame, View};
use crate::summary::group_by;
use crate::words;

/// Each module comes after those that it imports. The first six are the board component, with `board.css` and the glyphs.
const MODULES: [&str; 10] = [
    include_str!("../../templates/board/position.js"),
    include_str!("../../templates/board/shapes.js"),
    include_str!("../../templates/board/layout.js"),
    include_str!("../../templates/board/draw.js"),
    include_str!("../../templates/board/describe.js"),
    include_str!("../../templates/board/board.js"),
    include_str!("../../templates/viewer/graph.js"),
    include_str!("../../templates/viewer/stepper.js"),
    include_str!("../../templates/viewer/games.js"),
    include_str!("../../templates/page.js"),
];

#[derive(Template)]
#[template(path = "page.html")]
struct Page<'a> {
    document: &'a Document,
}

#[derive(Template)]
#[template(path = "section.html")]
struct SectionHtml<'a> {
    section: &'a Section,
    /// That of its heading.
    level: usize,
}

#[derive(Template)]
#[template(path = "block.html")]
struct BlockHtml<'a> {
    block: &'a Block,
    /// That of the headings in it.
    level: usize,
}

pub(crate) fn page(document: &Document) -> String {
    Page { document }.to_string()
}

/// One self-contained HTML page of positions, grouped by rule set, each with its diagrams, move and caption.
///
/// All arguments are plain text, and are escaped. `introduction` should say what was searched, since it is all that
/// the page holds when there are no examples.
pub fn examples_page(title: &str, introduction: &str, examples: &[Example]) -> String {
    page(&words::examples_document(title, introduction, examples))
}

/// Likewise a page that sets two rule sets side by side in words, and then shows the `examples` that tell them apart.
pub fn differences_page(sets: [&RuleSet; 2], introduction: &str, examples: &[Example]) -> String {
    page(&words::differences_document(sets, introduction, examples))
}

fn section_html(section: &Section, level: usize) -> SectionHtml<'_> {
    SectionHtml { section, level }
}

fn block_html(block: &Block, level: usize) -> BlockHtml<'_> {
    BlockHtml { block, level }
}

/// The modules as one. They share its scope, so their imports can go, and no two may declare the same name.
fn script() -> String {
    let lines = MODULES.iter().flat_map(|module| module.lines()).filter(|line| !line.starts_with("import "));
    lines.flat_map(|line| [line, "\n"]).collect()
}

fn by_group(games: &[ExampleGame]) -> Vec<Vec<&ExampleGame>> {
    group_by(games, |game| &game.group)
}

/// Whether their boards need more room than those of chess.
fn have_wide_boards(cards: &[Card]) -> bool {
    cards.iter().any(|card| card.boards[0].view.size().files > Size::CHESS.files)
}

fn data_address(text: &str) -> String {
    let encode = |byte: u8| if byte.is_ascii_alphanumeric() { char::from(byte).into() } else { format!("%{byte:02X}") };
    format!("data:text/plain;charset=utf-8,{}", String::from_iter(text.bytes().map(encode)))
}
