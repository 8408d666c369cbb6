//! Step 1: the moves that the pieces have, before anybody asks whether they are legal.

use rulesmith_rules::Color;
use rulesmith_rules::general::{BitBoard, Piece, Square};

use super::Interpreter;
use super::play::Play;
use super::powers::Powers;
use super::progress::Stage;
use super::sets::Names;
use crate::reference::castling::walk;
use crate::reference::en_passant::line_from;
use crate::reference::{Action, Board, Model, Motion, offset};

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub color: Color,
    pub piece: Piece,
    pub from: Square,
    pub to: Square,
    pub motion: Motion,
    pub victim: Option<Square>,
    pub promotion: Option<Piece>,
    /// Whether the keys give the piece this move too.
    pub by_keys: bool,
    /// Whether its squares alone could be read both as castling and as another move of the king.
    pub is_ambiguous: bool,
}

impl Candidate {
    pub fn new(color: Color, piece: Piece, from: Square, to: Square, motion: Motion) -> Self {
        Self { color, piece, from, to, motion, victim: None, promotion: None, by_keys: true, is_ambiguous: false }
    }

    /// Its piece and its squares mean nothing.
    pub fn instead_of_moving(color: Color) -> Self {
        Self { by_keys: false, ..Self::new(color, Piece::King, Square::A1, Square::A1, Motion::Instead) }
    }

    /// The four names before the move.
    pub fn names(&self) -> Names {
        match self.motion {
            Motion::Instead | Motion::Pass => Names::default(),
            Motion::Drop => Names { target: Some(self.to), ..Names::default() },
            _ => Names { mover: Some(self.from), victim: self.victim, origin: Some(self.from), target: Some(self.to) },
        }
    }

    /// Whether its kind and its squares are those of a promotion.
    pub fn may_promote(&self, model: &Model) -> bool {
        !matches!(self.motion, Motion::Instead | Motion::Pass | Motion::Drop | Motion::Castling(_))
            && model.promotes(self.color, self.piece, self.from, self.to)
    }
}

impl Interpreter<'_> {
    pub(super) fn candidates(self, board: &Board) -> Vec<Candidate> {
        let mut all = Vec::with_capacity(64);
        for (from, _) in board.pieces(board.turn) {
            let powers = self.powers(board, from);
            let moves = self.quiet_moves(&powers).chain(self.captures(board, &powers));
            let is_open = |candidate: &Candidate| !self.is_barred(&powers, candidate.to, candidate.victim);
            all.extend(moves.chain(self.en_passant(board, &powers)).filter(is_open));
        }
        let rooks = self.model.castling_rights(board, board.turn).into_iter();
        all.extend(rooks.filter_map(|rook| self.castling(board, rook)));
        all.extend(self.drops(board));
        all
    }

    fn is_barred(self, powers: &Powers<'_>, target: Square, victim: Option<Square>) -> bool {
        powers.bans(target, victim).inspect(|rule| self.note(rule, Stage::Fired, 0)).count() > 0
    }

    fn quiet_moves(self, powers: &Powers<'_>) -> impl Iterator<Item = Candidate> {
        let (&Powers { color, piece, from, .. }, blockers) = (powers, powers.blockers());
        let (steps, double_steps) = (powers.by_keys(Action::Move, blockers), self.double_steps(powers, blockers));
        let targets = (powers.targets(Action::Move, blockers) | double_steps) - powers.occupied;
        targets.into_iter().map(move |to| {
            let motion = match (piece, offset(from, to, color)) {
                _ if double_steps.has(to) => Motion::DoubleStep,
                (_, (-2 | 0 | 2, 2)) if self.model.kind(color, piece).counts_as_pawn => Motion::DoubleStep,
                (Piece::Pawn, (_, 0)) if steps.has(to) => Motion::Sideways,
                (Piece::Pawn, (0, -1)) if steps.has(to) => Motion::Backward,
                _ => Motion::Plain,
            };
            Candidate { by_keys: (steps | double_steps).has(to), ..Candidate::new(color, piece, from, to, motion) }
        })
    }

    /// Where the keys let a pawn go by a double or a triple step.
    pub(super) fn double_steps(self, powers: &Powers<'_>, blockers: BitBoard) -> BitBoard {
        let (&Powers { color, piece, from, .. }, army) = (powers, self.model.army(powers.color));
        if piece != Piece::Pawn || !powers.keeps_keys(Action::Move) {
            return BitBoard::EMPTY;
        }
        let mut landings = BitBoard::EMPTY;
        for (length, _) in
            [(2, army.double_step_zone), (3, army.triple_step_zone)].into_iter().filter(|(_, zone)| zone.has(from))
        {
            let ends = self
                .model
                .forward_steps(color)
                .filter_map(|(files, ranks)| from.try_offset(length * files, length * ranks));
            landings |= ends.filter(|&to| line_from(from, to).skip(1).all(|skipped| !blockers.has(skipped))).collect();
        }
        (landings & powers.zone) - powers.occupied - powers.walls
    }

    fn captures(self, board: &Board, powers: &Powers<'_>) -> impl Iterator<Item = Candidate> {
        let (&Powers { color, piece, from, .. }, blockers) = (powers, powers.blockers());
        let by_keys = powers.by_keys(Action::Capture, blockers);
        let own_castling_rooks = board.castling_rooks & board.occupied_by(color);
        let targets = powers.targets(Action::Capture, blockers).into_iter();
        targets.filter(move |&to| self.model.may_capture(board, to)).map(move |to| Candidate {
            victim: Some(to),
            by_keys: by_keys.has(to),
            is_ambiguous: piece == self.model.king(color)
                && self.model.book.has_sentences()
                && own_castling_rooks.has(to),
            ..Candidate::new(color, piece, from, to, Motion::Plain)
        })
    }

    fn en_passant(self, board: &Board, powers: &Powers<'_>) -> Vec<Candidate> {
        let (model, &Powers { color, piece, from, .. }) = (self.model, powers);
        let may_capture =
            model.side(color).pawn.en_passant && (piece == Piece::Pawn || model.kind(color, piece).counts_as_pawn);
        let Some(first) = board.en_passant.filter(|_| may_capture) else { return Vec::new() };
        let Some(victim) = model.en_passant_victim(board).filter(|&victim| !powers.walls.has(victim)) else {
            return Vec::new();
        };
        let reach = powers.by_keys(Action::Capture, powers.blockers()) - powers.occupied;
        let capture =
            |to| Candidate { victim: Some(victim), ..Candidate::new(color, piece, from, to, Motion::EnPassant) };
        line_from(first, victim).filter(|&to| reach.has(to)).map(capture).collect()
    }

    fn castling(self, board: &Board, rook: Square) -> Option<Candidate> {
        let (model, color) = (self.model, board.turn);
        let king = model.castling_king(board, color)?;
        let [king_to, rook_to] = model.landings(color, king, rook)?;
        let path = |from: Square, to| walk(from, to).filter(move |&square| square != from || from == to);
        let needed: BitBoard = path(king, king_to).chain(path(rook, rook_to)).collect();
        let in_the_way = (board.occupied() - king.bitboard() - rook.bitboard()) | model.walls(board);
        if board.fullmove_number < model.side(color).castling.from_move || !needed.is_disjoint(in_the_way) {
            return None;
        }

        let kings_powers = self.powers(board, king);
        let would_be_in_check = |square: Square| {
            let mut midway = Play::begin(model, board, Candidate::instead_of_moving(color));
            midway.remove(square.bitboard());
            midway.relocate(&[(king, square)]);
            self.in_check(&midway.board, color)
        };
        let mut crossed = walk(king, king_to).filter(|&square| square != king && square != king_to);
        let is_refused = !kings_powers.keeps_keys(Action::Move)
            || self.is_barred(&kings_powers, king_to, None)
            || self.is_barred(&self.powers(board, rook), rook_to, None)
            || !kings_powers.zone.has(king_to)
            || !self.powers(board, rook).zone.has(rook_to)
            || self.in_check(board, color)
            || crossed.any(would_be_in_check);
        let is_ambiguous = self.quiet_moves(&kings_powers).any(|step| step.to == king_to);
        let castling = Candidate::new(color, model.king(color), king, king_to, Motion::Castling(rook));
        (!is_refused).then_some(Candidate { is_ambiguous, ..castling })
    }
}
