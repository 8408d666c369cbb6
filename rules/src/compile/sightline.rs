//! The shape of a ban on leaving one piece in sight of another.

use std::sync::Arc;

use super::gait::Gait;
use super::layout::bitboards::{Board, KindSet, Move, all_if, spread};
use super::layout::{BitBoard, Color, Piece};
use super::program::{Squares, Test, Trigger};
use super::shapes::as_men;

/// `forbid any move leaving` a TARGET on MOVES from a VIEWER, such as two kings that face each other. The moves are leaps
/// and slides.
#[derive(Clone, Debug)]
pub(crate) struct Sightline {
    pub viewers: Troop,
    pub gait: Arc<Gait>,
    pub targets: Troop,
}

/// The pieces of one colour and some kinds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Troop(Color, KindSet);

impl Sightline {
    pub fn recognise(trigger: &Trigger, leaving: &Test, color: Color) -> Option<Self> {
        let Test::Exists(Squares::All(parts)) = leaving else { return None };
        let [targets, Squares::Reach(gait, viewers)] = &parts[..] else { return None };
        let fits = trigger.fits_any_move(color) && gait.rides.iter().all(super::ride::Ride::is_plain);
        fits.then_some(Self { viewers: Troop::of(viewers)?, gait: Arc::clone(gait), targets: Troop::of(targets)? })
    }

    /// Whether it holds after a plain move of `color` that does not promote and has no effects.
    #[inline(always)]
    pub fn holds_after(&self, board: &Board, walls: BitBoard, color: Color, mv: Move) -> bool {
        let (from, to) = (mv.from().bitboard(), mv.to().bitboard());
        let moved = |troop: Troop| (troop.on(board) - from - to) | to & all_if(troop.has(color, mv.piece()));
        !spread(moved(self.viewers), |viewer| self.gait.reach(viewer, (board.occupied() - from) | to | walls))
            .is_disjoint(moved(self.targets))
    }
}

impl Troop {
    fn of(squares: &Squares) -> Option<Self> {
        let men = as_men(squares).filter(|men| men.kinds.ignores_squares())?;
        let color = Color::ALL.into_iter().find(|&color| men.has_color(color) && !men.has_color(!color))?;
        Some(Self(color, Piece::ALL.into_iter().filter(|&piece| men.kinds.has(piece)).collect()))
    }

    #[inline(always)]
    pub fn on(self, board: &Board) -> BitBoard {
        self.1.on(board) & board.color(self.0)
    }

    #[inline(always)]
    pub fn has(self, color: Color, piece: Piece) -> bool {
        self.0 == color && self.1.has(piece)
    }
}
