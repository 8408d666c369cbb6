//! What can be guessed about a rule set before playing it.

use std::sync::LazyLock;

use rulesmith_rules::narrow::Rules;
use rulesmith_rules::{Advice, BitBoard, Color, Feature, Piece, Square};

use super::terms::{FEATURE, MATERIAL, OFFICERS, TRUST, TRUST_PARTS};
use super::weights::{Tapered, Weights};

/// A knight reaches about five squares and is worth about three pawns; mobility terms add the rest.
const CENTIPAWNS_PER_SQUARE: i32 = 50;
/// A scatter of pieces as dense as a middlegame's, shifted about to sample how far slides get.
const BLOCKERS: u64 = 0x9124_4892_2449_1248;

/// What to add to the weights for `chess`: less of whatever may not carry over, the mechanics' own guesses, and more or
/// less for a piece that reaches more or fewer squares.
pub fn adjustments(chess: &Weights, rules: &Rules, color: Color) -> Weights {
    let advice = rules.advice();
    let doubted = |weight: i32| weight * (advice.kinship - Advice::AKIN) / Advice::AKIN;
    let mut weights =
        Weights(chess.0.map(|weight| Tapered::new(doubted(weight.middlegame()), doubted(weight.endgame()))));
    weights.0[TRUST.at(0)] = Tapered::even(doubted(TRUST_PARTS / Color::NUM as i32));
    for feature in Feature::all() {
        weights.0[FEATURE.at(feature.index())] = Tapered::even(feature.prior());
    }
    for piece in Piece::ALL {
        let term = MATERIAL.at(piece as usize);
        weights.0[term] =
            if advice.values_material { Tapered::even(extra_worth(rules, color, piece)) } else { chess.0[term] * -1 };
    }
    weights
}

fn extra_worth(rules: &Rules, color: Color, piece: Piece) -> i32 {
    static CHESS: LazyLock<[i32; OFFICERS.len()]> = LazyLock::new(|| {
        let chess = rulesmith_rules::Rules::chess();
        OFFICERS.map(|piece| worth(chess.narrow().expect("chess is narrow"), Color::White, piece))
    });
    let in_chess = match OFFICERS.iter().position(|&officer| officer == piece) {
        Some(officer) => CHESS[officer],
        None if piece == Piece::King && rules.may_lose_king(color) => 0,
        None => return 0,
    };
    (worth(rules, color, piece) - in_chess) / Square::NUM as i32
}

/// Summed over all squares. Steps and attacks count half each.
fn worth(rules: &Rules, color: Color, piece: Piece) -> i32 {
    let reach = |square: Square| {
        let blockers = BitBoard(BLOCKERS.rotate_left(square as u32 * 7));
        rules.attacks(color, piece, square, blockers).len() + rules.steps(color, piece, square, blockers).len()
    };
    Square::ALL.into_iter().map(reach).sum::<u32>() as i32 * CENTIPAWNS_PER_SQUARE / 2
}
