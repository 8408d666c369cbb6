//! The pages: one file each, with nothing to fetch. Their HTML, CSS and JavaScript are in `templates/`.

mod diagram;
mod frame;
mod marks;
mod pieces;
mod shapes;
mod viewer;

use askama::Template;
use rulesmith_rules::Example;
use rulesmith_rules::general::Size;

use crate::document::{Block, Document};
use crate::shorten;
use crate::study::Study;
use crate::summary::group_by;
use diagram::Diagram;
use frame::Frame;
use pieces::NewLetters;
use shapes::Shapes;
use viewer::Replay;
pub(crate) use viewer::{Pick, picks};

/// The report has room for so many edge cases. A page of their own shows them all.
const MOST_EDGE_CASES: usize = 400;

#[derive(Template)]
#[template(path = "report.html")]
struct ReportPage<'a> {
    title: &'a str,
    document: &'a Document,
    shapes: Shapes,
    replays: Vec<Replay>,
    galleries: Vec<Gallery<'a>>,
    edge_cases_left_out: usize,
}

#[derive(Template)]
#[template(path = "examples.html")]
struct ExamplesPage<'a> {
    title: &'a str,
    introduction: &'a str,
    shapes: Shapes,
    galleries: Vec<Gallery<'a>>,
}

/// The examples about one rule set, each with its boards.
struct Gallery<'a> {
    rules: String,
    /// What the letters of new kinds stand for. May be empty.
    legend: String,
    exhibits: Vec<(&'a Example, Vec<Diagram>)>,
}

impl Gallery<'_> {
    /// Whether its boards need more room than those of chess.
    fn has_wide_boards(&self) -> bool {
        self.exhibits.iter().flat_map(|(_, diagrams)| diagrams).any(|one| one.frame.size.files > Size::CHESS.files)
    }
}

pub(crate) fn report(document: &Document, picks: &[Pick<'_>], study: &Study) -> String {
    let mut shapes = Shapes::default();
    for diagram in document.move_diagrams() {
        shapes.frame(Frame::of_moves(diagram));
        shapes.picture(shapes::mover(diagram));
    }
    let replays = picks.iter().filter_map(|pick| Replay::new(pick, &mut shapes)).collect();
    let (shown, left_out) = study.edge_cases.split_at(study.edge_cases.len().min(MOST_EDGE_CASES));
    let (title, galleries) = (&document.title, galleries(shown, study, &mut shapes));
    ReportPage { title, document, shapes, replays, galleries, edge_cases_left_out: left_out.len() }.to_string()
}

/// One self-contained HTML page of positions, grouped by rule set, each with its diagrams, move and caption.
///
/// All arguments are plain text, and are escaped. `introduction` should say what was searched, since it is all that
/// the page holds when there are no examples.
pub fn examples_page(title: &str, introduction: &str, examples: &[Example]) -> String {
    let mut shapes = Shapes::default();
    let galleries = galleries(examples, &Study::default(), &mut shapes);
    ExamplesPage { title, introduction, shapes, galleries }.to_string()
}

/// The letters are read by the rules where `study` has them, and otherwise as the examples say.
fn galleries<'a>(examples: &'a [Example], study: &Study, shapes: &mut Shapes) -> Vec<Gallery<'a>> {
    let gallery = |group: Vec<&'a Example>| {
        let sample = study.samples.iter().find(|sample| sample.rules.set().name == group[0].rules);
        let known = sample.map(|sample| sample.rules.general().new_letters());
        let letters = |example: &'a Example| NewLetters(known.as_ref().unwrap_or(&example.new_letters));
        let exhibits = group.iter().map(|&example| (example, Diagram::all_of(example, letters(example), shapes)));
        Gallery {
            rules: shorten::name(&group[0].rules),
            legend: letters(group[0]).legend(),
            exhibits: exhibits.collect(),
        }
    };
    group_by(examples, |example| &example.rules).into_iter().map(gallery).collect()
}
