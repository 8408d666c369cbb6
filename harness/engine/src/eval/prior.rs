//! What can be guessed about a rule set before playing it.

use std::sync::LazyLock;

use rulesmith_rules::{BitBoard, Color, Feature, Piece, Rules, Square};

use super::terms::{FEATURE, MATERIAL, OFFICERS};
use super::weights::{Tapered, Weights};

/// A knight reaches about five squares and is worth about three pawns; mobility terms add the rest.
const CENTIPAWNS_PER_SQUARE: i32 = 50;
/// A scatter of pieces as dense as a middlegame's, shifted about to sample how far slides get.
const BLOCKERS: u64 = 0x9124_4892_2449_1248;

/// What to add to the weights for chess: the mechanics' own guesses, and more or less for a piece that reaches more
/// or fewer squares.
pub fn adjustments(rules: &Rules, color: Color) -> Weights {
    let mut weights = Weights::default();
    for feature in Feature::all() {
        weights.0[FEATURE.at(feature.index())] = Tapered::new(feature.prior(), feature.prior());
    }
    static CHESS: LazyLock<Rules> = LazyLock::new(Rules::chess);
    for piece in OFFICERS {
        let extra = (worth(rules, color, piece) - worth(&CHESS, color, piece)) / Square::NUM as i32;
        weights.0[MATERIAL.at(piece as usize)] = Tapered::new(extra, extra);
    }
    weights
}

/// Summed over all squares.
fn worth(rules: &Rules, color: Color, piece: Piece) -> i32 {
    let reach = |square: Square| rules.attacks(color, piece, square, BitBoard(BLOCKERS.rotate_left(square as u32 * 7)));
    Square::ALL.into_iter().map(|square| reach(square).len() as i32 * CENTIPAWNS_PER_SQUARE).sum()
}
