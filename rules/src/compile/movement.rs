//! How one colour's pieces move and attack, as tables.

use super::gait::Gait;
use super::kinds::SideKinds;
use super::layout::bitboards::{Board, KindSet, Kinds, Shape};
use super::layout::{
    BitBoard, Color, Piece, Square, WIDE, get_bishop_moves, get_king_moves, get_knight_moves, get_rook_moves,
};
use super::ways::Ways;
use crate::spec::SideRules;
use crate::spec::keys::pawn::Pawn;
use crate::spec::keys::pieces::Pieces;

/// The gaits of all kinds, laid out so that the attackers of a square are quick to find.
#[derive(Clone, Debug)]
pub(crate) struct Movement {
    steps: Ways,
    attacks: Ways,
    /// `attacks` in reverse: the squares from which a piece attacks this one.
    origins: Ways,
    shape: Shape,
    /// The kinds that are written otherwise than in chess.
    changed: Kinds,
    /// The kinds that capture just as they move.
    undivided: KindSet,
    /// Whether every piece attacks as in chess.
    is_orthodox: bool,
}

impl Movement {
    /// Only if `pawns_may_stay` on the last rank do they have moves there.
    pub fn new(keys: &SideRules, kinds: &SideKinds, color: Color, shape: Shape, pawns_may_stay: bool) -> Self {
        let mut movement = Self {
            steps: Ways::new(),
            attacks: Ways::new(),
            origins: Ways::new(),
            shape,
            changed: Kinds::default(),
            undivided: KindSet::default(),
            is_orthodox: false,
        };
        let [steps, attacks] =
            Gait::of_pawn(&keys.pawn, color, &shape, kinds.zones.squares(Piece::Pawn), pawns_may_stay);
        movement.steps.add(Piece::Pawn, &steps);
        movement.add_attacks(Piece::Pawn, &attacks);
        let (orthodox, mut changed, mut undivided) =
            (Vec::from_iter(Pieces::default().terms()), Kinds::default(), Vec::new());
        for (piece, terms) in Piece::ALL.into_iter().zip(&kinds.terms).skip(1) {
            let zone = kinds.zones.squares(piece);
            if orthodox.get(piece as usize - 1).is_none_or(|(_, own)| own != terms) || zone != BitBoard::FULL {
                changed.insert(piece);
            }
            undivided.extend(terms.iter().all(|term| term.moves() && term.captures()).then_some(piece));
            movement.steps.add(piece, &Gait::new(terms.iter().filter(|term| term.moves()), color, &shape, zone));
            movement.add_attacks(piece, &Gait::new(terms.iter().filter(|term| term.captures()), color, &shape, zone));
        }
        let is_orthodox = keys.pieces == Pieces::default() && keys.pawn.captures == Pawn::default().captures;
        Self { changed, undivided: undivided.into_iter().collect(), is_orthodox, ..movement }
    }

    pub fn add_attacks(&mut self, piece: Piece, gait: &Gait) {
        self.attacks.add(piece, gait);
        self.origins.add(piece, &gait.reversed());
        self.changed.insert(piece);
        self.is_orthodox = false;
    }

    /// The squares that a piece attacks.
    #[inline(always)]
    pub fn attacks(&self, piece: Piece, square: Square, blockers: BitBoard) -> BitBoard {
        self.reach(&self.attacks, piece, square, blockers)
    }

    /// The squares that it could move to, were they empty.
    #[inline(always)]
    pub fn steps(&self, piece: Piece, square: Square, blockers: BitBoard) -> BitBoard {
        self.reach(&self.steps, piece, square, blockers)
    }

    /// The squares from which it would attack `square`.
    #[inline(always)]
    pub fn origins(&self, piece: Piece, square: Square, blockers: BitBoard) -> BitBoard {
        self.reach(&self.origins, piece, square, blockers)
    }

    /// Likewise under any blockers.
    pub fn sightline(&self, piece: Piece, square: Square) -> BitBoard {
        self.origins.sight(piece, square) & self.shape.rectangle()
    }

    /// The squares from which it has any move, under some blockers.
    pub fn mobile_squares(&self, piece: Piece) -> BitBoard {
        let board = self.shape.squares();
        let has_move = |&square: &Square| {
            !(self.steps.sight(piece, square) | self.attacks.sight(piece, square)).is_disjoint(board)
        };
        board.into_iter().filter(has_move).collect()
    }

    /// Its steps onto `open` squares, and its captures of `prey`.
    #[inline(always)]
    pub fn targets(
        &self,
        piece: Piece,
        square: Square,
        blockers: BitBoard,
        open: BitBoard,
        prey: BitBoard,
    ) -> BitBoard {
        if WIDE && self.undivided.has(piece) {
            return self.steps.reach(piece, square, blockers) & (open | prey);
        }
        if !WIDE && !self.changed.has(piece) && piece != Piece::Pawn {
            return in_chess(piece, square, blockers) & (open | prey);
        }
        let within = |ways: &Ways, squares: BitBoard| {
            if squares.is_empty() { squares } else { ways.rare_reach(piece, square, blockers) & squares }
        };
        within(&self.steps, open) | within(&self.attacks, prey)
    }

    #[inline(always)]
    fn reach(&self, ways: &Ways, piece: Piece, square: Square, blockers: BitBoard) -> BitBoard {
        match piece {
            _ if WIDE => ways.reach(piece, square, blockers) & self.shape.rectangle(),
            Piece::Pawn => ways.leaps[square as usize][piece as usize],
            _ if !self.changed.has(piece) => in_chess(piece, square, blockers),
            _ => ways.rare_reach(piece, square, blockers),
        }
    }

    /// Whether a piece attacks by a ride.
    #[inline(always)]
    pub fn has_rides(&self) -> bool {
        !self.attacks.riders.is_empty()
    }

    /// The kinds that attack over a piece, and so may gain an attack from one more blocker.
    #[inline(always)]
    pub fn hoppers(&self) -> KindSet {
        self.attacks.hoppers
    }

    #[inline(always)]
    pub fn is_orthodox(&self) -> bool {
        !WIDE && self.is_orthodox
    }

    /// The pieces whose kind slides along ranks and files, and those whose kind slides along diagonals. The caller
    /// picks out its own colour.
    #[inline(always)]
    pub fn sliders(&self, board: &Board) -> (BitBoard, BitBoard) {
        if self.is_orthodox() {
            let queens = board.kind(Piece::Queen);
            return (board.kind(Piece::Rook) | queens, board.kind(Piece::Bishop) | queens);
        }
        self.attacks.sliders(board)
    }

    /// Those of the `members` that attack `square` by a leap.
    #[inline(always)]
    pub fn leapers(&self, board: &Board, members: BitBoard, square: Square) -> BitBoard {
        if self.is_orthodox() {
            let pawns = self.origins.leaps[square as usize][Piece::Pawn as usize] & board.kind(Piece::Pawn);
            let others =
                get_knight_moves(square) & board.kind(Piece::Knight) | get_king_moves(square) & board.kind(Piece::King);
            return (pawns | others) & members;
        }
        self.origins.leapers(board, square, members)
    }

    /// Likewise by a ride. The `passing` pieces are stopped by `fewer` blockers.
    #[inline(never)]
    pub fn riders(
        &self,
        board: &Board,
        members: BitBoard,
        square: Square,
        blockers: BitBoard,
        (passing, fewer): (BitBoard, BitBoard),
    ) -> BitBoard {
        self.origins.for_rides_to(board, square, members, |ride, pieces| {
            ride.walk(square, if pieces.is_disjoint(passing) { blockers } else { fewer }) & pieces
        })
    }

    /// The squares on which a piece that comes or goes could change which `members` attack `square` by a ride.
    #[inline(never)]
    pub fn ways_of_riders(&self, board: &Board, members: BitBoard, square: Square) -> BitBoard {
        self.origins.for_rides_to(board, square, members, |ride, pieces| ride.way_to(square, pieces))
    }

    /// Whether a kind has the same moves for the `other` colour as that sees the board, however they are spelled.
    pub fn is_alike(&self, other: &Self, piece: Piece) -> bool {
        let turn = |square| self.shape.opposite(square);
        self.probes().all(|(square, blockers)| {
            self.ways(piece, square, blockers)
                == other.ways(piece, turn(square), blockers).map(|all| all.into_iter().map(turn).collect())
        })
    }

    /// Whether an officer or the king has exactly its moves in chess, however those are spelled.
    pub fn is_as_in_chess(&self, piece: Piece) -> bool {
        let expected = |square, blockers| [in_chess(piece, square, blockers) & self.shape.rectangle(); 2];
        !self.changed.has(piece)
            || self.probes().all(|(square, blockers)| self.ways(piece, square, blockers) == expected(square, blockers))
    }

    fn ways(&self, piece: Piece, square: Square, blockers: BitBoard) -> [BitBoard; 2] {
        [self.steps(piece, square, blockers), self.attacks(piece, square, blockers)]
    }

    /// Each square with an empty board, and with a full one, which cuts every slide and ride to one step.
    fn probes(&self) -> impl Iterator<Item = (Square, BitBoard)> {
        self.shape.rectangle().into_iter().flat_map(|square| [(square, BitBoard::EMPTY), (square, BitBoard::FULL)])
    }
}

/// The moves of a chess piece other than a pawn.
#[inline(always)]
pub(crate) fn in_chess(piece: Piece, square: Square, blockers: BitBoard) -> BitBoard {
    match piece {
        Piece::Knight => get_knight_moves(square),
        Piece::Bishop => get_bishop_moves(square, blockers),
        Piece::Rook => get_rook_moves(square, blockers),
        Piece::King => get_king_moves(square),
        _ => get_rook_moves(square, blockers) | get_bishop_moves(square, blockers),
    }
}
