//! A setup in the making, and the strokes that it is drawn with.

use arbitrary::Unstructured;
use rulesmith_rules::keys::SideRules;
use rulesmith_rules::{BitBoard, Color, Piece, Rank, Rules, Setup, Square};

use super::Dice;

/// The eight directions, diagonals first.
pub(super) const DIRECTIONS: [(i8, i8); 8] = [(1, 1), (1, -1), (-1, 1), (-1, -1), (1, 0), (-1, 0), (0, 1), (0, -1)];

/// Pawns come up more often than the other kinds, as they do in a game.
const KINDS: [Piece; 8] =
    [Piece::Pawn, Piece::Pawn, Piece::Knight, Piece::Bishop, Piece::Bishop, Piece::Rook, Piece::Rook, Piece::Queen];

pub(super) struct Sketch<'a, 'data> {
    pub u: &'a mut Unstructured<'data>,
    pub rules: &'a Rules,
    pub setup: Setup,
    /// Squares that hold a piece or must stay empty.
    pub taken: BitBoard,
    /// The squares that matter so far. Later pieces gather around them and aim at them.
    pub foci: Vec<Square>,
    /// For each colour, kinds that are placed only on purpose, because a rule waits for them to be gone.
    pub scarce: [Vec<Piece>; Color::NUM],
}

impl<'a> Sketch<'a, '_> {
    pub fn side(&self, color: Color) -> &'a SideRules {
        self.rules.set().side(color)
    }

    pub fn king(&self, color: Color) -> Option<Square> {
        self.setup.squares.iter().position(|&at| at == Some((color, Piece::King))).map(Square::index)
    }

    /// Mostly the side to move, whose moves are the first to be checked.
    pub fn mostly_mover(&mut self) -> Color {
        if self.u.one_in(4) { !self.setup.turn } else { self.setup.turn }
    }

    /// Any kind but the king and those that are scarce.
    pub fn kind(&mut self, color: Color) -> Piece {
        let piece = self.u.pick(&KINDS);
        if self.scarce[color as usize].contains(&piece) { Piece::Pawn } else { piece }
    }

    /// Squares within two of a focus, or else the whole board.
    pub fn region(&mut self) -> BitBoard {
        match self.u.pick_any(&self.foci) {
            Some(focus) if self.u.one_in(2) => {
                self.around(focus).into_iter().flat_map(|near| self.around(near)).collect()
            }
            _ => BitBoard::FULL,
        }
    }

    pub fn around(&self, square: Square) -> BitBoard {
        self.rules.attacks(Color::White, Piece::King, square, BitBoard::EMPTY)
    }

    /// Puts a piece on a free square among `squares` on which it may stand, if there is one.
    pub fn put(&mut self, color: Color, piece: Piece, squares: BitBoard) -> Option<Square> {
        let barred = match piece {
            Piece::Pawn => Rank::First.bitboard() | Rank::Eighth.bitboard(),
            Piece::King if self.king(color).is_some() => BitBoard::FULL,
            Piece::King => self.king(!color).map_or(BitBoard::EMPTY, |other| self.around(other)),
            _ => BitBoard::EMPTY,
        };
        let square = self.u.square_in(squares - self.taken - barred)?;
        self.setup.squares[square as usize] = Some((color, piece));
        self.taken |= square.bitboard();
        Some(square)
    }

    pub fn put_focus(&mut self, color: Color, piece: Piece, squares: BitBoard) -> Option<Square> {
        self.put(color, piece, squares).inspect(|&square| self.foci.push(square))
    }

    pub fn put_any(&mut self, color: Color, squares: BitBoard) -> Option<Square> {
        let piece = self.kind(color);
        self.put(color, piece, squares)
    }

    /// The squares from which a piece would attack `target` on an empty board.
    pub fn attacking(&self, color: Color, piece: Piece, target: Square) -> BitBoard {
        let as_seen_from_target = if piece == Piece::Pawn { !color } else { color };
        self.rules.attacks(as_seen_from_target, piece, target, BitBoard::EMPTY)
    }

    /// Puts a piece one move short of `target`, with something there to capture now and then.
    pub fn approach(&mut self, color: Color, piece: Piece, target: Square) -> Option<Square> {
        let captures = self.u.one_in(3);
        if captures {
            let owner = if self.side(color).capture.own_pieces && self.u.one_in(2) { color } else { !color };
            let victim = self.u.pick(&KINDS);
            self.put(owner, victim, target.bitboard());
        }
        self.taken |= target.bitboard();
        let origins = if piece == Piece::Pawn && !captures {
            let back = if color == Color::White { -1 } else { 1 };
            let step = self.u.pick(&[(0, back), (0, back), (0, back), (0, 2 * back), (1, 0), (-1, 0), (0, -back)]);
            target.try_offset(step.0, step.1)?.bitboard()
        } else {
            self.attacking(color, piece, target)
        };
        self.put(color, piece, origins)
    }

    /// Puts a piece of `color` that slides toward `target` on one of `squares`, which lie on one ray from it.
    pub fn aim(&mut self, color: Color, target: Square, squares: BitBoard) -> Option<Square> {
        let is_usable = |&piece: &Piece| {
            squares.is_subset(self.attacking(color, piece, target)) && !self.scarce[color as usize].contains(&piece)
        };
        let sliders: Vec<Piece> = Piece::ALL[1..5].iter().copied().filter(is_usable).collect();
        let piece = self.u.pick_any(&sliders)?;
        self.put(color, piece, squares)
    }
}

/// The squares from `square` to the edge in one direction, nearest first and without `square` itself.
pub(super) fn ray(square: Square, (files, ranks): (i8, i8)) -> impl Iterator<Item = Square> {
    std::iter::successors(Some(square), move |square| square.try_offset(files, ranks)).skip(1)
}

/// The squares of a rank, counted from 1 on the side of `color`.
pub(super) fn own_rank(rank: u32, color: Color) -> BitBoard {
    Rank::index(rank as usize - 1).relative_to(color).bitboard()
}
