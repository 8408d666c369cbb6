//! From an unchecked arrangement of pieces to a valid position.

use std::collections::BTreeMap;

use super::attacks::KingSafety;
use super::judge::Verdict;
use super::layout::bitboards::{Board, DoubleStep, Placed, all_if, at_most_one, wing};
use super::layout::compile::{Memory, Rules};
use super::layout::{BitBoard, Color, File, Piece, Square, WIDE};
use super::position::State;
use super::{Position, castling, zobrist};
use crate::spec::PositionError;
use crate::spec::keys::king::{KingLoss, Role};
use crate::spec::keys::scoring;
use crate::spelling::color_name;

/// What a FEN says, not yet checked against any rules. The default is an empty board with White to move.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Setup {
    /// What stands on each square, indexed by `Square as usize`.
    pub squares: [Option<(Color, Piece)>; Square::NUM],
    /// The side to move.
    pub turn: Color,
    /// The rooks that have a castling right.
    pub castling_rooks: BitBoard,
    /// The square that a pawn has just double-stepped over.
    pub en_passant: Option<Square>,
    /// Plies counted toward the quiet-move rule.
    pub halfmove_clock: u32,
    /// The number of the full move. 0 is read as 1.
    pub fullmove_number: u32,
    /// The pawn that made that double step. It is needed only if several could have.
    pub double_stepped: Option<Square>,
    /// The checks that White and Black have given toward `check.to_win`.
    pub checks_given: [u8; Color::NUM],
    /// Who gave the first check or made the last capture, where `scoring.wins_draws` asks.
    pub draw_holder: Option<Color>,
    /// White's and Black's value of each counter, by name. One that is missing has its starting value.
    pub counters: BTreeMap<String, [u8; Color::NUM]>,
    /// Likewise the squares of each mark. Of a shared mark, the first set is read.
    pub marks: BTreeMap<String, [BitBoard; Color::NUM]>,
    /// The `unmoved` squares. `None` stands for those that hold the same piece as at the start.
    pub unmoved: Option<BitBoard>,
    /// Which move of the turn is due. 0 is read as 1.
    pub step: u8,
    /// The sentence that has let the side move again, where that matters.
    pub again: Option<String>,
    /// The sentence that has ended the game by an effect.
    pub ended: Option<String>,
    /// How many pieces of each kind White and Black have in hand.
    #[doc(hidden)]
    pub hands: [[u8; Piece::NUM]; Color::NUM],
    /// The pieces that go to a hand as pawns.
    #[doc(hidden)]
    pub promoted: BitBoard,
    /// The squares on which a piece may still enter by gating.
    #[doc(hidden)]
    pub gates: BitBoard,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            squares: [None; Square::NUM],
            turn: Color::White,
            castling_rooks: BitBoard::EMPTY,
            en_passant: None,
            halfmove_clock: 0,
            fullmove_number: 1,
            double_stepped: None,
            checks_given: [0; Color::NUM],
            draw_holder: None,
            counters: BTreeMap::new(),
            marks: BTreeMap::new(),
            unmoved: None,
            step: 1,
            again: None,
            ended: None,
            hands: [[0; _]; _],
            promoted: BitBoard::EMPTY,
            gates: BitBoard::EMPTY,
        }
    }
}

impl<'r> Position<'r> {
    /// Checks a setup under `rules`. A position that no game could reach is accepted as long as it can be played on.
    ///
    /// Castling rights of a side that may not castle are dropped, and so are counts that the rules do not keep, and an
    /// en passant square that a double step explains but on which no capture is legal.
    pub fn from_setup(rules: &'r Rules, setup: &Setup) -> Result<Self, PositionError> {
        let state = State {
            turn: setup.turn,
            castling_rooks: setup.castling_rooks,
            en_passant: None,
            halfmove_clock: setup.halfmove_clock,
            fullmove_number: setup.fullmove_number.max(1),
            hash: if setup.turn == Color::Black { zobrist::BLACK_TO_MOVE } else { 0 },
            safety: KingSafety::NONE,
            verdict: Verdict::Open,
            checks_given: [0; Color::NUM],
            draw_holder: None,
        };
        let mut position = Self {
            rules,
            board: Board::new(rules.spelling.count()),
            kinds: [None; Square::NUM],
            state,
            memory: Memory::BLANK,
        };
        for square in Square::ALL {
            if let Some((color, piece)) = setup.squares[square as usize] {
                if !rules.shape.squares().has(square) || !rules.spelling.is_in_game(piece) {
                    return Err(PositionError(format!(
                        "these rules have no square {square}, or no such piece as stands there"
                    )));
                }
                position.place(Placed { color, piece, square });
                position.state.hash ^= zobrist::piece(Placed { color, piece, square });
            }
        }
        for color in
            Color::ALL.into_iter().filter(|&color| rules.side(color).castling.partners.all_squares().is_empty())
        {
            position.state.castling_rooks -= rules.side(color).castling.rank.bitboard();
        }
        position.take_extras(setup).map_err(PositionError)?;
        position.remember(Box::new(position.recalled(setup).map_err(PositionError)?));
        position.check_pieces().and_then(|()| position.check_castling()).map_err(PositionError)?;
        position.state.hash ^= zobrist::castling(position.castling_rooks());
        position.state.safety = position.with_view(|view| view.safety(setup.turn));
        let offer =
            position.take_counts(setup).and_then(|()| position.offered_double_step(setup)).map_err(PositionError)?;
        position.conclude(offer, true);
        Ok(position)
    }

    /// The same position under other rules, without an en passant square that those cannot explain.
    pub fn under<'o>(&self, rules: &'o Rules) -> Result<Position<'o>, PositionError> {
        let mut setup = self.setup();
        let position = Position::from_setup(rules, &setup);
        if position.is_err() && setup.en_passant.take().is_some() {
            Position::from_setup(rules, &setup)
        } else {
            position
        }
    }

    /// The position as plain data, to be edited or tried under other rules.
    pub fn setup(&self) -> Setup {
        let mut setup = Setup {
            squares: Square::ALL.map(|square| self.piece_on(square).map(|placed| (placed.color, placed.piece))),
            turn: self.turn(),
            castling_rooks: self.castling_rooks(),
            en_passant: self.en_passant(),
            halfmove_clock: self.halfmove_clock(),
            fullmove_number: self.fullmove_number(),
            double_stepped: self.ambiguous_double_step(),
            checks_given: self.checks_given(),
            draw_holder: self.draw_holder(),
            hands: Color::ALL.map(|color| Piece::ALL.map(|piece| self.held(color, piece))),
            promoted: self.board.promoted(),
            gates: self.board.gates(),
            ..Setup::default()
        };
        self.recount(&mut setup);
        setup
    }

    /// The pawn that may be taken en passant, if its square does not follow from the en passant square.
    pub(crate) fn ambiguous_double_step(&self) -> Option<Square> {
        let step = self.state.en_passant?;
        self.double_steps_over(step.skipped).nth(1).map(|_| step.pawn)
    }

    fn take_extras(&mut self, setup: &Setup) -> Result<(), String> {
        let (rules, before) = (self.rules, self.board.extras);
        for (piece, color) in Piece::ALL.into_iter().flat_map(|piece| Color::ALL.map(|color| (piece, color))) {
            let may_hold =
                || rules.has_hands && rules.spelling.is_in_game(piece) && !rules.spelling.letter(piece).has_plus;
            if setup.hands[color as usize][piece as usize] > 0 && !may_hold() {
                return Err(format!("{} has a piece in hand that these rules put in none", color_name(color)));
            }
        }
        self.board.extras.change(|extras| extras.hands = setup.hands);
        self.settle_extras(setup.promoted & self.occupied() & all_if(rules.tracks_promoted()), setup.gates);
        self.state.hash ^= before
            .get()
            .zip(self.board.extras.get())
            .map_or(0, |(before, after)| zobrist::change_of_extras(before, after));
        Ok(())
    }

    fn check_pieces(&self) -> Result<(), String> {
        Color::ALL.into_iter().try_for_each(|color| self.check_kings(color))?;
        if self.rules.has_sentences {
            return Ok(());
        }
        for color in Color::ALL {
            let (shape, promotion) = (&self.rules.shape, &self.rules.side(color).promotion);
            let first = shape.first_rank(color) & all_if(!self.rules.set().side(color).pawn.first_rank);
            let last = shape.last_rank(color) & promotion.zone & promotion.forced.squares(Piece::Pawn);
            for barred in [first, last - self.rules.side(color).hand.zones.squares(Piece::Pawn)] {
                if let Some(square) = (self.pieces(color, Piece::Pawn) & barred).next_square() {
                    let rank = square.rank();
                    return Err(format!(
                        "a pawn stands on {square}, and none of {}'s may stand on rank {rank}",
                        color_name(color)
                    ));
                }
            }
        }
        if self.with_view(|view| view.in_check(!self.turn())) {
            return Err(format!("{} is in check but is not to move", color_name(!self.turn())));
        }
        Ok(())
    }

    /// Fails unless the kings of `color` fit their role.
    fn check_kings(&self, color: Color) -> Result<(), String> {
        let (rules, name, enemy) = (self.rules, color_name(color), self.rules.set().side(!color));
        let (king, kings, fewest) =
            (&rules.set().side(color).king, self.kings(color).len(), rules.side(color).fewest_kings);
        let destroys_kings = rules.side(!color).program.reactions.iter().any(|reaction| reaction.writes.enemy_king);
        let enemy_has_king = !enemy.king.is_royal() || !self.kings(!color).is_empty();
        let was_destroyed = kings == 0 && (rules.has_sentences || destroys_kings) && enemy_has_king;
        match king.role {
            Role::Royal if kings != 1 && !was_destroyed => {
                Err(format!("{name} has {kings} kings, and needs exactly one"))
            }
            _ if rules.has_sentences => Ok(()),
            Role::Absent if kings > 0 => Err(format!(r#"{name} has a king, but its `king.role` is "absent""#)),
            Role::Capturable if king.loss == KingLoss::Any && kings > fewest => Err(format!(
                r#"{name} has {kings} kings, and with `king.loss = "any"` may have only the {fewest} of `start`"#
            )),
            _ => Ok(()),
        }
    }

    fn check_castling(&self) -> Result<(), String> {
        for rook in self.castling_rooks() {
            let is_whites = self.rules.side(Color::White).castling.rank == rook.rank();
            let shares_rank = is_whites && self.rules.side(Color::Black).castling.rank == rook.rank();
            let color = if is_whites && !(shares_rank && self.occupied_by(Color::Black).has(rook)) {
                Color::White
            } else {
                Color::Black
            };
            let squares = &self.rules.side(color).castling;
            let (name, home) = (color_name(color), squares.rank);
            if rook.rank() != home || !(squares.partners.on(&self.board) & self.occupied_by(color)).has(rook) {
                return Err(format!("{name} has a castling right but no rook for it on {rook}"));
            }
            if self.kings(color).is_disjoint(home.bitboard()) {
                return Err(format!("{name} has a castling right but no king on rank {home}"));
            }
            let is_free = WIDE || self.rules.is_chess960();
            let is_in_place = is_free || matches!(rook.file(), File::A | File::H);
            let Some(king) = castling::king(self.rules, &self.board, color).filter(|_| is_in_place) else {
                return Err(if is_free {
                    format!("{name} has a castling right, which needs exactly one king on rank {home}")
                } else {
                    format!(
                        "{name} has a castling right, which outside Chess960 needs the king on e{home} and the \
                         rook in its corner"
                    )
                });
            };
            if !at_most_one(self.castling_rooks() & self.occupied_by(color) & wing(king, rook > king)) {
                return Err(format!("{name} has two castling rights on one side of the king"));
            }
        }
        Ok(())
    }

    fn take_counts(&mut self, setup: &Setup) -> Result<(), String> {
        let mut checks = setup.checks_given;
        for (color, given) in Color::ALL.into_iter().zip(&mut checks) {
            match self.rules.set().side(color).check.to_win {
                None => *given = 0,
                Some(to_win) if u32::from(*given) > to_win => {
                    return Err(format!("{} has given {given} checks, and {to_win} end the game", color_name(color)));
                }
                Some(_) => {}
            }
        }
        self.set_counts(checks, scoring::earned_by(self.rules.set()).and(setup.draw_holder));
        Ok(())
    }

    fn offered_double_step(&self, setup: &Setup) -> Result<Option<DoubleStep>, String> {
        let Some(square) = setup.en_passant.filter(|_| self.step() == 1) else { return Ok(None) };
        let is_meant = |step: &DoubleStep| setup.double_stepped.is_none_or(|pawn| pawn == step.pawn);
        match Vec::from_iter(self.double_steps_over(square).filter(is_meant))[..] {
            [] => Err(format!("no double step by {} explains the en passant square {square}", color_name(!setup.turn))),
            [step] => Ok((self.occupied() | self.memory.walls).is_disjoint(step.squares()).then_some(step)),
            [DoubleStep { pawn, .. }, ..] => Err(format!(
                "several double steps explain the en passant square; add the pawn's, as in `{square}{pawn}`"
            )),
        }
    }
}
