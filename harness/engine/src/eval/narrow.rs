//! The evaluation on the board of chess: linear terms, and a network.

use std::sync::Arc;

use fearless_simd::{Level, Simd, dispatch};
use rulesmith_rules::narrow::{Changes, Color, Move, Piece, Placed, Position, Rules, Square};

use super::network::{self, Accumulator, Network};
use super::terms::{self, Term};
use super::weights::{Tapered, Weights};
use super::{mating_net, positional, sign};
use crate::player::Player;
use crate::score::{self, MAX_EVALUATION};

/// The textbook values, which order moves and judge exchanges.
const CHESS_VALUES: [i32; Piece::NUM] = [100, 325, 325, 500, 975, 0];

/// Follows a search up and down its tree, and evaluates the position that it is at.
pub struct Evaluator {
    level: Level,
    network: Arc<Network>,
    weights: [Weights; Color::NUM],
    /// The terms of one piece, summed and signed for White.
    placement: [[[Tapered; Square::NUM]; Piece::NUM]; Color::NUM],
    /// What each piece is worth in an exchange.
    pub values: [[i32; Piece::NUM]; Color::NUM],
    /// What a piece would be worth to its owner on each square, if all else stayed as at the root.
    prospects: [[[i32; Square::NUM]; Piece::NUM]; Color::NUM],
    frames: Vec<Frame>,
    top: usize,
}

/// All that square changes keep up to date.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Frame {
    accumulator: Accumulator,
    placement: Tapered,
    phase: i32,
}

impl Evaluator {
    /// It can follow `max_ply` moves from a root.
    pub fn new(player: &Player, rules: &Rules, max_ply: usize) -> Self {
        let adjustments = Color::ALL.map(|color| player.adjustments(rules, color));
        let weights = adjustments.each_ref().map(|adjustments| player.base().weights.plus(adjustments));
        let summed = |placed: Placed| {
            let terms = terms::of_piece(placed).into_iter();
            terms
                .fold(Tapered::default(), |sum, term| sum + weights[placed.color as usize].0[term] * sign(placed.color))
        };
        let value = |adjustments: &Weights, piece: Piece| {
            let extra = adjustments.0[terms::MATERIAL.at(piece as usize)].at_phase(terms::FULL_PHASE / 2);
            (CHESS_VALUES[piece as usize] + extra).max(CHESS_VALUES[0] / 4)
        };
        Self {
            level: Level::new(),
            network: Arc::clone(player.network()),
            placement: Color::ALL
                .map(|color| Piece::ALL.map(|piece| Square::ALL.map(|square| summed(Placed { color, piece, square })))),
            values: adjustments.each_ref().map(|adjustments| Piece::ALL.map(|piece| value(adjustments, piece))),
            weights,
            prospects: [[[0; Square::NUM]; Piece::NUM]; Color::NUM],
            frames: vec![Frame::default(); max_ply + 1],
            top: 0,
        }
    }

    /// Starts again at a new root.
    pub fn reset(&mut self, position: &Position<'_>) {
        let mut frame = Frame::default();
        for color in Color::ALL {
            self.network.refresh(&mut frame.accumulator, position, color);
        }
        for placed in network::pieces(position) {
            frame.placement += self.placement[placed.color as usize][placed.piece as usize][placed.square as usize];
            frame.phase += terms::phase(placed.piece);
        }
        (self.frames[0], self.top) = (frame, 0);
    }

    /// Prepares [`placement_gain`](Self::placement_gain) for the tree below `root`, which it has been reset to.
    pub fn survey(&mut self, root: &Position<'_>) {
        dispatch!(self.level, simd => {
            let Frame { accumulator, phase, .. } = &self.frames[0];
            let trust = self.trusted(terms::TRUST_PARTS, *phase);
            let slopes = self.network.slopes(accumulator, root);
            for color in Color::ALL {
                for piece in Piece::ALL.into_iter().filter(|&piece| !root.pieces(color, piece).is_empty()) {
                    for square in Square::ALL {
                        let linear = self.placement[color as usize][piece as usize][square as usize].at_phase(*phase);
                        let correction = self.network.effect(simd, &slopes, Placed { color, piece, square }) * trust / terms::TRUST_PARTS;
                        self.prospects[color as usize][piece as usize][square as usize] =
                            score::relative(linear + score::relative(correction, root.turn()), color);
                    }
                }
            }
        });
    }

    /// A quick guess at what a quiet move adds to the evaluation.
    #[inline(always)]
    pub fn placement_gain(&self, color: Color, mv: Move) -> i32 {
        let prospects = &self.prospects[color as usize][mv.piece() as usize];
        if mv.is_castling() { 0 } else { prospects[mv.to() as usize] - prospects[mv.from() as usize] }
    }

    /// Likewise for any square changes of a move of `color`.
    pub fn promise(&self, color: Color, changes: &Changes) -> i32 {
        let worth = |&Placed { color: owner, piece, square }: &Placed| {
            let placement = self.prospects[owner as usize][piece as usize][square as usize];
            // A kind that the root lacks has no prospects.
            sign(owner)
                * sign(color)
                * if placement == 0 { self.values[owner as usize][piece as usize] } else { placement }
        };
        changes.added().iter().map(worth).sum::<i32>() - changes.removed().iter().map(worth).sum::<i32>()
    }

    /// Follows the move whose `changes` led to `position`.
    #[inline(always)]
    pub fn push(&mut self, position: &Position<'_>, changes: &Changes) {
        dispatch!(self.level, _ => self.update(position, changes));
    }

    /// The network's score for White in the position that it was reset to, before any [trust](terms::TRUST) is added.
    pub fn network_score(&self, position: &Position<'_>) -> i32 {
        score::relative(
            dispatch!(self.level, simd => self.network.output(simd, &self.frames[0].accumulator, position)),
            position.turn(),
        )
    }

    /// Follows a move being taken back.
    #[inline]
    pub fn pop(&mut self) {
        self.top -= 1;
    }

    /// The score for the side to move in `position`, which must be the one that it has followed to.
    #[inline(always)]
    pub fn evaluate(&self, position: &Position<'_>) -> i32 {
        dispatch!(self.level, simd => self.score(simd, position))
    }

    /// What [`evaluate`](Self::evaluate) would give for a position without a [`hunter`], if the network gave `output`.
    pub fn supposing(&self, position: &Position<'_>, output: i32) -> i32 {
        self.linear(position) + self.trusted(output, self.frames[self.top].phase)
    }

    #[inline(always)]
    fn update(&mut self, position: &Position<'_>, changes: &Changes) {
        let [previous, next, ..] = &mut self.frames[self.top..] else {
            unreachable!("the search stops at its last ply")
        };
        self.top += 1;
        self.network.update(&previous.accumulator, &mut next.accumulator, position, changes, Color::White);
        self.network.update(&previous.accumulator, &mut next.accumulator, position, changes, Color::Black);
        let (mut placement, mut phase) = (previous.placement, previous.phase);
        for placed in changes.removed() {
            placement -= self.placement[placed.color as usize][placed.piece as usize][placed.square as usize];
            phase -= terms::phase(placed.piece);
        }
        for placed in changes.added() {
            placement += self.placement[placed.color as usize][placed.piece as usize][placed.square as usize];
            phase += terms::phase(placed.piece);
        }
        (next.placement, next.phase) = (placement, phase);
    }

    #[inline(always)]
    fn score<S: Simd>(&self, simd: S, position: &Position<'_>) -> i32 {
        let frame = &self.frames[self.top];
        let linear = self.linear(position);
        let correction = match hunter(position) {
            Some(hunter) => score::relative(sign(hunter) * hunting_bonus(position, hunter), position.turn()),
            None => self.trusted(self.network.output(simd, &frame.accumulator, position), frame.phase),
        };
        (linear + correction).clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }

    /// For the side to move.
    #[inline(always)]
    fn linear(&self, position: &Position<'_>) -> i32 {
        let frame = &self.frames[self.top];
        score::relative((frame.placement + self.positional(position)).at_phase(frame.phase), position.turn())
    }

    /// For White.
    #[inline(always)]
    fn positional(&self, position: &Position<'_>) -> Tapered {
        let mut sums = [Tapered::default(); Color::NUM];
        positional::each_term(position, &mut |color, term, amount| {
            sums[color as usize] += self.weights[color as usize].0[term] * amount;
        });
        sums[Color::White as usize] - sums[Color::Black as usize]
    }

    #[inline(always)]
    fn trusted(&self, output: i32, phase: i32) -> i32 {
        let [white, black] = &self.weights;
        let trust = (white.0[terms::TRUST.at(0)] + black.0[terms::TRUST.at(0)]).at_phase(phase);
        output + output * trust / terms::TRUST_PARTS
    }
}

/// Calls `count` with every linear term of `position`: its colour, its place and its amount. Gives the phase.
pub fn each_term(position: &Position<'_>, mut count: impl FnMut(Color, Term, i32)) -> i32 {
    let mut phase = 0;
    for placed in network::pieces(position) {
        terms::of_piece(placed).into_iter().for_each(|term| count(placed.color, term, 1));
        phase += terms::phase(placed.piece);
    }
    positional::each_term(position, &mut count);
    phase.min(terms::FULL_PHASE)
}

/// The side that has more than a minor piece against a bare king. Its games are all won, so results cannot teach
/// how to win them, and the network gives way to a bonus for the hunt.
#[inline(always)]
pub fn hunter(position: &Position<'_>) -> Option<Color> {
    Color::ALL.into_iter().find(|&color| {
        let phase = |&piece: &Piece| position.pieces(color, piece).len() as i32 * terms::phase(piece);
        position.occupied_by(!color) == position.pieces(!color, Piece::King)
            && terms::OFFICERS.iter().map(phase).sum::<i32>() > 1
            && position.rules().advice().hunts_king
    })
}

fn hunting_bonus(position: &Position<'_>, hunter: Color) -> i32 {
    let [Some(own), Some(bare)] = [hunter, !hunter].map(|color| position.kings(color).next_square()) else { return 0 };
    mating_net([own, bare].map(|king| (king.file() as i32, king.rank() as i32)), (8, 8))
}

#[cfg(test)]
mod tests;
