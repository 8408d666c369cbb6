//! What the board alone says about a quiet move, before any search has tried it.

use super::Tree;
use super::layout::{BitBoard, Move, Piece, WIDE};

/// By kind of piece, for the side to move.
pub struct Hints {
    /// The squares that a lesser enemy piece attacks.
    menaced: [BitBoard; Piece::NUM],
    /// The squares that any enemy piece attacks.
    pub attacked: BitBoard,
    /// The squares from which it would attack the enemy king.
    checks: [BitBoard; Piece::NUM],
}

impl Hints {
    #[inline(always)]
    pub fn new(tree: &Tree<'_, '_>) -> Self {
        let (position, us) = (&tree.position, tree.position.turn());
        let with = |mut squares: BitBoard, piece| {
            position.each_reach(!us, piece, |reach| squares |= reach);
            squares
        };
        let by_pawns = position.pawn_attacks(!us);
        let (mut menaced, mut checks) = ([BitBoard::EMPTY; Piece::NUM], [BitBoard::EMPTY; Piece::NUM]);
        let king = position.kings(!us).next_square();
        let posts =
            |piece| king.map_or(BitBoard::EMPTY, |king| position.rules().origins(us, piece, king, position.occupied()));
        if WIDE {
            // Only the pawn is known to be a lesser piece.
            let mut attacked = by_pawns;
            for piece in position.rules().kinds() {
                let is_at_hand = !position.pieces(us, piece).is_empty() || position.held(us, piece) > 0;
                checks[piece as usize] = if is_at_hand { posts(piece) } else { BitBoard::EMPTY };
                if piece != Piece::Pawn {
                    (menaced[piece as usize], attacked) = (by_pawns, with(attacked, piece));
                }
            }
            return Self { menaced, attacked, checks };
        }
        let by_minors = with(with(by_pawns, Piece::Knight), Piece::Bishop);
        let by_rooks = with(by_minors, Piece::Rook);
        menaced[Piece::Knight as usize..=Piece::Queen as usize]
            .copy_from_slice(&[by_pawns, by_pawns, by_minors, by_rooks]);
        for piece in [Piece::Pawn, Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen] {
            checks[piece as usize] = posts(piece);
        }
        Self { menaced, attacked: with(with(by_rooks, Piece::Queen), Piece::King), checks }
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
