//! The words around the diagrams of how kinds move.

use rulesmith_rules::{Color, RuleSet, Rules};

use crate::document::{Block, Moves};
use crate::movement::{NewMoves, Scene, Sign};

const LEGEND: [(Sign, &str); 6] = [
    (Sign::MoveOrCapture, "it moves or captures here"),
    (Sign::Move, "it only moves here"),
    (Sign::Capture, "it only captures here"),
    (Sign::OtherPiece, "another piece, of either colour"),
    (Sign::Barred, "that piece keeps it from going here"),
    (Sign::OutsideZone, "it may never go here"),
];

/// The diagrams of the kinds that do not move as in chess, if there are any.
pub(super) fn blocks(set: &RuleSet) -> Vec<Block> {
    let all = NewMoves::all_in(set);
    let Some(rules) = all.first().and_then(|_| Rules::new(set).ok()) else { return Vec::new() };
    let captioned = |moves: &NewMoves| {
        Vec::from_iter(moves.diagrams(&rules).into_iter().map(|diagram| (caption(diagram.scene), diagram)))
    };
    let kinds = Vec::from_iter(all.iter().map(|moves| (title(moves), captioned(moves))));
    let signs = || kinds.iter().flat_map(|(_, diagrams)| diagrams).flat_map(|(_, diagram)| &diagram.signs);
    let legend = LEGEND.into_iter().filter(|&(sign, _)| signs().any(|&(used, _)| used == sign)).collect();

    let mut introduction = "How the pieces move that do not move as in chess, seen from White's side.".to_string();
    let has_pawn = all.iter().any(|moves| moves.kind.name.in_chess() == Some(rulesmith_rules::Piece::Pawn));
    let has_long_steps = has_pawn && set.sides.iter().any(|side| !side.pawn.double_step_ranks.is_empty());
    if set.has_sentences() || has_long_steps || all.iter().any(NewMoves::has_first_move) {
        introduction += " Moves that a piece has only at times, such as on its first move or in a part of the board, are \
                         in the rules above and are not drawn.";
    }
    vec![Block::Text(introduction), Block::Moves(Moves { kinds, legend })]
}

/// Such as `archbishop (A)` or `Black's knight (N)`.
fn title(moves: &NewMoves) -> String {
    let owner = moves.only_for.map_or("", |color| if color == Color::White { "White's " } else { "Black's " });
    let letter = moves.kind.letter.map(|letter| letter.to_string()).unwrap_or_default();
    format!("{owner}{} ({letter})", moves.kind.name)
}

fn caption(scene: Scene) -> &'static str {
    match scene {
        Scene::Empty => "on an empty board",
        Scene::Hurdles => "hopping over other pieces",
        Scene::Obstacle => "with a piece in its way",
    }
}
