//! Which of a network's rows learn together.
//!
//! A few thousand games cannot tell what each kind is worth on each square. So rows that stand for like things also
//! take steps together, and what is learned about one square carries over to the others.

use std::collections::{BTreeMap, BTreeSet};

use rulesmith_rules::general::{BitBoard, Piece, Square};
use rulesmith_rules::{Color, Rules};

use super::optimiser::Tie;
use crate::eval::draft::Draft;
use crate::eval::shape::{Encoding, Spot, View};

/// Typical steps at full pace: of inputs that are alike, and of those that only attack alike or are for one view alone.
const ALIKE_STEP: f32 = 0.0002;
const SMALL_STEP: f32 = 0.0001;
/// Of the bias, and of the inputs for terms.
const BIAS_STEP: f32 = 0.001;
/// Of all output layers together, and of each one.
const OUTPUTS_STEP: f32 = 0.005;
const OUTPUT_STEP: f32 = 0.003;

/// What some of one side's inputs have in common. Planes are kinds and marks, and cells are squares as a view has them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    Plane(usize),
    Rank(usize, usize),
    File(usize, usize),
    /// The same input for both colours and on both wings.
    Cell(usize, usize),
    /// The pieces attack this cell by a move that nothing can block.
    Attack(usize),
    Term(usize),
}

impl Likeness {
    fn step(self) -> f32 {
        match self {
            Self::Plane(_) | Self::Rank(..) | Self::File(..) | Self::Cell(..) => ALIKE_STEP,
            Self::Attack(_) => SMALL_STEP,
            Self::Term(_) => BIAS_STEP,
        }
    }
}

/// For a `draft` that has the shape of `rules`.
pub fn ties(draft: &Draft, rules: &Rules) -> Vec<Tie> {
    let (shape, encoding) = (draft.shape, Encoding::new(draft.shape));
    let files = usize::from(shape.size.files);
    // By whether the inputs are for the side whose view it is.
    let mut alike = BTreeMap::<(bool, Likeness), BTreeSet<usize>>::new();
    for ((viewer, is_mirrored), color) in View::TURNS.into_iter().flat_map(|turn| Color::ALL.map(|color| (turn, color)))
    {
        let view = encoding.view(viewer, is_mirrored);
        let mut tie = |likeness, row| alike.entry((viewer == color, likeness)).or_default().insert(row);
        for (plane, place) in shape.places_in_planes() {
            let square = shape.index(place);
            let (row, cell) = (encoding.input(view, Spot { color, plane, square }), encoding.cell(view, square));
            tie(Likeness::Plane(plane), row);
            tie(Likeness::Cell(plane, cell), row);
            if place != Square::Hand {
                tie(Likeness::Rank(plane, cell / files), row);
                tie(Likeness::File(plane, cell % files), row);
                for target in sure_attacks(rules, color, plane, place) {
                    tie(Likeness::Attack(encoding.cell(view, shape.index(target))), row);
                }
            }
        }
        for place in 0..shape.terms.into() {
            tie(Likeness::Term(place), encoding.term_input(view, color, place));
        }
    }

    let alone = |step| move |row| Tie { rows: vec![row], step };
    let has_copies = shape.colors_differ || shape.wings_differ;
    let mut ties = Vec::from_iter(
        alike.into_iter().map(|((_, likeness), rows)| Tie { rows: rows.into_iter().collect(), step: likeness.step() }),
    );
    ties.extend((0..draft.bias_row()).filter(|_| has_copies).map(alone(SMALL_STEP)));
    ties.push(alone(BIAS_STEP)(draft.bias_row()));
    let outputs = draft.bias_row() + 1..draft.offset_row();
    let shared = |view| Tie { rows: outputs.clone().skip(view).step_by(2).collect(), step: OUTPUTS_STEP };
    ties.extend([0, 1].map(shared));
    ties.extend((outputs.start..=draft.offset_row()).map(alone(OUTPUT_STEP)));
    ties
}

/// The squares that a piece attacks however full the board is. A mark has none.
fn sure_attacks(rules: &Rules, color: Color, plane: usize, square: Square) -> BitBoard {
    let general = rules.general();
    let kind = general.kinds().into_iter().find(|&kind: &Piece| kind as usize == plane);
    let kind = kind.filter(|_| general.squares().has(square));
    kind.map_or(BitBoard::EMPTY, |kind| general.attacks(color, kind, square, general.squares()) & general.squares())
}
