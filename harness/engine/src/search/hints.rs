//! What the board alone says about a quiet move, before any search has tried it.

use super::Tree;
use super::layout::attacks::Attacks;
use super::layout::{BitBoard, Move, Piece, WIDE};

/// By kind of piece, for the side to move.
pub struct Hints {
    /// The squares that a cheaper enemy piece attacks.
    menaced: [BitBoard; Piece::NUM],
    /// The squares that any enemy piece attacks.
    pub attacked: BitBoard,
    /// The squares from which it would attack the enemy king.
    checks: [BitBoard; Piece::NUM],
}

impl Hints {
    #[inline(always)]
    pub fn new(tree: &Tree<'_, '_>) -> Self {
        if tree.position.rules().has_orthodox_attacks() {
            Self::of(tree, Attacks::<true>(&tree.position))
        } else {
            Self::of(tree, Attacks::<false>(&tree.position))
        }
    }

    #[inline(always)]
    fn of<const ORTHODOX: bool>(tree: &Tree<'_, '_>, position: Attacks<'_, ORTHODOX>) -> Self {
        let us = position.turn();
        let (mut attacks, mut checks) = ([BitBoard::EMPTY; Piece::NUM], [BitBoard::EMPTY; Piece::NUM]);
        if WIDE {
            for &piece in tree.evaluator.roster.kinds(us) {
                look_at(position, piece, &mut attacks, &mut checks);
            }
        } else {
            // Written out, so that each kind is a constant.
            look_at(position, Piece::Pawn, &mut attacks, &mut checks);
            look_at(position, Piece::Knight, &mut attacks, &mut checks);
            look_at(position, Piece::Bishop, &mut attacks, &mut checks);
            look_at(position, Piece::Rook, &mut attacks, &mut checks);
            look_at(position, Piece::Queen, &mut attacks, &mut checks);
            look_at(position, Piece::King, &mut attacks, &mut checks);
        }
        let by_cheaper = tree.evaluator.roster.cheaper_attacks(us, &attacks);
        let (mut menaced, mut attacked) = ([BitBoard::EMPTY; Piece::NUM], BitBoard::EMPTY);
        for &piece in tree.evaluator.roster.kinds(us) {
            menaced[piece as usize] = by_cheaper.of(piece);
            attacked |= attacks[piece as usize];
        }
        Self { menaced, attacked, checks }
    }

    #[inline(always)]
    pub fn rank(&self, tree: &Tree<'_, '_>, mv: Move) -> i32 {
        let (dials, menaced) = (&tree.dials, self.menaced[mv.piece() as usize]);
        dials.rank_placement * tree.evaluator.placement_gain(tree.position.turn(), mv) / 16
            + dials.rank_check * i32::from(self.checks[mv.piece() as usize].has(mv.to()))
            + dials.rank_flight * i32::from(menaced.has(mv.from()))
            - dials.rank_risk * i32::from(menaced.has(mv.to()))
            + dials.rank_shelter * i32::from(self.attacked.has(mv.from()))
    }
}

/// Fills in what the enemy pieces of one kind attack, and where a piece of that kind of the side to move would check.
#[inline(always)]
fn look_at<const ORTHODOX: bool>(
    position: Attacks<'_, ORTHODOX>,
    piece: Piece,
    attacks: &mut [BitBoard; Piece::NUM],
    checks: &mut [BitBoard; Piece::NUM],
) {
    let (rules, us) = (position.rules(), position.turn());
    match piece {
        Piece::Pawn => attacks[piece as usize] = position.pawn_attacks(!us),
        _ => position.each_reach(!us, piece, |reach| attacks[piece as usize] |= reach),
    }
    let may_check = piece != rules.king(us) && (!position.pieces(us, piece).is_empty() || position.held(us, piece) > 0);
    if let Some(king) = position.kings(!us).next_square().filter(|_| may_check) {
        checks[piece as usize] = position.origins(us, piece, king);
    }
}
