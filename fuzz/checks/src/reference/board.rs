//! The model's position: an array that is copied for every move.

use rulesmith_rules::Color;
use rulesmith_rules::general::{BitBoard, Piece, Setup, Square};

/// A position as the model keeps it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub(super) squares: [Option<(Color, Piece)>; Square::NUM],
    /// The same placement as sets of squares, which sentences ask for.
    pub(super) colors: [BitBoard; Color::NUM],
    pub(super) kinds: [BitBoard; Piece::NUM],
    pub(super) hands: [[u8; Piece::NUM]; Color::NUM],
    /// The pieces that go to a hand as pawns.
    pub(super) promoted: BitBoard,
    pub(super) gates: BitBoard,
    pub(super) turn: Color,
    pub(super) castling_rooks: BitBoard,
    pub(super) en_passant: Option<Square>,
    pub(super) double_stepped: Option<Square>,
    pub(super) checks_given: [u8; Color::NUM],
    pub(super) draw_holder: Option<Color>,
    pub(super) halfmove_clock: u32,
    pub(super) fullmove_number: u32,
    /// In the order of the rule set's.
    pub(super) counters: Vec<[u8; Color::NUM]>,
    pub(super) marks: Vec<[BitBoard; Color::NUM]>,
    /// None unless a sentence has the word, or a kind has first moves.
    pub(super) unmoved: BitBoard,
    pub(super) step: u8,
    /// The mover's sentence that let it move again, if the rules remember that.
    pub(super) again: Option<usize>,
    /// The last mover's sentence whose effect has ended the game.
    pub(super) ended: Option<usize>,
}

impl Board {
    /// Copies what the keys know of a setup, without looking at it.
    pub(super) fn of_keys(setup: &Setup) -> Self {
        let (mut colors, mut kinds) = ([BitBoard::EMPTY; Color::NUM], [BitBoard::EMPTY; Piece::NUM]);
        for square in Square::ALL {
            if let Some((color, piece)) = setup.squares[square as usize] {
                colors[color as usize] |= square.bitboard();
                kinds[piece as usize] |= square.bitboard();
            }
        }
        Self {
            squares: setup.squares,
            colors,
            kinds,
            hands: setup.hands,
            promoted: setup.promoted,
            gates: setup.gates,
            turn: setup.turn,
            castling_rooks: setup.castling_rooks,
            en_passant: setup.en_passant,
            double_stepped: setup.double_stepped,
            checks_given: setup.checks_given,
            draw_holder: setup.draw_holder,
            halfmove_clock: setup.halfmove_clock,
            fullmove_number: setup.fullmove_number,
            counters: Vec::new(),
            marks: Vec::new(),
            unmoved: BitBoard::EMPTY,
            step: 1,
            again: None,
            ended: None,
        }
    }

    pub(super) fn setup_of_keys(&self) -> Setup {
        let mut setup = Setup::default();
        setup.squares = self.squares;
        (setup.hands, setup.promoted, setup.gates) = (self.hands, self.promoted, self.gates);
        setup.turn = self.turn;
        setup.castling_rooks = self.castling_rooks;
        setup.en_passant = self.en_passant;
        setup.double_stepped = self.double_stepped;
        setup.checks_given = self.checks_given;
        setup.draw_holder = self.draw_holder;
        setup.halfmove_clock = self.halfmove_clock;
        setup.fullmove_number = self.fullmove_number;
        setup
    }

    /// The side to move.
    pub fn turn(&self) -> Color {
        self.turn
    }

    pub(super) fn last_mover(&self) -> Color {
        if self.step > 1 { self.turn } else { !self.turn }
    }

    pub(super) fn occupied(&self) -> BitBoard {
        self.colors[0] | self.colors[1]
    }

    pub(super) fn occupied_by(&self, color: Color) -> BitBoard {
        self.colors[color as usize]
    }

    pub(super) fn of_kind(&self, piece: Piece) -> BitBoard {
        self.kinds[piece as usize]
    }

    /// What stands on a square.
    pub fn at(&self, square: Square) -> Option<(Color, Piece)> {
        self.squares[square as usize]
    }

    /// Whether the two count as one position for a repetition.
    pub fn repeats(&self, other: &Self) -> bool {
        self.turn == other.turn
            && self.castling_rooks == other.castling_rooks
            && self.en_passant == other.en_passant
            && self.double_stepped == other.double_stepped
            && self.checks_given == other.checks_given
            && self.draw_holder == other.draw_holder
            && self.squares == other.squares
            && (self.hands, self.promoted, self.gates) == (other.hands, other.promoted, other.gates)
            && (&self.counters, &self.marks, self.unmoved) == (&other.counters, &other.marks, other.unmoved)
            && (self.step, self.again, self.ended) == (other.step, other.again, other.ended)
    }

    /// The pieces of one colour, in the order of their squares.
    pub fn pieces(&self, color: Color) -> impl Iterator<Item = (Square, Piece)> {
        self.occupied_by(color).into_iter().filter_map(|square| Some((square, self.at(square)?.1)))
    }

    pub(super) fn squares_of(&self, color: Color, piece: Piece) -> impl Iterator<Item = Square> {
        (self.occupied_by(color) & self.of_kind(piece)).into_iter()
    }

    pub(super) fn has(&self, color: Color, piece: Piece) -> bool {
        self.squares_of(color, piece).next().is_some()
    }

    /// Changes a square. A rook that stood there has moved or gone, so its castling right goes too, as does a gate.
    pub(super) fn put(&mut self, square: Square, content: Option<(Color, Piece)>) {
        let earlier = std::mem::replace(&mut self.squares[square as usize], content);
        for (color, piece) in earlier.into_iter().chain(content) {
            self.colors[color as usize] ^= square.bitboard();
            self.kinds[piece as usize] ^= square.bitboard();
        }
        self.unmoved -= square.bitboard();
        self.promoted -= square.bitboard();
        self.gates -= square.bitboard();
        self.castling_rooks -= square.bitboard();
    }

    pub(super) fn held(&self, color: Color, piece: Piece) -> u8 {
        self.hands[color as usize][piece as usize]
    }

    pub(super) fn has_empty_hand(&self, color: Color) -> bool {
        self.hands[color as usize] == [0; Piece::NUM]
    }

    /// Adds pieces to a hand or takes them, as far as it can hold or has them.
    pub(super) fn change_hand(&mut self, color: Color, piece: Piece, amount: i8) {
        self.hands[color as usize][piece as usize] = self.held(color, piece).saturating_add_signed(amount);
    }

    /// The same placement with the other side to move and the clocks run on.
    pub(super) fn handed_over(&self) -> Self {
        let mut next = Self { halfmove_clock: self.halfmove_clock.saturating_add(1), ..self.clone() };
        next.hand_over();
        next
    }

    /// Ends the turn, and leaves the halfmove clock alone.
    pub(super) fn hand_over(&mut self) {
        self.fullmove_number = self.fullmove_number.saturating_add(u32::from(self.turn == Color::Black));
        (self.turn, self.step, self.again) = (!self.turn, 1, None);
        (self.en_passant, self.double_stepped) = (None, None);
    }
}
