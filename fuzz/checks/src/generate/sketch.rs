//! A setup in the making, and the strokes that it is drawn with.

use arbitrary::Unstructured;
use rulesmith_rules::Color;
use rulesmith_rules::general::{self, BitBoard, Piece, Setup, Square};
use rulesmith_rules::keys::{Direction, Role, SideRules};

use super::Dice;
use crate::grid::Grid;
use crate::reference::Model;

/// Pawns come up more often than the other kinds, as they do in a game.
const KINDS: [Piece; 8] =
    [Piece::Pawn, Piece::Pawn, Piece::Knight, Piece::Bishop, Piece::Bishop, Piece::Rook, Piece::Rook, Piece::Queen];

pub(super) struct Sketch<'a, 'data> {
    pub u: &'a mut Unstructured<'data>,
    pub rules: general::Rules<'a>,
    pub grid: Grid,
    pub model: &'a Model,
    pub setup: Setup,
    /// Squares that hold a piece or must stay empty.
    pub taken: BitBoard,
    /// The squares that matter so far. Later pieces gather around them and aim at them.
    pub foci: Vec<Square>,
    /// For each colour, kinds that are placed only on purpose, because a rule waits for them to be gone.
    pub scarce: [Vec<Piece>; Color::NUM],
    /// For each colour, its [`common_kinds`].
    pub kinds: [Vec<Piece>; Color::NUM],
    /// How many more pieces of each colour and kind may be placed.
    pub room: [[usize; Piece::NUM]; Color::NUM],
}

impl<'a> Sketch<'a, '_> {
    pub fn side(&self, color: Color) -> &'a SideRules {
        self.model.set().side(color)
    }

    /// The first of its kings.
    pub fn king(&self, color: Color) -> Option<Square> {
        self.setup.squares.iter().position(|&at| at == Some((color, self.model.king(color)))).map(Square::index)
    }

    /// A king that the side has, or else a new one.
    pub fn some_king(&mut self, color: Color) -> Option<Square> {
        self.king(color).or_else(|| self.put_focus(color, self.model.king(color), BitBoard::FULL))
    }

    pub fn pieces(&self, color: Color, piece: Piece) -> BitBoard {
        self.grid
            .squares
            .into_iter()
            .filter(|&square| self.setup.squares[square as usize] == Some((color, piece)))
            .collect()
    }

    /// Mostly the side to move, whose moves are the first to be checked.
    pub fn mostly_mover(&mut self) -> Color {
        if self.u.one_in(4) { !self.setup.turn } else { self.setup.turn }
    }

    /// Any kind but the king and those that are scarce.
    pub fn kind(&mut self, color: Color) -> Piece {
        let piece = self.any_kind(color);
        if self.scarce[color as usize].contains(&piece) { Piece::Pawn } else { piece }
    }

    /// Any kind but the king, unless the game has no other.
    fn any_kind(&mut self, color: Color) -> Piece {
        self.u.pick_any(&self.kinds[color as usize]).unwrap_or(self.model.king(color))
    }

    /// Every kind in the game but the king.
    pub fn not_kings(&self, color: Color) -> Vec<Piece> {
        self.model.pieces.iter().copied().filter(|&piece| piece != self.model.king(color)).collect()
    }

    /// The squares that hold a piece.
    pub fn occupied(&self) -> BitBoard {
        self.grid.squares.into_iter().filter(|&square| self.setup.squares[square as usize].is_some()).collect()
    }

    /// Squares within two of a focus, or else the whole board.
    pub fn region(&mut self) -> BitBoard {
        match self.u.pick_any(&self.foci) {
            Some(focus) if self.u.one_in(2) => {
                self.grid.around(focus).into_iter().flat_map(|near| self.grid.around(near)).collect()
            }
            _ => self.grid.squares,
        }
    }

    /// Puts a piece on a free square among `squares` on which it may stand, if there is one.
    pub fn put(&mut self, color: Color, piece: Piece, squares: BitBoard) -> Option<Square> {
        let room =
            self.room[color as usize][piece as usize].checked_sub(1).filter(|_| self.model.pieces.contains(&piece))?;
        let zone = self.model.kind(color, piece).zone;
        let square = self.u.square_in((squares & zone) - self.taken - self.barred(color, piece))?;
        self.setup.squares[square as usize] = Some((color, piece));
        self.room[color as usize][piece as usize] = room;
        self.taken |= square.bitboard();
        Some(square)
    }

    fn barred(&self, color: Color, piece: Piece) -> BitBoard {
        match piece {
            Piece::Pawn => {
                let first = self.grid.rank(1, color).into_iter().filter(|_| !self.side(color).pawn.first_rank);
                let last = self
                    .grid
                    .last_rank(color)
                    .into_iter()
                    .filter(|&square| self.model.is_barred_last_rank(color, square));
                first.chain(last).collect()
            }
            _ if piece == self.model.king(color) => self.checks_by_king(color),
            _ => BitBoard::EMPTY,
        }
    }

    /// Where a king of `color` would make a king of the mover check the other side. Any other checker can be removed.
    fn checks_by_king(&self, color: Color) -> BitBoard {
        let mover = self.setup.turn;
        let is_royal = |color| self.side(color).king.role == Role::Royal;
        if !is_royal(!mover) || is_royal(mover) && self.side(mover).blast.enabled {
            return BitBoard::EMPTY;
        }
        let checks = |other| match color == mover {
            true => self.attacking(mover, self.model.king(mover), other),
            false => self.rules.attacks(mover, self.model.king(mover), other, BitBoard::EMPTY),
        };
        self.pieces(!color, self.model.king(!color)).into_iter().flat_map(checks).collect()
    }

    /// Takes a side's pieces of these kinds off the board, and lets no more on.
    pub fn wipe_out(&mut self, color: Color, kinds: &[Piece]) {
        for &piece in kinds {
            self.pieces(color, piece).into_iter().for_each(|square| self.setup.squares[square as usize] = None);
            self.room[color as usize][piece as usize] = 0;
        }
    }

    /// Leaves a side with a single piece among these kinds.
    pub fn put_last(&mut self, color: Color, kinds: &[Piece]) -> Option<Square> {
        let piece = self.u.pick_any(kinds)?;
        self.wipe_out(color, kinds);
        self.room[color as usize][piece as usize] = 1;
        self.put_focus(color, piece, BitBoard::FULL)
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
        self.rules.origins(color, piece, target, BitBoard::EMPTY)
    }

    /// The squares from which a piece would move to `target` on an empty board.
    pub fn stepping(&self, color: Color, piece: Piece, target: Square) -> BitBoard {
        let leads_there = |&from: &Square| self.rules.steps(color, piece, from, BitBoard::EMPTY).has(target);
        self.grid.squares.into_iter().filter(leads_there).collect()
    }

    /// Puts a piece one move short of `target`, with something there to capture now and then.
    pub fn approach(&mut self, color: Color, piece: Piece, target: Square) -> Option<Square> {
        let captures = self.u.one_in(3);
        if captures {
            let owner = if self.side(color).capture.own_pieces && self.u.one_in(2) { color } else { !color };
            let victim = self.any_kind(owner);
            self.put(owner, victim, target.bitboard());
        }
        self.taken |= target.bitboard();
        let origins = if captures {
            self.attacking(color, piece, target)
        } else if piece == Piece::Pawn && self.side(color).pawn.steps == [Direction::Forward] {
            let back = -ahead(color);
            let step = self.u.pick(&[(0, back), (0, back), (0, back), (0, 2 * back), (1, 0), (-1, 0), (0, -back)]);
            self.grid.offset(target, step.0, step.1)?.bitboard()
        } else {
            self.stepping(color, piece, target)
        };
        self.put(color, piece, origins)
    }

    /// Puts a piece of `color` that slides toward `target` on one of `squares`, which lie on one ray from it.
    pub fn aim(&mut self, color: Color, target: Square, squares: BitBoard) -> Option<Square> {
        let is_usable = |&piece: &Piece| {
            squares.is_subset(self.attacking(color, piece, target)) && !self.scarce[color as usize].contains(&piece)
        };
        let sliders: Vec<Piece> =
            self.not_kings(color).into_iter().filter(|&piece| piece != Piece::Pawn).filter(is_usable).collect();
        let piece = self.u.pick_any(&sliders)?;
        self.put(color, piece, squares)
    }
}

/// The kinds to draw a side's pieces from, without its king. Repeats are weights.
pub(super) fn common_kinds(model: &Model, color: Color) -> Vec<Piece> {
    let others = model.pieces.iter().filter(|&&piece| piece >= Piece::King).flat_map(|&piece| [piece; 2]);
    let kinds = KINDS.into_iter().filter(|piece| model.pieces.contains(piece)).chain(others);
    kinds.filter(|&piece| piece != model.king(color)).collect()
}

/// The change of rank when a pawn of `color` advances.
pub(super) fn ahead(color: Color) -> i8 {
    if color == Color::White { 1 } else { -1 }
}
