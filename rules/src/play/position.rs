//! A position under some rules.

use super::attacks::{Army, KingSafety};
use super::clauses::{Budget, View};
use super::judge::{Duty, Verdict};
use super::layout::bitboards::{Board, DoubleStep, Move, Placed, Step, spread};
use super::layout::compile::program::{Choice, Depth};
use super::layout::compile::{Memory, Rules};
use super::layout::{BitBoard, Color, Piece, Square, WIDE};
use crate::board::{Diagram, Figure};

/// A [`Position`](crate::Position) in this layout.
#[derive(Clone)]
pub struct Position<'r> {
    pub(super) rules: &'r Rules,
    pub(super) board: Board,
    pub(super) kinds: [Option<Piece>; Square::NUM],
    pub(super) state: State,
    pub(super) memory: Memory,
}

/// All that a move changes, besides the memory, and that its square changes cannot bring back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct State {
    pub turn: Color,
    pub castling_rooks: BitBoard,
    pub en_passant: Option<DoubleStep>,
    pub halfmove_clock: u32,
    pub fullmove_number: u32,
    pub hash: u64,
    /// Of the side to move.
    pub safety: KingSafety,
    pub verdict: Verdict,
    /// Those that count toward a win.
    pub checks_given: [u8; Color::NUM],
    pub draw_holder: Option<Color>,
}

impl<'r> Position<'r> {
    /// The rules that it is played under.
    #[inline]
    pub fn rules(&self) -> &'r Rules {
        self.rules
    }

    /// The side to move.
    #[inline]
    pub fn turn(&self) -> Color {
        self.state.turn
    }

    /// The piece on a square.
    #[inline]
    pub fn piece_on(&self, square: Square) -> Option<Placed> {
        let color = if self.board.color(Color::Black).has(square) { Color::Black } else { Color::White };
        self.kinds[square as usize].map(|piece| Placed { color, piece, square })
    }

    /// One colour's pieces of one kind.
    #[inline]
    pub fn pieces(&self, color: Color, piece: Piece) -> BitBoard {
        self.board.pieces(color, piece)
    }

    /// All of one colour's pieces.
    #[inline]
    pub fn occupied_by(&self, color: Color) -> BitBoard {
        self.board.color(color)
    }

    /// All pieces.
    #[inline]
    pub fn occupied(&self) -> BitBoard {
        self.board.occupied()
    }

    /// One colour's pieces of the kind that `[king]` is about.
    #[inline(always)]
    pub fn kings(&self, color: Color) -> BitBoard {
        self.board.pieces(color, self.rules.king(color))
    }

    /// How many pieces of a kind a side has in hand.
    #[inline(always)]
    pub fn held(&self, color: Color, piece: Piece) -> u8 {
        self.board.held(color, piece)
    }

    /// The rooks that still have their castling right.
    #[inline]
    pub fn castling_rooks(&self) -> BitBoard {
        self.state.castling_rooks
    }

    /// The square onto which a pawn can capture en passant. There is one only if such a capture is legal.
    #[inline]
    pub fn en_passant(&self) -> Option<Square> {
        self.state.en_passant.map(|step| step.skipped)
    }

    /// The plies since the last move that reset the count for the quiet-move rule. No earlier position can recur,
    /// except under sentences.
    #[inline]
    pub fn halfmove_clock(&self) -> u32 {
        self.state.halfmove_clock
    }

    /// The number of the full move, from 1.
    #[inline]
    pub fn fullmove_number(&self) -> u32 {
        self.state.fullmove_number
    }

    /// Which move of the turn is due, from 1. Only a sentence's `move again` makes it more.
    #[inline]
    pub fn step(&self) -> u8 {
        self.memory.step
    }

    /// A hash of what repetition compares: the placement, the side to move, castling rights, en passant, and whatever
    /// else the rules keep count of. It is the same on every machine.
    #[inline]
    pub fn hash(&self) -> u64 {
        self.state.hash
    }

    /// Whether the side to move is in check.
    #[inline]
    pub fn in_check(&self) -> bool {
        self.state.safety.in_check()
    }

    /// Whether the side to move has something that it must do at once: answer a check, make a compulsory capture, or
    /// equal a win. Such a position cannot be judged without its moves.
    #[inline]
    pub fn is_pressed(&self) -> bool {
        self.in_check() | matches!(self.state.verdict, Verdict::Pressed(_))
    }

    /// The pieces of colour `by` that attack `square`, pinned or not.
    #[inline]
    pub fn attackers(&self, square: Square, by: Color) -> BitBoard {
        if self.has_plain_attacks(by) {
            Army::new(self.rules, &self.board, by).attackers(square, self.occupied())
        } else {
            self.with_view(|view| view.attackers(square, by))
        }
    }

    /// The squares that have the mark at `index` among those of the rules, for `color` unless it is shared.
    #[inline]
    pub fn marked(&self, index: usize, color: Color) -> BitBoard {
        let owner = |mark: &crate::spec::Mark| if mark.shared { Color::White } else { color };
        let marks = |mark| self.memory.marks[super::layout::compile::slot(index, owner(mark))];
        self.rules.set().marks.get(index).map_or(BitBoard::EMPTY, marks)
    }

    /// The squares that the pawns of `color` attack.
    #[inline(always)]
    pub fn pawn_attacks(&self, color: Color) -> BitBoard {
        let pawns = self.pieces(color, Piece::Pawn);
        if WIDE || self.rules.by_clauses() {
            return self.pawn_attacks_by_clauses(color);
        }
        Step::forward(color, 1, -1).shift(pawns) | Step::forward(color, 1, 1).shift(pawns)
    }

    /// Calls `visit`, for each piece of this colour and kind, with the squares that it really attacks here.
    #[inline(always)]
    pub fn each_reach(&self, color: Color, piece: Piece, mut visit: impl FnMut(BitBoard)) {
        let obstacles = self.rules.side(color).passing.obstacles(&self.board, color, piece);
        let bound = if self.has_plain_attacks(color) { BitBoard::EMPTY } else { self.bound_attackers(color, piece) };
        for square in self.pieces(color, piece) {
            visit(if !bound.has(square) {
                self.rules.attacks(color, piece, square, obstacles)
            } else {
                self.attacks_by_clauses(Placed { color, piece, square })
            });
        }
    }

    /// Whether the tables say all that `color` attacks.
    #[inline(always)]
    fn has_plain_attacks(&self, color: Color) -> bool {
        !self.rules.by_clauses() || self.rules.side(color).attacks.are_by_tables
    }

    /// At least those pieces of this colour and kind whose attacks the tables do not give.
    #[inline(never)]
    fn bound_attackers(&self, color: Color, piece: Piece) -> BitBoard {
        let pieces = self.pieces(color, piece);
        if !self.memory.walls.is_empty() || self.rules.side(color).barred_attacks[piece as usize].is_some() {
            return pieces;
        }
        if pieces.is_disjoint(self.rules.side(color).kinds_with_powers.squares(piece)) {
            return BitBoard::EMPTY;
        }
        self.with_view(|view| View { depth: Depth::Attack, ..*view }.bound(color, piece, pieces))
    }

    #[inline(never)]
    fn attacks_by_clauses(&self, placed: Placed) -> BitBoard {
        self.with_view(|view| view.attacks_of(placed))
    }

    #[inline]
    fn pawn_attacks_by_clauses(&self, color: Color) -> BitBoard {
        let (side, pawns) = (self.rules.side(color), self.pieces(color, Piece::Pawn));
        if side.kinds_with_powers.has(Piece::Pawn) && !side.attacks.are_by_tables {
            return self.with_view(|view| view.pawn_attacks(color));
        }
        side.pawn.attacks(pawns) - self.memory.walls
    }

    /// The position as clauses read it.
    #[inline(always)]
    pub(crate) fn view<'a>(&'a self, budget: &'a Budget) -> View<'a> {
        View {
            rules: self.rules,
            board: &self.board,
            memory: &self.memory,
            turn: self.state.turn,
            step: self.memory.step,
            move_number: self.state.fullmove_number,
            castling_rooks: self.state.castling_rooks,
            disturbed: BitBoard::EMPTY,
            is_mid_move: false,
            en_passant: self.state.en_passant,
            depth: Depth::Move,
            budget,
        }
    }

    #[inline(always)]
    pub(crate) fn with_view<T>(&self, read: impl FnOnce(&View<'_>) -> T) -> T {
        read(&self.view(&Budget::new()))
    }

    /// The choice that a legal move holds.
    #[inline]
    pub(crate) fn choice_of(&self, mv: Move) -> Option<&'r Choice> {
        self.rules.side(self.turn()).program.choices.get(mv.choice()?)
    }

    #[inline]
    pub(crate) fn last_mover(&self) -> Color {
        if self.memory.step > 1 { self.turn() } else { !self.turn() }
    }

    /// The pieces as letters.
    pub(crate) fn figures(&self) -> Diagram {
        let rules = self.rules;
        let figure = |color, piece| Figure::new(color, rules.spelling.letter(piece));
        let on_board = |Placed { color, piece, square }| {
            (square.into(), Figure { is_promoted: self.board.promoted().has(square), ..figure(color, piece) })
        };
        let held = |color| {
            Piece::ALL
                .into_iter()
                .rev()
                .flat_map(move |piece| (0..self.held(color, piece)).map(move |_| figure(color, piece)))
        };
        Diagram {
            size: rules.shape.size,
            figures: self.occupied().into_iter().filter_map(|square| self.piece_on(square)).map(on_board).collect(),
            holes: rules.shape.holes.into(),
            hands: rules.has_hands.then(|| Color::ALL.into_iter().flat_map(held).collect()),
        }
    }

    /// The board in text, as `viewer` sees it. A wall or a hole is `*`.
    pub fn diagram(&self, viewer: Color) -> String {
        Diagram { holes: self.memory.walls.into(), ..self.figures() }.drawn(viewer)
    }

    /// All that the pieces of one colour and kind attack.
    #[inline(always)]
    pub(crate) fn reach(&self, color: Color, piece: Piece) -> BitBoard {
        let mut all = BitBoard::EMPTY;
        self.each_reach(color, piece, |reach| all |= reach);
        all
    }

    /// All that `color` attacks.
    pub(crate) fn attacked_by(&self, color: Color) -> BitBoard {
        self.attacked_by_army(color) | self.reach(color, Piece::King)
    }

    /// Likewise without the pieces of the kind `king`.
    #[inline(never)]
    pub(crate) fn attacked_by_army(&self, color: Color) -> BitBoard {
        let mut all = self.pawn_attacks(color);
        self.board.each_officer_kind(
            #[inline(always)]
            |piece| all |= self.reach(color, piece),
        );
        all
    }

    /// The empty squares that `color` could step to, pinned or not.
    pub(crate) fn steps_of(&self, color: Color) -> BitBoard {
        let mut all = self.steps_of_kind(color, Piece::Pawn) | self.steps_of_kind(color, Piece::King);
        self.board.each_officer_kind(
            #[inline(always)]
            |piece| all |= self.steps_of_kind(color, piece),
        );
        all - self.occupied()
    }

    #[inline(always)]
    fn steps_of_kind(&self, color: Color, piece: Piece) -> BitBoard {
        spread(self.pieces(color, piece), |square| self.rules.steps(color, piece, square, self.occupied()))
    }

    #[inline]
    pub(crate) fn must_capture(&self) -> bool {
        matches!(self.state.verdict, Verdict::Pressed(Duty::Capture | Duty::Both))
    }

    #[inline]
    pub(super) fn verdict(&self) -> Verdict {
        self.state.verdict
    }

    #[inline]
    pub(crate) fn is_last_word(&self) -> bool {
        matches!(self.state.verdict, Verdict::Pressed(Duty::Equal | Duty::Both))
    }

    #[inline]
    pub(crate) fn checks_given(&self) -> [u8; Color::NUM] {
        self.state.checks_given
    }

    /// Who gave the first check or made the last capture, if that wins draws.
    #[inline]
    pub(crate) fn draw_holder(&self) -> Option<Color> {
        self.state.draw_holder
    }

    #[inline]
    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    #[inline]
    pub(super) fn safety(&self) -> &KingSafety {
        &self.state.safety
    }
}

/// Compares everything but the rules, down to the clocks and the cached state.
impl PartialEq for Position<'_> {
    fn eq(&self, other: &Self) -> bool {
        (&self.board, &self.kinds, &self.state, &self.memory)
            == (&other.board, &other.kinds, &other.state, &other.memory)
    }
}

impl Eq for Position<'_> {}
