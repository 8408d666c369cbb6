//! A first network for a rule set, made from the one that the player has.

use rulesmith_rules::general::{File, Piece, Rank, Square};
use rulesmith_rules::{Color, Rules};

use crate::eval::draft::Draft;
use crate::eval::narrow::Evaluator;
use crate::eval::shape::{Encoding, Shape, Spot, View};
use crate::player::Player;

/// In the wide layout, a network for chess starts with this share of its output.
const SHARE_OF_CHESS: f32 = 0.3;

/// The network that `player` starts to train under `rules`. On the board of chess it judges as the player did before.
pub fn first_draft(player: &Player, rules: &Rules) -> Draft {
    let shape = Shape::of(rules);
    let own = player.own_network(rules.wide());
    let source = own.map_or_else(|| Draft::of(player.narrow_network()), |own| own.draft.clone());
    let share = match rules.narrow() {
        Some(narrow) => Evaluator::new(player, narrow, 0).network_share(),
        None if own.is_some() => 1.0,
        None => SHARE_OF_CHESS,
    };
    let mut draft = transplanted(&source, shape);
    let outputs = draft.bias_row() + 1;
    draft.rows[outputs..].as_flattened_mut().iter_mut().for_each(|weight| *weight *= share);
    draft
}

/// Each input takes the weights of the one in `source` that is most like it, if there is one.
fn transplanted(source: &Draft, shape: Shape) -> Draft {
    let (mut draft, from, to) = (Draft::zero(shape), Encoding::new(source.shape), Encoding::new(shape));
    let is_same_layout = shape.is_wide == source.shape.is_wide;
    let like_plane = |plane: usize| match plane.checked_sub(shape.kinds.into()) {
        Some(mark) => (is_same_layout && mark < source.shape.marks.into()).then_some(plane),
        // A kind that chess lacks starts as its knight.
        None => Some(if plane < source.shape.kinds.into() { plane } else { Piece::Knight as usize }),
    };
    for (viewer, is_mirrored) in View::TURNS {
        let [old, new] = [&from, &to].map(|encoding| encoding.view(viewer, is_mirrored));
        for color in Color::ALL {
            for (plane, place) in shape.places_in_planes() {
                if let Some((like, square)) = like_plane(plane).zip(like_place(place, shape, source.shape)) {
                    let row = from.input(old, Spot { color, plane: like, square: source.shape.index(square) });
                    draft.rows[to.input(new, Spot { color, plane, square: shape.index(place) })] = source.rows[row];
                }
            }
            for place in (0..shape.terms.min(source.shape.terms).into()).filter(|_| is_same_layout) {
                draft.rows[to.term_input(new, color, place)] = source.rows[from.term_input(old, color, place)];
            }
        }
    }
    let bias = draft.bias_row();
    draft.rows[bias..].copy_from_slice(&source.rows[source.bias_row()..]);
    draft
}

/// The place on the board of `other` that is as far from the nearer edges as `place` is on that of `shape`.
fn like_place(place: Square, shape: Shape, other: Shape) -> Option<Square> {
    if place == Square::Hand {
        return other.has_hands.then_some(place);
    }
    let like = |index: usize, count: u8, other: u8| {
        let (last, other_last) = (usize::from(count) - 1, usize::from(other) - 1);
        if 2 * index <= last { index.min(other_last / 2) } else { other_last - (last - index).min(other_last / 2) }
    };
    let file = like(place.file() as usize, shape.size.files, other.size.files);
    Some(Square::new(File::index(file), Rank::index(like(place.rank() as usize, shape.size.ranks, other.size.ranks))))
}
