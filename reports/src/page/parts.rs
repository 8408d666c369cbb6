//! Parts of a report's page, for another page to show: the board component, what it draws, and the verdict. This serves
//! the workbench, and may change in any release.

use rulesmith_rules::{Color, Example, Game, Move, Position, Rules};
use serde_json::{Value, json};

use crate::document::{Answer, Block};
use crate::movement::{KindMoves, MoveDiagram, Scene};
use crate::scene::{Captioned, Card, Line, View};
use crate::summary::Summary;
use crate::words::Writer;
use crate::{Study, Tally};

macro_rules! board_files {
    ($($name:literal),+) => {
        [$((concat!("board/", $name), include_str!(concat!("../../templates/board/", $name)))),+]
    };
}

/// The path and the text of each file of `<variant-board>`.
pub const BOARD_FILES: [(&str, &str); 7] =
    board_files!["board.css", "board.js", "describe.js", "draw.js", "layout.js", "position.js", "shapes.js"];

/// The JSON that the board component expects in the element `#board-glyphs`.
pub fn glyphs() -> String {
    include_str!(concat!(env!("OUT_DIR"), "/glyphs.json")).into()
}

/// A position, as the board component takes it.
pub fn view(position: &Position<'_>) -> Value {
    json!(View::of(position).naming(&position.rules().general().new_letters()))
}

/// A game's first board, and each move with its words and the board after it.
pub fn line(game: &Game<'_>) -> Value {
    json!(Line::new(game, &[], &[]))
}

/// Likewise one legal move.
pub fn ply(position: &Position<'_>, mv: Move) -> Value {
    let mut game = Game::new(position.clone());
    game.play(mv);
    json!(Line::new(&game, &[], &[]).plies[0])
}

/// An example with its title, its text and its captioned boards.
pub fn card(example: &Example, rules: &Rules) -> Value {
    let Card { title, text, boards, .. } = Card::of_example(example, &rules.general().new_letters());
    let board = |Captioned { caption, view }| json!({ "caption": caption, "view": view });
    json!({ "title": title, "text": text, "boards": Vec::from_iter(boards.into_iter().map(board)) })
}

/// Captioned boards that show how each kind moves, unless it moves as in chess.
pub fn move_diagrams(rules: &Rules) -> Vec<Value> {
    let board = |moves: &KindMoves, diagram: &MoveDiagram| {
        let owner = moves.only_for.map_or("", |color| if color == Color::White { "White's " } else { "Black's " });
        let scene = match diagram.scene {
            _ if diagram.is_first_move => ", on its first move",
            Scene::Empty => "",
            Scene::Hurdles => ", hopping",
            Scene::Obstacle => ", with a piece in its way",
            Scene::Kings => ", with its further moves",
        };
        json!({ "caption": format!("{owner}{}{scene}", moves.kind.name), "view": View::of_moves(diagram) })
    };
    let boards = |moves: KindMoves| Vec::from_iter(moves.diagrams(rules).iter().map(|diagram| board(&moves, diagram)));
    KindMoves::all_in(rules.set()).into_iter().flat_map(boards).collect()
}

/// The main figures of each sample, and the answers that the report of a study of one rule set would begin with.
pub fn verdict(study: &Study, tally: &Tally) -> Value {
    let summary = Summary::new(study, tally);
    let samples = summary.samples.iter().map(|sample| {
        json!({
            "name": sample.white,
            "games": sample.games,
            "white_score": sample.white_score,
            "draw_rate": sample.draw_rate,
            "plies": sample.plies,
        })
    });
    let (document, mut answers) = (Writer::new(&summary).document(study, tally), Vec::new());
    document.sections.iter().for_each(|section| collect_answers(&section.blocks, &mut answers));
    json!({ "samples": Vec::from_iter(samples), "answers": answers })
}

fn collect_answers(blocks: &[Block], found: &mut Vec<Value>) {
    for block in blocks {
        match block {
            Block::Beside([words, _]) => collect_answers(words, found),
            Block::Answers(answers) => found.extend(answers.iter().map(|Answer { question, verdict, detail, is_finding }| {
                json!({ "question": question, "verdict": verdict, "detail": detail, "is_finding": is_finding })
            })),
            _ => {}
        }
    }
}
