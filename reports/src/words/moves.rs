//! The words around the diagrams of how kinds move.

use rulesmith_rules::{Color, Rules};

use crate::document::{Block, Moves};
use crate::movement::{KindMoves, MoveDiagram, Scene, Sign};

/// The page's size allows the diagrams of so many rule sets.
const MOST_DRAWN: usize = 12;

const LEGEND: [(Sign, &str); 7] = [
    (Sign::MoveOrCapture, "it moves or captures here"),
    (Sign::Move, "it only moves here"),
    (Sign::Capture, "it only captures here"),
    (Sign::OtherPiece, "another piece, of either colour"),
    (Sign::Barred, "that piece keeps it from going here"),
    (Sign::OutsideZone, "it may never go here"),
    (Sign::Hole, "a hole"),
];

/// The diagrams that a report has so far, each with the name of its rule set.
#[derive(Default)]
pub(super) struct Drawn(Vec<(String, Moves)>);

impl Drawn {
    /// The diagrams of the kinds that do not move as in chess, or where to find them.
    pub fn blocks(&mut self, name: &str, rules: &Rules) -> Vec<Block> {
        let moves = diagrams(rules);
        if moves.kinds.is_empty() {
            Vec::new()
        } else if let Some((other, _)) = self.0.iter().find(|(_, other)| *other == moves) {
            vec![Block::text(format!("The diagrams of moves are those of {other}."))]
        } else if self.0.len() == MOST_DRAWN {
            vec![Block::text(format!("Moves are drawn for only {MOST_DRAWN} rule sets."))]
        } else {
            self.0.push((name.into(), moves.clone()));
            let limits = "The diagrams leave out moves that a rule gives only with other pieces about, and still show those \
                          that a rule forbids. The rules above state both.";
            vec![Block::Moves(moves), Block::Hint(if rules.set().has_sentences() { limits } else { "" }.into())]
        }
    }
}

fn diagrams(rules: &Rules) -> Moves {
    let (general, start) = (rules.general(), rules.start());
    let captioned = |moves: &KindMoves| {
        let color = moves.only_for.unwrap_or(Color::White);
        let castles = moves.kind.name == general.name(general.king(color))
            && !start.general().castling_rooks().is_disjoint(start.general().occupied_by(color));
        let note = if castles { "; castling is not drawn" } else { "" };
        Vec::from_iter(moves.diagrams(rules).into_iter().map(|diagram| (caption(&diagram) + note, diagram)))
    };
    let mut kinds = Vec::from_iter(KindMoves::all_in(rules.set()).iter().map(|moves| (title(moves), captioned(moves))));
    kinds.retain(|(_, diagrams)| !diagrams.is_empty());
    let signs = || kinds.iter().flat_map(|(_, diagrams)| diagrams).flat_map(|(_, diagram)| &diagram.signs);
    let legend = LEGEND.into_iter().filter(|&(sign, _)| signs().any(|&(used, _)| used == sign)).collect();
    Moves { kinds, legend }
}

/// Such as `archbishop (A)` or `Black's knight (N)`.
fn title(moves: &KindMoves) -> String {
    let owner = moves.only_for.map_or("", |color| if color == Color::White { "White's " } else { "Black's " });
    let letter = moves.kind.letter.map(|letter| letter.to_string()).unwrap_or_default();
    format!("{owner}{} ({letter})", moves.kind.name)
}

fn caption(diagram: &MoveDiagram) -> String {
    let scene = match diagram.scene {
        Scene::Empty => "on an empty board",
        Scene::Hurdles => "hopping over other pieces",
        Scene::Obstacle => "with a piece in its way",
        Scene::Kings => {
            return format!("with the further moves that it has on {}", diagram.origin);
        }
    };
    if diagram.is_first_move { format!("its extra first moves, {scene}") } else { scene.into() }
}
