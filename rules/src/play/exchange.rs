//! What a move wins in material, at once and after the captures that follow on its square.

use super::Position;
use super::attacks::Army;
use super::clauses::View;
use super::layout::bitboards::{Board, Edit, Move, MoveKind, Placed};
use super::layout::compile::program::Depth;
use super::layout::{BitBoard, Color, Piece, Square, WIDE};

/// The most recaptures that are played out under clauses.
const RECAPTURES: u32 = 4;
/// What the loss of a king that loses the game counts as.
const KING_VALUE: i32 = 10_000;

type Values = [[i32; Piece::NUM]; Color::NUM];

/// The material that one colour has gained.
struct Gain<'a> {
    color: Color,
    values: &'a Values,
    total: i32,
}

impl Gain<'_> {
    #[inline(always)]
    fn worth(&self, placed: Placed) -> i32 {
        let value = self.values[placed.color as usize][placed.piece as usize];
        if placed.color == self.color { value } else { -value }
    }
}

impl Edit for Gain<'_> {
    #[inline(always)]
    fn remove(&mut self, placed: Placed) {
        self.total -= self.worth(placed);
    }

    #[inline(always)]
    fn add(&mut self, placed: Placed) {
        self.total += self.worth(placed);
    }
}

impl Position<'_> {
    /// The material that a legal move gains by all of its square changes. Pieces are worth `values[color][piece]`.
    #[inline(always)]
    pub fn gain(&self, mv: Move, values: &[[i32; Piece::NUM]; Color::NUM]) -> i32 {
        if self.rules().interprets_effects() && self.may_have_effects(mv) {
            return self.gain_by_clauses(mv, values);
        }
        let mut gain = Gain { color: self.turn(), values, total: 0 };
        self.edit_by_shapes(mv, &mut gain);
        gain.total
    }

    #[inline(never)]
    fn gain_by_clauses(&self, mv: Move, values: &Values) -> i32 {
        let mut gain = Gain { color: self.turn(), values, total: 0 };
        if self.edit_by_aura(mv, &mut gain) {
            gain.total
        } else {
            self.with_view(|view| view.gain(&view.play(mv).board, values))
        }
    }

    /// Whether a legal move gains at least `threshold` once both sides have made the recaptures on its square that
    /// pay, cheapest kind first. Pieces are worth `values[color][piece]`. Movement and whatever destroys a capturer
    /// count; pins do not, nor the bystanders of a recapture. Under sentences that
    /// change more than that, the first few recaptures are played out.
    #[inline(always)]
    pub fn exchange_reaches(&self, mv: Move, threshold: i32, values: &[[i32; Piece::NUM]; Color::NUM]) -> bool {
        if self.rules().by_clauses() && self.rules().changes_exchanges {
            return self.exchange_by_clauses(mv, threshold, values);
        }
        let value = |Placed { color, piece, .. }| {
            values[color as usize][piece as usize] << u32::from(self.rules().side(!color).hand.takes_captures())
        };
        // What the side that captured last has in hand beyond its need. A tie counts for the side that began.
        let mut surplus = self.gain(mv, values) - threshold;
        let mut exposed = Placed { color: self.turn(), piece: mv.promotion().unwrap_or(mv.piece()), square: mv.to() };
        if !(0..value(exposed)).contains(&surplus) || self.is_vital(exposed) {
            return surplus >= 0;
        }
        // A wide board is dear to copy, and after most moves the old one shows who can recapture.
        let square = exposed.square;
        let after;
        let (board, mut occupied) = if WIDE && self.changes_only_its_squares(mv) {
            (&self.board, (self.occupied() - mv.from().bitboard()) | mv.to().bitboard())
        } else {
            after = self.board_after(mv);
            if !after.pieces(exposed.color, exposed.piece).has(exposed.square) {
                return true;
            }
            (&after, after.occupied())
        };
        loop {
            let holder = exposed.color;
            let candidates = self.attackers_left(board, !holder, square, occupied);
            let Some((piece, from)) =
                cheapest(board, candidates, &values[!holder as usize], self.rules().king(!holder))
            else {
                return holder == self.turn();
            };
            let is_destroyed = self.rules().removal_squares.has(square)
                && self.rules().side(!holder).removals.removes_capturer(exposed, piece);
            occupied -= from.bitboard();

            surplus = value(exposed) - surplus - 1;
            exposed = Placed { color: !holder, piece, square };
            let capture_pays = match piece {
                _ if self.is_vital(exposed) => {
                    !is_destroyed && self.attackers_left(board, holder, square, occupied).is_empty()
                }
                _ if surplus >= value(exposed) => true,
                _ if is_destroyed => false,
                _ => continue,
            };
            return capture_pays != (holder == self.turn());
        }
    }

    /// Whether a move leaves all pieces but its own and its victim as they were, with the same attacks.
    #[inline(always)]
    fn changes_only_its_squares(&self, mv: Move) -> bool {
        let rules = self.rules();
        matches!(mv.kind(), MoveKind::Plain | MoveKind::DoubleStep)
            && mv.choice().is_none()
            && !(rules.interprets_effects() && self.may_have_effects(mv))
            && !rules.removal_squares.has(mv.to())
            && Color::ALL.into_iter().all(|color| rules.side(color).passing.label.is_none())
    }

    /// Plays the captures out, with their effects.
    #[inline(never)]
    fn exchange_by_clauses(&self, mv: Move, threshold: i32, values: &Values) -> bool {
        self.with_view(|view| {
            let draft = view.play(mv);
            let surplus = view.gain(&draft.board, values) - threshold;
            let exposed = draft.names.mover & draft.board.color(self.turn());
            match exposed.next_square().filter(|_| surplus >= 0 && view.extra_move(mv, &draft).is_none()) {
                Some(square) => view.next(&draft, !self.turn()).recapture(square, values, RECAPTURES) <= surplus,
                None => surplus >= 0,
            }
        })
    }

    /// Whether a piece is a king that cannot be given in exchange.
    #[inline(always)]
    fn is_vital(&self, placed: Placed) -> bool {
        placed.piece == self.rules().king(placed.color) && self.rules().side(placed.color).fewest_kings > 0
    }

    #[inline(always)]
    fn attackers_left(&self, board: &Board, color: Color, square: Square, occupied: BitBoard) -> BitBoard {
        Army::new(self.rules(), board, color).attackers(square, occupied) & occupied
    }
}

impl View<'_> {
    /// What the side to move gains if the board becomes `after`.
    fn gain(&self, after: &Board, values: &Values) -> i32 {
        let (changed, mut gain) = (self.board.difference(after), Gain { color: self.turn, values, total: 0 });
        for (piece, color) in
            self.board.kinds().filter(|_| WIDE).flat_map(|piece| Color::ALL.map(|color| (piece, color)))
        {
            let more = i32::from(after.held(color, piece)) - i32::from(self.board.held(color, piece));
            gain.total += more * gain.worth(Placed { color, piece, square: Square::A1 });
        }
        for placed in self.board.pieces_on(changed) {
            gain.remove(placed);
        }
        for placed in after.pieces_on(changed) {
            gain.add(placed);
        }
        gain.total
    }

    /// What the side to move can gain by capturing on `square` with its cheapest piece, if it wants to.
    fn recapture(&self, square: Square, values: &Values, captures_left: u32) -> i32 {
        let (attackers, king) = (self.attackers(square, self.turn), self.side(self.turn).king());
        let Some((piece, from)) =
            cheapest(self.board, attackers, &values[self.turn as usize], king).filter(|_| captures_left > 0)
        else {
            return 0;
        };
        let mv = Move::new(piece, MoveKind::Plain).between(from, square);
        let draft = self.play_ordinary(self.turn, mv);
        if !self.is_safe(&draft) || self.ban(mv, &draft, |ban| ban.label.depth >= Depth::CanPlay).is_some() {
            return 0;
        }
        if self.after(&draft).kings(!self.turn).len() < self.side(!self.turn).fewest_kings {
            return KING_VALUE;
        }
        let is_exposed = draft.board.color(self.turn).has(square);
        let loss =
            if is_exposed { self.next(&draft, !self.turn).recapture(square, values, captures_left - 1) } else { 0 };
        (self.gain(&draft.board, values) - loss).max(0)
    }
}

/// Of equals it takes the earlier kind. The `king` comes last.
#[inline(always)]
fn cheapest(board: &Board, candidates: BitBoard, values: &[i32; Piece::NUM], king: Piece) -> Option<(Piece, Square)> {
    if candidates.is_empty() {
        return None;
    }
    // One integer holds both the worth and the kind, so the search for the least needs no branch.
    let mut least = i64::MAX;
    for piece in board.kinds() {
        let worth = if piece == king { i32::MAX } else { values[piece as usize] };
        let absent = i64::from(candidates.is_disjoint(board.kind(piece))) << 62;
        least = least.min(absent + (i64::from(worth) << 8 | piece as i64));
    }
    let piece = Piece::try_index(usize::from(least as u8))?;
    Some((piece, (candidates & board.kind(piece)).next_square()?))
}
