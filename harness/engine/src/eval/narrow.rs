//! The evaluation on the board of chess: linear terms, and a network.

use fearless_simd::{Level, Simd, dispatch};
use rulesmith_rules::narrow::{Changes, Color, Move, Piece, Placed, Position, Rules, Square};

use super::draft::Inputs;
use super::terms::{self, Term};
use super::weights::{Tapered, Weights};
use super::{mating_net, positional, sign};
use crate::layouts::narrow::roster::Roster;
use crate::layouts::narrow::sight::{self, SeenTerms, Sight};
use crate::player::Player;
use crate::score::{self, MAX_EVALUATION};

/// The textbook values, which order moves and judge exchanges.
const CHESS_VALUES: [i32; Piece::NUM] = [100, 325, 325, 500, 975, 0];

/// Follows a search up and down its tree, and evaluates the position that it is at.
pub struct Evaluator {
    level: Level,
    sight: Sight,
    /// How much more the network counts, in [parts](terms::TRUST_PARTS) of its output, if it was made for chess.
    trust: Option<Tapered>,
    weights: [Weights; Color::NUM],
    /// The terms of one piece, summed and signed for White.
    placement: [[[Tapered; Square::NUM]; Piece::NUM]; Color::NUM],
    pub roster: Roster,
    /// What a piece would be worth to its owner on each square, if all else stayed as at the root.
    prospects: [[[i32; Square::NUM]; Piece::NUM]; Color::NUM],
    frames: Vec<Frame>,
    top: usize,
}

/// The linear terms that square changes keep up to date.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Frame {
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
        let values = adjustments.each_ref().map(|adjustments| Piece::ALL.map(|piece| value(adjustments, piece)));
        let ([white, black], network) = (&weights, player.narrow_network());
        Self {
            level: Level::new(),
            sight: Sight::new(network, max_ply),
            trust: network.is_for_chess().then(|| white.0[terms::TRUST.at(0)] + black.0[terms::TRUST.at(0)]),
            placement: Color::ALL
                .map(|color| Piece::ALL.map(|piece| Square::ALL.map(|square| summed(Placed { color, piece, square })))),
            roster: Roster::new(rules, values),
            weights,
            prospects: [[[0; Square::NUM]; Piece::NUM]; Color::NUM],
            frames: vec![Frame::default(); max_ply + 1],
            top: 0,
        }
    }

    /// Starts again at a new root.
    pub fn reset(&mut self, position: &Position<'_>) {
        let mut frame = Frame::default();
        dispatch!(self.level, _ => self.sight.reset(position));
        sight::each_piece(position, |placed| {
            frame.placement += self.placement[placed.color as usize][placed.piece as usize][placed.square as usize];
            frame.phase += terms::phase(placed.piece);
        });
        (self.frames[0], self.top) = (frame, 0);
    }

    /// Prepares [`placement_gain`](Self::placement_gain) for the tree below `root`, which it has been reset to.
    pub fn survey(&mut self, root: &Position<'_>) {
        let (phase, mut seen) = (self.frames[0].phase, SeenTerms::default());
        let trust = self.trusted(terms::TRUST_PARTS, phase);
        dispatch!(self.level, simd => {
            self.linear(root, &mut seen);
            self.sight.each_effect(simd, root, &seen, #[inline(always)] |Placed { color, piece, square }, effect| {
                let linear = self.placement[color as usize][piece as usize][square as usize].at_phase(phase);
                let correction = score::relative(effect * trust / terms::TRUST_PARTS, root.turn());
                self.prospects[color as usize][piece as usize][square as usize] = score::relative(linear + correction, color);
            });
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
                * if placement == 0 { self.roster.values[owner as usize][piece as usize] } else { placement }
        };
        changes.added().iter().map(worth).sum::<i32>() - changes.removed().iter().map(worth).sum::<i32>()
    }

    /// Follows the move whose `changes` led to `position`.
    #[inline(always)]
    pub fn push(&mut self, position: &Position<'_>, changes: &Changes) {
        dispatch!(self.level, _ => self.update(position, changes));
    }

    /// Follows a move being taken back.
    #[inline]
    pub fn pop(&mut self) {
        self.top -= 1;
        self.sight.pop();
    }

    /// The score for the side to move in `position`, which must be the one that it has followed to.
    #[inline(always)]
    pub fn evaluate(&self, position: &Position<'_>) -> i32 {
        dispatch!(self.level, simd => self.score(simd, position))
    }

    /// Calls `count` with every term of the position that it was reset to: its colour, its place and its amount for
    /// White. Gives the phase.
    pub fn each_term(&self, position: &Position<'_>, count: &mut dyn FnMut(Color, Term, f32)) -> i32 {
        let mut seen = SeenTerms::default();
        let mut count_whole = |color, term, amount| count(color, term, (sign(color) * amount) as f32);
        sight::each_piece(position, |placed| {
            terms::of_piece(placed).into_iter().for_each(|term| count_whole(placed.color, term, 1));
        });
        positional::each_term(position, &self.roster, |color, term, amount| {
            seen.count(color, term, amount);
            count_whole(color, term, amount);
        });
        if self.trust.is_some() {
            let output = dispatch!(self.level, simd => self.sight.output(simd, position, &seen));
            let part = score::relative(output, position.turn()) as f32 / terms::TRUST_PARTS as f32;
            Color::ALL.into_iter().for_each(|color| count(color, terms::TRUST.at(0), part));
        }
        self.frames[0].phase.min(terms::FULL_PHASE)
    }

    /// The linear terms' score for the side to move in that position, and what the network sees of it.
    pub fn parts(&self, position: &Position<'_>) -> (i32, Inputs) {
        let mut seen = SeenTerms::default();
        (dispatch!(self.level, _ => self.linear(position, &mut seen)), self.sight.inputs(position, &seen))
    }

    /// The share of its output that the network counts with, halfway through a game.
    pub fn network_share(&self) -> f32 {
        self.trusted(terms::TRUST_PARTS, terms::FULL_PHASE / 2) as f32 / terms::TRUST_PARTS as f32
    }

    #[inline(always)]
    fn update(&mut self, position: &Position<'_>, changes: &Changes) {
        let [previous, next, ..] = &mut self.frames[self.top..] else {
            unreachable!("the search stops at its last ply")
        };
        self.top += 1;
        self.sight.push(position, changes);
        let of = |placed: Placed| self.placement[placed.color as usize][placed.piece as usize][placed.square as usize];
        let (mut placement, mut phase) = (previous.placement, previous.phase);
        if let (&[mover], &[arrival]) = (changes.removed(), changes.added()) {
            next.placement = placement - of(mover) + of(arrival);
            next.phase = phase - terms::phase(mover.piece) + terms::phase(arrival.piece);
            return;
        }
        for &placed in changes.removed() {
            (placement, phase) = (placement - of(placed), phase - terms::phase(placed.piece));
        }
        for &placed in changes.added() {
            (placement, phase) = (placement + of(placed), phase + terms::phase(placed.piece));
        }
        (next.placement, next.phase) = (placement, phase);
    }

    #[inline(always)]
    fn score<S: Simd>(&self, simd: S, position: &Position<'_>) -> i32 {
        let mut seen = SeenTerms::default();
        let linear = self.linear(position, &mut seen);
        let correction = match hunter(position) {
            Some(hunter) => score::relative(sign(hunter) * hunting_bonus(position, hunter), position.turn()),
            None => self.trusted(self.sight.output(simd, position, &seen), self.frames[self.top].phase),
        };
        (linear + correction).clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }

    /// For the side to move.
    #[inline(always)]
    fn linear(&self, position: &Position<'_>, seen: &mut SeenTerms) -> i32 {
        let (frame, mut sums) = (&self.frames[self.top], [Tapered::default(); Color::NUM]);
        positional::each_term(
            position,
            &self.roster,
            #[inline(always)]
            |color, term, amount| {
                sums[color as usize] += self.weights[color as usize].0[term] * amount;
                seen.count(color, term, amount);
            },
        );
        score::relative((frame.placement + sums[0] - sums[1]).at_phase(frame.phase), position.turn())
    }

    #[inline(always)]
    fn trusted(&self, output: i32, phase: i32) -> i32 {
        output + output * self.trust.unwrap_or_default().at_phase(phase) / terms::TRUST_PARTS
    }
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
