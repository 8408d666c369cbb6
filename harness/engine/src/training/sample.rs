//! Positions from self-play, with their scores and their games' results.

use rulesmith_rules::{BitBoard, Color, Piece, Placed, Position, Rules, Setup};

use crate::score;

/// A quiet position of chess.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    occupied: BitBoard,
    /// Four bits for each piece in the order of the squares: its kind, and 8 for Black.
    pieces: u128,
    pub(super) turn: Color,
    /// The search's, for White.
    score: i16,
    /// White's share of the point by the later scores and the result, in 65,535ths.
    outlook: u16,
}

impl Sample {
    /// Its length in a file.
    pub const BYTES: usize = 29;

    pub(super) fn new(position: &Position<'_>) -> Self {
        let board = crate::layouts::narrow::position_in(position);
        let pieces = (board.occupied().into_iter().filter_map(|square| board.piece_on(square)))
            .enumerate()
            .map(|(index, placed)| (placed.piece as u128 | (placed.color as u128) << 3) << (4 * index));
        Self { occupied: position.occupied(), pieces: pieces.sum(), turn: position.turn(), score: 0, outlook: 0 }
    }

    /// With the search's `score` for White, and White's share of the point by how the game went on.
    pub(super) fn judged(self, score: i32, outlook: f32) -> Self {
        Self { score: score as i16, outlook: (outlook * f32::from(u16::MAX)) as u16, ..self }
    }

    /// Its fields, little-endian.
    pub fn to_bytes(self) -> Vec<u8> {
        let Self { occupied, pieces, turn, score, outlook } = self;
        [
            &occupied.0.to_le_bytes()[..],
            &pieces.to_le_bytes(),
            &[turn as u8],
            &score.to_le_bytes(),
            &outlook.to_le_bytes(),
        ]
        .concat()
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    pub fn from_bytes(bytes: &[u8; Self::BYTES]) -> Self {
        fn at<const N: usize>(bytes: &[u8], start: usize) -> [u8; N] {
            std::array::from_fn(|index| bytes[start + index])
        }
        Self {
            occupied: BitBoard(u64::from_le_bytes(at(bytes, 0))),
            pieces: u128::from_le_bytes(at(bytes, 8)),
            turn: Color::index(bytes[24].into()),
            score: i16::from_le_bytes(at(bytes, 25)),
            outlook: u16::from_le_bytes(at(bytes, 27)),
        }
    }

    #[inline(always)]
    pub(super) fn pieces(&self) -> impl Iterator<Item = Placed> {
        self.occupied.into_iter().scan(self.pieces, |codes, square| {
            let code = *codes as usize & 15;
            *codes >>= 4;
            Some(Placed { color: Color::index(code >> 3), piece: Piece::index(code & 7), square })
        })
    }

    pub(super) fn position<'r>(&self, rules: &'r Rules) -> Position<'r> {
        let mut setup = Setup::default();
        self.pieces().for_each(|placed| setup.squares[placed.square as usize] = Some((placed.color, placed.piece)));
        setup.turn = self.turn;
        Position::from_setup(rules, &setup).expect("a sample comes from a game")
    }

    /// White's share of the point: a mix of what the search thought and how the game went on.
    pub(super) fn target(&self, result_share: f32) -> f32 {
        let searched = score::expectation(self.score.into()) as f32;
        searched + result_share * (f32::from(self.outlook) / f32::from(u16::MAX) - searched)
    }
}
