//! A gait for each kind, laid out by square.

use super::gait::Gait;
use super::layout::bitboards::{Board, KindSet, Kinds};
use super::layout::{BitBoard, BySquare, Piece, Square, WIDE, by_square, get_bishop_moves, get_rook_moves};
use super::ride::Ride;

#[derive(Clone, Debug)]
pub(super) struct Ways {
    /// By square, and then by kind.
    pub leaps: BySquare<[BitBoard; Piece::NUM]>,
    /// The same for all kinds together.
    any_leap: BySquare<BitBoard>,
    orthogonal: Sliders,
    diagonal: Sliders,
    rides: [Option<Box<Rides>>; Piece::NUM],
    pub riders: KindSet,
    pub hoppers: KindSet,
}

/// The kinds that have a whole slide. Masks find their pieces sooner among few kinds, and a list among many.
#[derive(Clone, Copy, Debug, Default)]
struct Sliders {
    masks: Kinds,
    list: KindSet,
}

/// Those of one kind.
#[derive(Clone, Debug)]
struct Rides {
    all: Vec<Ride>,
    /// Their landings under any blockers.
    sight: BySquare<BitBoard>,
}

impl Sliders {
    fn insert(&mut self, piece: Piece) {
        self.masks.insert(piece);
        self.list = self.list.union([piece].into_iter().collect());
    }

    #[inline(always)]
    fn on(&self, board: &Board) -> BitBoard {
        if WIDE { self.list.on(board) } else { self.masks.on(board) }
    }
}

impl Ways {
    pub fn new() -> Self {
        Self {
            leaps: by_square(|_| [BitBoard::EMPTY; _]),
            any_leap: by_square(|_| BitBoard::EMPTY),
            orthogonal: Sliders::default(),
            diagonal: Sliders::default(),
            rides: [const { None }; _],
            riders: KindSet::default(),
            hoppers: KindSet::default(),
        }
    }

    pub fn add(&mut self, piece: Piece, gait: &Gait) {
        for ((own, any), &leaps) in self.leaps.iter_mut().zip(self.any_leap.iter_mut()).zip(gait.leaps.iter()) {
            own[piece as usize] |= leaps;
            *any |= leaps;
        }
        if gait.orthogonal {
            self.orthogonal.insert(piece);
        }
        if gait.diagonal {
            self.diagonal.insert(piece);
        }
        for ride in &gait.rides {
            let none = || Box::new(Rides { all: Vec::new(), sight: by_square(|_| BitBoard::EMPTY) });
            let rides = self.rides[piece as usize].get_or_insert_with(none);
            Square::ALL.into_iter().for_each(|square| rides.sight[square as usize] |= ride.sight(square));
            rides.all.push(ride.clone());
            self.riders = self.riders.union([piece].into_iter().collect());
            self.hoppers = self.hoppers.union(ride.hops().then_some(piece).into_iter().collect());
        }
    }

    /// A slide may go beyond the board.
    #[inline(always)]
    pub fn reach(&self, piece: Piece, square: Square, blockers: BitBoard) -> BitBoard {
        let mut reach = self.leaps[square as usize][piece as usize];
        if self.orthogonal.list.has(piece) {
            reach |= get_rook_moves(square, blockers);
        }
        if self.diagonal.list.has(piece) {
            reach |= get_bishop_moves(square, blockers);
        }
        self.rides[piece as usize].as_ref().map_or(reach, |rides| reach | rides.reach(square, blockers))
    }

    /// Out of line, so that the code for the pieces of chess is small and keeps its registers.
    #[cold]
    #[inline(never)]
    pub fn rare_reach(&self, piece: Piece, square: Square, blockers: BitBoard) -> BitBoard {
        self.reach(piece, square, blockers)
    }

    /// All that it could reach under any blockers.
    pub fn sight(&self, piece: Piece, square: Square) -> BitBoard {
        let rides = self.rides[piece as usize].as_ref().map_or(BitBoard::EMPTY, |rides| rides.sight[square as usize]);
        self.reach(piece, square, BitBoard::EMPTY) | rides
    }

    /// The pieces whose kind slides along ranks and files, and those whose kind slides along diagonals.
    #[inline(always)]
    pub fn sliders(&self, board: &Board) -> (BitBoard, BitBoard) {
        (self.orthogonal.on(board), self.diagonal.on(board))
    }

    /// The pieces `among` these whose own kind would leap to them from `square`.
    #[inline(always)]
    pub fn leapers(&self, board: &Board, square: Square, among: BitBoard) -> BitBoard {
        if WIDE && self.any_leap[square as usize].is_disjoint(among) {
            return BitBoard::EMPTY;
        }
        let by_kind = self.leaps[square as usize].iter().zip(board.by_kind());
        by_kind.fold(BitBoard::EMPTY, |all, (&leaps, &pieces)| all | leaps & pieces) & among
    }

    /// The union of what `found` gives for each ride that could lead from `square` to pieces of its own kind `among`
    /// these, and for those pieces.
    #[inline(always)]
    pub fn for_rides_to(
        &self,
        board: &Board,
        square: Square,
        among: BitBoard,
        found: impl Fn(&Ride, BitBoard) -> BitBoard,
    ) -> BitBoard {
        self.riders.iter().fold(BitBoard::EMPTY, |all, piece| {
            let Some(rides) = &self.rides[piece as usize] else { return all };
            let pieces = rides.sight[square as usize] & board.kind(piece) & among;
            if pieces.is_empty() {
                return all;
            }
            let aimed = rides.all.iter().filter(|ride| !ride.sight(square).is_disjoint(pieces));
            aimed.fold(all, |all, ride| all | found(ride, pieces))
        })
    }
}

impl Rides {
    #[inline(never)]
    fn reach(&self, square: Square, blockers: BitBoard) -> BitBoard {
        self.all.iter().fold(BitBoard::EMPTY, |all, ride| all | ride.walk(square, blockers))
    }
}
