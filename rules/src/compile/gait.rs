//! One way of moving, whatever piece has it.

use super::layout::bitboards::Shape;
use super::layout::{BitBoard, BySquare, Color, Square, by_square, get_bishop_moves, get_rook_moves};
use super::pawns::strides;
use super::ride::Ride;
use crate::board::betza::{Passage, Term, UNLIMITED};
use crate::spec::keys::pawn::Pawn;

/// Each move is a leap, a whole slide of a rook or a bishop, or a ride. A slide may go beyond the board.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Gait {
    pub leaps: BySquare<BitBoard>,
    pub orthogonal: bool,
    pub diagonal: bool,
    pub rides: Vec<Ride>,
}

impl Gait {
    fn of_leaps(leaps: impl FnMut(Square) -> BitBoard) -> Self {
        Self { leaps: by_square(leaps), orthogonal: false, diagonal: false, rides: Vec::new() }
    }

    /// The moves of `terms` for a piece of `color` that end in `zone`, without regard to `m` and `c`.
    pub fn new<'a>(terms: impl Iterator<Item = &'a Term>, color: Color, shape: &Shape, zone: BitBoard) -> Self {
        let (mut gait, ahead) = (Self::of_leaps(|_| BitBoard::EMPTY), if color == Color::White { 1 } else { -1 });
        let landings = zone & shape.rectangle();
        for term in terms.filter(|term| !term.is_first_move) {
            let is_plain = term.passage == Passage::Plain;
            let is_whole_slide =
                is_plain && term.is_in_all_directions() && term.range == UNLIMITED && zone == BitBoard::FULL;
            for (files, ranks) in term.offsets() {
                let offset = (ahead * files, ahead * ranks);
                match (files.abs(), ranks.abs()) {
                    (1, 0) | (0, 1) if is_whole_slide => gait.orthogonal = true,
                    (1, 1) if is_whole_slide => gait.diagonal = true,
                    _ if term.range > 1 || !is_plain => {
                        gait.rides.push(Ride::new(offset, term.range, term.passage, shape, landings));
                    }
                    _ => shape.rectangle().into_iter().for_each(|from| {
                        gait.leaps[from as usize] |=
                            BitBoard::from_iter(from.try_offset(offset.0, offset.1)) & landings;
                    }),
                }
            }
        }
        gait
    }

    /// A pawn's single steps and its captures. Unless it `may_stay` on the last rank, it has none there.
    pub fn of_pawn(keys: &Pawn, color: Color, shape: &Shape, zone: BitBoard, may_stay: bool) -> [Self; 2] {
        let origins = if may_stay { shape.rectangle() } else { shape.rectangle() - shape.last_rank(color) };
        [&keys.all_steps(), &keys.captures].map(|directions| {
            let strides = strides(directions, color, shape, zone);
            Self::of_leaps(|from| {
                strides.iter().fold(BitBoard::EMPTY, |all, stride| all | stride.landings(from.bitboard() & origins))
            })
        })
    }

    /// The gait that leads back.
    pub fn reversed(&self) -> Self {
        let mut leaps = by_square(|_| BitBoard::EMPTY);
        for from in Square::ALL {
            self.leaps[from as usize].into_iter().for_each(|to| leaps[to as usize] |= from.bitboard());
        }
        Self { leaps, rides: self.rides.iter().map(Ride::reversed).collect(), ..*self }
    }

    /// With its leaps from the `origins` alone.
    pub fn leaping_from(&self, origins: BitBoard) -> Self {
        let leaps = by_square(|from| if origins.has(from) { self.leaps[from as usize] } else { BitBoard::EMPTY });
        Self { leaps, rides: self.rides.clone(), ..*self }
    }

    /// A slide or a ride includes the first of the `blockers`.
    #[inline]
    pub fn reach(&self, from: Square, blockers: BitBoard) -> BitBoard {
        let mut reach = self.leaps[from as usize];
        if self.orthogonal {
            reach |= get_rook_moves(from, blockers);
        }
        if self.diagonal {
            reach |= get_bishop_moves(from, blockers);
        }
        self.rides.iter().fold(reach, |all, ride| all | ride.walk(from, blockers))
    }
}
