//! One colour's pawn keys, compiled to steps that move all of its pawns at once.

use super::kinds::zone_or;
use super::layout::bitboards::{Move, Shape, Step};
use super::layout::{BitBoard, Color, from_grid};
use crate::board::grid;
use crate::spec::RuleSet;
use crate::spec::keys::pawn::Direction;

/// One way for pawns to go.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stride {
    pub step: Step,
    /// The squares from which it may be taken.
    origins: BitBoard,
}

impl Stride {
    fn new(step: Step, allowed: BitBoard) -> Self {
        Self { step, origins: step.reversed().shift(allowed) & from_grid(grid::BitBoard::GRID) }
    }

    #[inline(always)]
    pub fn landings(self, pawns: BitBoard) -> BitBoard {
        // None of the origins wraps around, and a rotation by a negative amount goes the other way.
        BitBoard((pawns & self.origins).0.rotate_left(self.step.0 as u32))
    }
}

/// No pawn goes back onto its first rank, or out of its `zone`.
pub(super) fn strides(directions: &[Direction], color: Color, shape: &Shape, zone: BitBoard) -> Vec<Stride> {
    let of_direction = |direction: &Direction| {
        let (ranks, barred) = (direction.ranks(), shape.first_rank(color));
        let allowed = zone & if ranks < 0 { shape.rectangle() - barred } else { shape.rectangle() };
        direction.files().iter().map(move |&files| Stride::new(Step::forward(color, ranks, files), allowed))
    };
    directions.iter().flat_map(of_direction).collect()
}

/// How one colour's pawns move.
#[derive(Clone, Debug)]
pub(crate) struct PawnMoves {
    pub double_step_from: BitBoard,
    pub triple_step_from: BitBoard,
    /// Where those may end.
    pub zone: BitBoard,
    pub steps: Vec<Stride>,
    pub captures: Vec<Stride>,
    /// The forward steps, which may be doubled. They take no heed of the `zone`.
    pub advances: Vec<Stride>,
    pub takes_en_passant: bool,
    retreats: bool,
}

impl PawnMoves {
    pub fn new(set: &RuleSet, color: Color, shape: &Shape, zone: BitBoard) -> Self {
        let keys = &set.side(color).pawn;
        let steps = keys.all_steps();
        let forward = Vec::from_iter(steps.iter().copied().filter(|step| step.ranks() > 0));
        let rank = |&rank: &u32| shape.rank(rank as usize - 1, color).bitboard();
        let ranks = keys.double_step_ranks.iter().map(rank).fold(BitBoard::EMPTY, |all, rank| all | rank);
        Self {
            double_step_from: zone_or(set, keys.double_step_zone.as_ref(), color, ranks),
            triple_step_from: zone_or(set, keys.triple_step_zone.as_ref(), color, BitBoard::EMPTY),
            zone: zone & shape.rectangle(),
            steps: strides(&steps, color, shape, zone),
            captures: strides(&keys.captures, color, shape, zone),
            advances: strides(&forward, color, shape, BitBoard::FULL),
            takes_en_passant: keys.en_passant,
            retreats: steps.iter().any(|step| step.ranks() < 0),
        }
    }

    /// All that these `pawns` attack by the keys.
    #[inline(always)]
    pub fn attacks(&self, pawns: BitBoard) -> BitBoard {
        match self.captures[..] {
            [west, east] => west.landings(pawns) | east.landings(pawns),
            _ => self.captures.iter().fold(BitBoard::EMPTY, |all, stride| all | stride.landings(pawns)),
        }
    }

    /// Where these `pawns` get by two of one `stride`, and by three, if nothing stands there.
    #[inline(always)]
    pub fn long_steps(&self, stride: Stride, pawns: BitBoard, obstacles: BitBoard) -> [BitBoard; 2] {
        let onward = |squares| stride.landings(squares - obstacles);
        let doubles = onward(stride.landings(pawns & self.double_step_from));
        if !super::layout::WIDE {
            return [doubles, BitBoard::EMPTY];
        }
        let runners = pawns & self.triple_step_from;
        let triples = if runners.is_empty() { runners } else { onward(onward(stride.landings(runners))) };
        [doubles & self.zone, triples & self.zone]
    }

    /// Whether a pawn's move that captures nothing resets the halfmove clock: only if it can never be taken back.
    #[inline]
    pub fn resets_clock(&self, mv: Move) -> bool {
        mv.promotion().is_some() || mv.is_drop() || !self.retreats && mv.from().rank() != mv.to().rank()
    }
}
