//! Who attacks a square, under each colour's own movement.

use super::layout::bitboards::{Board, all_if, at_most_one, spread};
use super::layout::compile::Rules;
use super::layout::compile::movement::Movement;
use super::layout::{
    BitBoard, Color, Square, get_between_rays, get_bishop_moves, get_bishop_rays, get_line_rays, get_rook_moves,
    get_rook_rays,
};

/// One colour's pieces on one board, sorted by how they attack.
pub(crate) struct Army<'a> {
    board: &'a Board,
    color: Color,
    movement: &'a Movement,
    members: BitBoard,
    orthogonal: BitBoard,
    diagonal: BitBoard,
    /// The pieces that only the other colour blocks.
    passing: BitBoard,
}

impl<'a> Army<'a> {
    #[inline(always)]
    pub fn new(rules: &'a Rules, board: &'a Board, color: Color) -> Self {
        Self::moving(rules, board, color, &rules.side(color).movement)
    }

    /// As if every `can` held and no `cannot` did.
    #[inline(always)]
    pub fn widest(rules: &'a Rules, board: &'a Board, color: Color) -> Self {
        Self::moving(rules, board, color, &rules.side(color).attacks.widest)
    }

    #[inline(always)]
    fn moving(rules: &'a Rules, board: &'a Board, color: Color, movement: &'a Movement) -> Self {
        let (side, members) = (rules.side(color), board.color(color));
        let (orthogonal, diagonal) = movement.sliders(board);
        Self {
            board,
            color,
            movement,
            members,
            orthogonal: orthogonal & members,
            diagonal: diagonal & members,
            passing: side.passing.pieces(board, color),
        }
    }

    /// Whether any piece attacks `square`, were the squares `occupied` the ones that hold a piece.
    #[inline(always)]
    pub fn attacks(&self, square: Square, occupied: BitBoard) -> bool {
        if !self.leapers_and_riders(square, occupied).is_empty() {
            return true;
        }
        for slider in self.aligned(square) {
            if get_between_rays(slider, square).is_disjoint(self.obstacles(slider, occupied)) {
                return true;
            }
        }
        false
    }

    #[inline(always)]
    pub fn attackers(&self, square: Square, occupied: BitBoard) -> BitBoard {
        let mut attackers = self.leapers_and_riders(square, occupied) | self.sliders(square, occupied);
        if !self.passing.is_empty() {
            attackers |= self.sliders(square, occupied - self.board.color(self.color)) & self.passing;
        }
        attackers
    }

    /// The squares on which lifting or dropping one piece could change whether `square` is attacked.
    #[inline(always)]
    pub fn lines_onto(&self, square: Square) -> BitBoard {
        let mut squares = self.leapers(square);
        for slider in self.aligned(square) {
            let between = get_between_rays(slider, square);
            if at_most_one(between & self.obstacles(slider, self.board.occupied())) {
                squares |= between | slider.bitboard();
            }
        }
        squares
    }

    /// The squares between `square` and each slider that is aimed at it.
    #[inline(always)]
    pub fn stretches_to(&self, square: Square) -> BitBoard {
        spread(self.aligned(square), |slider| get_between_rays(slider, square))
    }

    /// The whole lines on which a slider is aimed at `square`.
    #[inline(always)]
    pub fn lines_through(&self, square: Square) -> BitBoard {
        self.aligned(square).into_iter().fold(BitBoard::EMPTY, |lines, slider| lines | get_line_rays(slider, square))
    }

    /// The pieces that attack `square` whatever stands between.
    #[inline(always)]
    fn leapers(&self, square: Square) -> BitBoard {
        self.movement.leapers(self.board, self.members, square)
    }

    #[inline(always)]
    fn leapers_and_riders(&self, square: Square, occupied: BitBoard) -> BitBoard {
        self.leapers(square) | self.riders(square, occupied)
    }

    /// The pieces that attack `square` by a ride.
    #[inline(always)]
    pub fn riders(&self, square: Square, occupied: BitBoard) -> BitBoard {
        if self.movement.is_orthodox() || !self.movement.has_rides() {
            return BitBoard::EMPTY;
        }
        let passing = (self.passing, occupied - self.board.color(self.color));
        self.movement.riders(self.board, self.members, square, occupied, passing)
    }

    #[inline(always)]
    fn sliders(&self, square: Square, blockers: BitBoard) -> BitBoard {
        get_rook_moves(square, blockers) & self.orthogonal | get_bishop_moves(square, blockers) & self.diagonal
    }

    /// The pieces that would slide to `square` on an empty board.
    #[inline(always)]
    fn aligned(&self, square: Square) -> BitBoard {
        get_rook_rays(square) & self.orthogonal | get_bishop_rays(square) & self.diagonal
    }

    #[inline(always)]
    fn obstacles(&self, slider: Square, occupied: BitBoard) -> BitBoard {
        if self.passing.has(slider) { occupied - self.board.color(self.color) } else { occupied }
    }
}

/// The checks and pins on one king.
///
/// Each check is a set of squares that would end it, and a move must land in all of them. Nothing here assumes that
/// there are at most two checks, or that they come along different lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct KingSafety {
    /// Where a piece other than the king may land: everywhere, unless there is a check.
    pub evasions: BitBoard,
    /// Pieces, of either colour, that alone shield the king from a slider.
    pub pinned: BitBoard,
    pinners: BitBoard,
}

impl KingSafety {
    /// No check and no pin.
    pub const NONE: Self = Self { evasions: BitBoard::FULL, pinned: BitBoard::EMPTY, pinners: BitBoard::EMPTY };

    /// For the generator by masks, whose rules keep both kings on the board.
    #[inline(always)]
    pub fn new(rules: &Rules, board: &Board, color: Color) -> Self {
        Self::against(board.king(color), &Army::new(rules, board, !color))
    }

    /// Says only whether there is a check.
    #[inline]
    pub fn without_masks(in_check: bool) -> Self {
        Self { evasions: all_if(!in_check), pinned: BitBoard::FULL, ..Self::NONE }
    }

    #[inline]
    pub fn has_masks(&self) -> bool {
        self.pinned != BitBoard::FULL
    }

    #[inline(always)]
    pub fn against(king: Square, enemy: &Army<'_>) -> Self {
        let mut safety = Self::NONE;
        for leaper in enemy.leapers(king) {
            safety.evasions &= leaper.bitboard();
        }
        for slider in enemy.aligned(king) {
            let between = get_between_rays(slider, king);
            let shields = between & enemy.obstacles(slider, enemy.board.occupied());
            if shields.is_empty() {
                safety.evasions &= between | slider.bitboard();
            } else if at_most_one(shields) {
                safety.pinned |= shields;
                safety.pinners |= slider.bitboard();
            }
        }
        safety
    }

    #[inline]
    pub fn in_check(&self) -> bool {
        self.evasions != BitBoard::FULL
    }

    /// Where the pinned piece on `square` may land. A piece that leaps or passes could leave the pin along its own
    /// line, so this is the stretch between the king and the pinner, not the whole line.
    #[inline]
    pub fn pin_line(&self, king: Square, square: Square) -> BitBoard {
        let lines = self.pinners.into_iter().map(|pinner| get_between_rays(pinner, king) | pinner.bitboard());
        lines.filter(|line| line.has(square)).fold(BitBoard::FULL, |all, line| all & line)
    }
}
