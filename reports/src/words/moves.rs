//! The words around the diagrams of how kinds move.

use rulesmith_rules::{Color, Piece, RuleSet, Rules};

use crate::document::{Block, Moves};
use crate::movement::{MoveDiagram, NewMoves, Scene, Sign};
use crate::shorten;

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

/// The rule sets whose diagrams a report has so far, with their new moves.
#[derive(Default)]
pub(super) struct Drawn<'a>(Vec<(&'a RuleSet, Vec<NewMoves>)>);

impl<'a> Drawn<'a> {
    /// The diagrams of the kinds that do not move as in chess, or where to find them.
    pub fn blocks(&mut self, set: &'a RuleSet) -> Vec<Block> {
        let all = NewMoves::all_in(set);
        let is_alike = |(other, moves): &&(&RuleSet, Vec<NewMoves>)| {
            (&other.board, &other.zones, moves) == (&set.board, &set.zones, &all)
        };
        if all.is_empty() {
            Vec::new()
        } else if let Some((other, _)) = self.0.iter().find(is_alike) {
            vec![Block::text(format!("The diagrams of moves are those of {}.", shorten::name(&other.name)))]
        } else if self.0.len() == MOST_DRAWN {
            vec![Block::text(format!("Moves are drawn for only {MOST_DRAWN} rule sets."))]
        } else {
            let diagrams = Rules::new(set).ok().map(|rules| Block::Moves(diagrams(&all, &rules)));
            let blocks = [Block::Text(introduction(set, &all))].into_iter().chain(diagrams).collect();
            self.0.push((set, all));
            blocks
        }
    }
}

fn introduction(set: &RuleSet, all: &[NewMoves]) -> String {
    let mut text = "These kinds do not move as in chess. The boards are seen from White's side.".to_string();
    let has_pawn = all.iter().any(|moves| moves.kind.name.in_chess() == Some(Piece::Pawn));
    let has_long_steps = set.sides.iter().map(|side| &side.pawn).any(|pawn| {
        !pawn.double_step_ranks.is_empty() || pawn.double_step_zone.is_some() || pawn.triple_step_zone.is_some()
    });
    if has_pawn && has_long_steps {
        text += " A pawn's steps of more than one square are not drawn.";
    }
    if set.has_sentences() {
        text += " The diagrams leave out what a sentence above gives or forbids.";
    }
    text
}

fn diagrams(all: &[NewMoves], rules: &Rules) -> Moves {
    let captioned = |moves: &NewMoves| {
        Vec::from_iter(moves.diagrams(rules).into_iter().map(|diagram| (caption(&diagram), diagram)))
    };
    let kinds = Vec::from_iter(all.iter().map(|moves| (title(moves), captioned(moves))));
    let signs = || kinds.iter().flat_map(|(_, diagrams)| diagrams).flat_map(|(_, diagram)| &diagram.signs);
    let legend = LEGEND.into_iter().filter(|&(sign, _)| signs().any(|&(used, _)| used == sign)).collect();
    Moves { kinds, legend }
}

/// Such as `archbishop (A)` or `Black's knight (N)`.
fn title(moves: &NewMoves) -> String {
    let owner = moves.only_for.map_or("", |color| if color == Color::White { "White's " } else { "Black's " });
    let letter = moves.kind.letter.map(|letter| letter.to_string()).unwrap_or_default();
    format!("{owner}{} ({letter})", moves.kind.name)
}

fn caption(diagram: &MoveDiagram) -> String {
    let scene = match diagram.scene {
        Scene::Empty => "on an empty board",
        Scene::Hurdles => "hopping over other pieces",
        Scene::Obstacle => "with a piece in its way",
    };
    if diagram.is_first_move { format!("its extra first moves, {scene}") } else { scene.into() }
}
