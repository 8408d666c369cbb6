//! A second opinion on the rules: an array board, copy-make, and attacks found by walking.
//!
//! The model follows the text of the rules and shares nothing with the fast code beyond the parsed rule set and
//! the plain types. It has no pins, masks, tables or hashes: a move is legal if the board that it makes is. Keep it
//! that way, because a shortcut that both sides take is a bug that neither can find.

mod army;
mod attacks;
mod betza;
mod board;
mod castling;
mod casualties;
mod constraints;
mod en_passant;
mod features;
mod hands;
mod kings;
mod legality;
mod material;
mod movement;
mod ordinary;
mod outcome;
mod promotion;
mod rebirth;
mod san;
mod scoring;
mod sentences;
mod setup;
mod shuffle;
mod start;
mod sudden;
mod tags;
mod turn;
mod uci;

use rulesmith_rules::general::{BitBoard, Diagram, KindName, Letter, Piece, Rank, Size, Square};
use rulesmith_rules::keys::{SideRules, Start};
use rulesmith_rules::{Color, RuleSet};

pub use army::{Army, Kind};
pub use betza::{betza_terms, is_betza};
pub use board::Board;
pub use constraints::is_valid_from_array;
pub use movement::Action;
use movement::Step;
use sentences::Book;
pub use sentences::Progress;
pub use setup::Fault;
pub use turn::{Choice, Formation, Motion, Turn};

/// The rules of one game, read as literally as possible.
#[derive(Clone, Debug)]
pub struct Model {
    set: RuleSet,
    pub size: Size,
    /// Those of the board, without its holes.
    pub squares: BitBoard,
    holes: BitBoard,
    /// The kinds that are in the game.
    pub pieces: Vec<Piece>,
    armies: [Army; Color::NUM],
    start: Diagram,
    pub has_hands: bool,
    /// Whether it has the board and the kinds of chess, and no hands.
    is_narrow: bool,
    has_keys_of_interpreter: bool,
    book: Book,
}

impl Model {
    /// The model of a rule set whose keys are valid.
    pub fn new(set: &RuleSet) -> Self {
        let (size, start) = (set.board.size(), start::diagram(set));
        let armies = Color::ALL.map(|color| Army::new(set, color, &start));
        let in_game = Piece::ALL.into_iter().zip(&armies[0].kinds).filter(|(_, kind)| kind.letter.is_some());
        let has_first_moves = armies.iter().flat_map(|army| &army.kinds).any(|kind| !kind.first_moves.is_empty());
        Self {
            set: set.clone(),
            size,
            squares: set.board.squares(),
            holes: set.board.holes.iter().copied().collect(),
            pieces: in_game.map(|(piece, _)| piece).collect(),
            armies,
            start,
            has_hands: set.has_hands(),
            is_narrow: set.is_narrow(),
            has_keys_of_interpreter: !set.is_narrow()
                || has_first_moves
                || set.sides.iter().any(has_keys_of_interpreter),
            book: Book::new(set, has_first_moves),
        }
    }

    /// The rule set, as it was given.
    pub fn set(&self) -> &RuleSet {
        &self.set
    }

    /// Every legal turn of the side to move, in no particular order.
    pub fn turns(&self, board: &Board) -> Vec<Turn> {
        if self.sudden_outcome(board).is_some() {
            return Vec::new();
        }
        let mut turns = self.turns_if_play_goes_on(board);
        for turn in &mut turns {
            self.settle_en_passant(&mut turn.after);
        }
        turns
    }

    /// Whether the side to move, which has these legal `turns`, must answer a check, capture, or have its last word.
    pub fn is_pressed(&self, board: &Board, turns: &[Turn]) -> bool {
        self.in_check(board, board.turn) || turns.iter().any(|turn| turn.is_forced) || self.is_last_word(board)
    }

    /// Whether the game has a sentence, a counter, a mark, or a key that only the interpreter knows.
    pub fn needs_interpreter(&self) -> bool {
        self.interpreter().is_some()
    }

    pub fn army(&self, color: Color) -> &Army {
        &self.armies[color as usize]
    }

    pub fn kind(&self, color: Color, piece: Piece) -> &Kind {
        &self.army(color).kinds[piece as usize]
    }

    /// The kind that `[king]` is about.
    pub fn king(&self, color: Color) -> Piece {
        self.army(color).king
    }

    pub fn name(&self, piece: Piece) -> KindName {
        self.kind(Color::White, piece).name
    }

    /// `None` for a kind that is not in the game.
    pub fn letter(&self, piece: Piece) -> Option<Letter> {
        self.armies[0].kinds.get(piece as usize)?.letter
    }

    /// The kind in the game that has this name.
    pub fn piece_named(&self, name: KindName) -> Option<Piece> {
        self.pieces.iter().copied().find(|&piece| self.name(piece) == name)
    }

    fn piece_with(&self, letter: Letter) -> Option<Piece> {
        self.pieces.iter().copied().find(|&piece| self.letter(piece) == Some(letter))
    }

    /// The rank of a square as `color` counts it, from 1.
    pub fn own_rank(&self, square: Square, color: Color) -> u32 {
        match color {
            Color::White => 1 + square.rank() as u32,
            Color::Black => u32::from(self.size.ranks).saturating_sub(square.rank() as u32),
        }
    }

    /// The squares of a rank as `color` counts it, holes included.
    pub fn rank(&self, number: u32, color: Color) -> BitBoard {
        let last = self.last_rank();
        let index = if color == Color::White { number.wrapping_sub(1) } else { last.wrapping_sub(number) };
        Rank::try_index(index as usize).map_or(BitBoard::EMPTY, |rank| rank.bitboard() & (self.squares | self.holes))
    }

    pub fn last_rank(&self) -> u32 {
        self.size.ranks.into()
    }

    fn side(&self, color: Color) -> &SideRules {
        self.set.side(color)
    }

    fn is_chess960(&self) -> bool {
        self.set.start == Start::Chess960 || self.set.shuffle.enabled
    }
}

/// Whether a side on the board of chess has keys that the model states only in its interpreter.
fn has_keys_of_interpreter(SideRules { pawn, promotion, pass, .. }: &SideRules) -> bool {
    let has_pawn_keys = pawn.double_step_zone.is_some() || !pawn.en_passant || pawn.promotions.is_empty();
    has_pawn_keys || promotion.zone.is_some() || promotion.optional || promotion.leaving || pass.enabled
}

/// The change of rank when a pawn of `color` advances.
fn forward(color: Color) -> i8 {
    match color {
        Color::White => 1,
        Color::Black => -1,
    }
}

/// The way from one square to another, as `color` sees it.
fn offset(from: Square, to: Square, color: Color) -> Step {
    ((to.file() as i8 - from.file() as i8) * forward(color), (to.rank() as i8 - from.rank() as i8) * forward(color))
}
