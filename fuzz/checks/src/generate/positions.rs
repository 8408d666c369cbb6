//! Valid setups that are dense in what the rules care about: motifs first, then kings, attackers and bystanders.

use arbitrary::Unstructured;
use rulesmith_rules::keys::{PassThroughWhen, RebirthWhen, SideRules};
use rulesmith_rules::{BitBoard, Color, Piece, Rank, Setup, Square};

use super::sketch::{DIRECTIONS, Sketch, ray};
use super::{Dice, motifs};
use crate::Subject;
use crate::reference::{Board, Fault, Model};

/// A setup that the model accepts.
pub(crate) fn setup(u: &mut Unstructured<'_>, subject: &Subject) -> Setup {
    let rules = &subject.rules;
    let scarce = Color::ALL.map(|color| if u.one_in(4) { Vec::new() } else { awaited(rules.set().side(color)) });
    let mut sketch = Sketch { u, rules, setup: Setup::default(), taken: BitBoard::EMPTY, foci: Vec::new(), scarce };
    sketch.setup.turn = sketch.u.pick(&Color::ALL);

    if sketch.u.one_in(16) {
        sketch.kings();
        sketch.minor_pieces();
    } else {
        sketch.motifs();
        sketch.kings();
        for _ in 0..sketch.u.pick(&[0, 0, 1, 1, 2, 3, 5]) {
            if sketch.u.one_in(2) {
                sketch.attacker()
            } else {
                sketch.pinner()
            };
        }
        sketch.bystanders();
    }
    sketch.clocks();
    repair(sketch.setup, &subject.model)
}

/// A valid setup with one change that may or may not spoil it.
pub(crate) fn doubtful_setup(u: &mut Unstructured<'_>, subject: &Subject) -> Setup {
    let mut setup = setup(u, subject);
    let square = u.pick(&Square::ALL);
    let on_end_rank = Square::new(square.file(), u.pick(&[Rank::First, Rank::Eighth]));
    let near_en_passant = setup.en_passant.and_then(|at| at.try_offset(0, u.pick(&[-1, 0, 1]))).unwrap_or(square);
    let content = (!u.one_in(3)).then(|| (u.pick(&Color::ALL), u.pick(&Piece::ALL)));
    match u.below(7) {
        0 => setup.turn = !setup.turn,
        1 => setup.en_passant = Some(square),
        2 => setup.squares[near_en_passant as usize] = content,
        3 => setup.squares[on_end_rank as usize] = content,
        4 => setup.castling_rooks |= on_end_rank.bitboard(),
        5 => {
            let color = if on_end_rank.rank() == Rank::First { Color::White } else { Color::Black };
            setup.squares[on_end_rank as usize] = Some((color, Piece::Rook));
            setup.castling_rooks |= on_end_rank.bitboard();
        }
        _ => setup.fullmove_number = 0,
    }
    setup
}

/// The kinds whose absence switches a rule on.
fn awaited(side: &SideRules) -> Vec<Piece> {
    let (rebirth, passing) = (&side.rebirth, &side.pass_through);
    let result = (rebirth.enabled && rebirth.when == RebirthWhen::Missing).then_some(rebirth.result);
    let queen = (passing.enabled && passing.when == PassThroughWhen::Queenless).then_some(Piece::Queen);
    result.into_iter().chain(queen).collect()
}

impl Sketch<'_, '_> {
    fn motifs(&mut self) {
        for _ in 0..self.u.pick(&[0, 1, 1, 2, 2, 2, 3, 4]) {
            let color = self.mostly_mover();
            let motif = self.u.pick(&motifs::menu(self.side(color), self.side(!color)));
            motif(self, color);
        }
    }

    /// A king in line with a focus is what pins and discoveries need.
    fn kings(&mut self) {
        for color in Color::ALL {
            let squares = match self.u.pick_any(&self.foci) {
                Some(focus) if self.u.one_in(2) => ray(focus, self.u.pick(&DIRECTIONS)).collect(),
                _ => self.region(),
            };
            self.put(color, Piece::King, squares).or_else(|| self.put(color, Piece::King, BitBoard::FULL));
        }
    }

    /// A piece that attacks a focus, a king or a square next to one, unless something stands between.
    fn attacker(&mut self) -> Option<Square> {
        let color = self.u.pick(&Color::ALL);
        let king = self.king(!color)?;
        let target = match self.u.below(4) {
            0 => king,
            1 => self.u.square_in(self.around(king))?,
            _ => self.u.pick_any(&self.foci)?,
        };
        let piece = self.kind(color);
        self.put(color, piece, self.attacking(color, piece, target))
    }

    /// A slider behind a piece or a focus that is in line with a king or another focus.
    fn pinner(&mut self) -> Option<Square> {
        let color = self.u.pick(&Color::ALL);
        let target = if self.u.one_in(3) { self.u.pick_any(&self.foci)? } else { self.king(!color)? };
        let behind_something = |direction| {
            let is_clear = |square: &Square| !self.taken.has(*square);
            Some(ray(target, direction).skip_while(is_clear).skip(1).collect::<BitBoard>())
                .filter(|rest| !rest.is_empty())
        };
        let lines: Vec<BitBoard> = DIRECTIONS.into_iter().filter_map(behind_something).collect();
        let squares = self.u.pick_any(&lines)?;
        self.aim(color, target, squares)
    }

    /// Each side has its own count, so that a lone king may face an army.
    fn bystanders(&mut self) {
        let most = self.u.pick(&[0, 0, 1, 2, 4, 8, 14, 24]);
        for color in Color::ALL {
            for _ in 0..self.u.below(most + 1) {
                let region = self.region();
                self.put_any(color, region);
            }
        }
    }

    /// Material at the edge of what can win.
    fn minor_pieces(&mut self) {
        for _ in 0..self.u.below(4) {
            let (color, piece) =
                (self.u.pick(&Color::ALL), self.u.pick(&[Piece::Bishop, Piece::Bishop, Piece::Knight]));
            self.put(color, piece, BitBoard::FULL);
        }
    }

    /// Counts on either side of those at which a rule starts to apply.
    fn clocks(&mut self) {
        let (limit, from_move) = (self.rules.set().draws.quiet_plies, self.side(self.setup.turn).castling.from_move);
        if self.u.one_in(4) {
            self.setup.halfmove_clock =
                self.u.pick(&[1, limit / 2, limit.saturating_sub(2), limit - 1, limit, u32::MAX]);
        }
        self.setup.fullmove_number = self.u.pick(&[from_move, from_move, (from_move - 1).max(1), 1, 40, u32::MAX]);
    }
}

/// Removes whatever the model objects to.
fn repair(mut setup: Setup, model: &Model) -> Setup {
    loop {
        match model.accept(&setup) {
            Ok(_) => return setup,
            Err(Fault::OppositeCheck) => {
                let board = Board::unchecked(&setup);
                let checkers = model.attackers(&board, board.king(!setup.turn), setup.turn);
                let checker = checkers.next_square().expect("something gives the check");
                setup.squares[checker as usize] = None;
                setup.castling_rooks -= checker.bitboard();
            }
            Err(Fault::EnPassant) => setup.en_passant = None,
            Err(fault) => unreachable!("a sketch keeps clear of {fault:?}"),
        }
    }
}
