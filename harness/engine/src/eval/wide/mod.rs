//! The evaluation on any board: linear terms for each kind.

mod outlook;
mod positional;

use rulesmith_rules::wide::{Changes, Color, Move, Piece, Placed, Position, Rules, Square};

use self::outlook::Outlook;
use super::terms::{FULL_PHASE, KIND, Term};
use super::weights::{Tapered, Weights};
use super::{mating_net, sign};
use crate::player::Player;
use crate::score::{self, MAX_EVALUATION};

/// No piece is worth less than this in an exchange.
const LEAST_VALUE: i32 = 25;

/// Follows a search up and down its tree, and evaluates the position that it is at.
pub struct Evaluator {
    outlooks: [Outlook; Color::NUM],
    weights: [Weights; Color::NUM],
    /// By colour, kind and square: the terms of one piece, summed for its owner.
    placement: [Vec<[Tapered; Square::NUM]>; Color::NUM],
    /// What each piece is worth in an exchange.
    pub values: [[i32; Piece::NUM]; Color::NUM],
    /// The force of the start, at which the phase is full.
    full_force: i32,
    frames: Vec<Frame>,
    top: usize,
}

/// All that square changes keep up to date.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Frame {
    /// For White.
    placement: Tapered,
    /// The worth of the pieces that do not promote, of both sides.
    force: i32,
}

impl Evaluator {
    /// It can follow `max_ply` moves from a root.
    pub fn new(player: &Player, rules: &Rules, max_ply: usize) -> Self {
        let outlooks = Color::ALL.map(|color| Outlook::new(rules, color));
        let weights =
            Color::ALL.map(|color| outlooks[color as usize].guesses(rules).plus(&player.learned[color as usize]));
        let placement = [0, 1].map(|side| {
            let summed = |piece, square| {
                let terms = outlooks[side].terms(piece, square).into_iter();
                terms.fold(Tapered::default(), |sum, (term, amount)| sum + weights[side].0[term] * amount)
            };
            Vec::from_iter(
                Piece::ALL[..outlooks[side].kind_count()]
                    .iter()
                    .map(|&piece| Square::ALL.map(|square| summed(piece, square))),
            )
        });
        let value = |weights: &Weights, piece: Piece| {
            weights.0[KIND.at(piece as usize)].at_phase(FULL_PHASE / 2).max(LEAST_VALUE)
        };
        Self {
            values: weights.each_ref().map(|weights| Piece::ALL.map(|piece| value(weights, piece))),
            full_force: outlooks.iter().map(Outlook::force_at_start).sum::<i32>().max(1),
            outlooks,
            weights,
            placement,
            frames: vec![Frame::default(); max_ply + 1],
            top: 0,
        }
    }

    /// Starts again at a new root.
    pub fn reset(&mut self, position: &Position<'_>) {
        (self.frames[0], self.top) =
            (pieces(position).fold(Frame::default(), |frame, placed| self.with(frame, placed, 1)), 0);
    }

    /// The placement terms need no look at the root.
    pub fn survey(&mut self, _: &Position<'_>) {}

    /// A quick guess at what a quiet move adds to the evaluation.
    #[inline(always)]
    pub fn placement_gain(&self, color: Color, mv: Move) -> i32 {
        let squares = &self.placement[color as usize][mv.piece() as usize];
        if mv.is_castling() { 0 } else { (squares[mv.to() as usize] - squares[mv.from() as usize]).middlegame() }
    }

    /// Likewise for any square changes of a move of `color`.
    pub fn promise(&self, color: Color, changes: &Changes) -> i32 {
        sign(color) * self.changed(Frame::default(), changes).placement.middlegame()
    }

    /// Follows the move whose `changes` led to a position.
    #[inline(always)]
    pub fn push(&mut self, _: &Position<'_>, changes: &Changes) {
        self.frames[self.top + 1] = self.changed(self.frames[self.top], changes);
        self.top += 1;
    }

    /// Follows a move being taken back.
    #[inline]
    pub fn pop(&mut self) {
        self.top -= 1;
    }

    /// The score for the side to move in `position`, which must be the one that it has followed to.
    #[inline(always)]
    pub fn evaluate(&self, position: &Position<'_>) -> i32 {
        let mut sums = [Tapered::default(); Color::NUM];
        positional::each_term(position, &self.outlooks, &mut |color, term, amount| {
            sums[color as usize] += self.weights[color as usize].0[term] * amount;
        });
        let linear = (self.frames[self.top].placement + sums[0] - sums[1]).at_phase(self.phase());
        let hunt = hunter(position).map_or(0, |hunter| sign(hunter) * hunting_bonus(position, hunter));
        score::relative(linear + hunt, position.turn()).clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }

    /// Calls `count` with every term of that position: its colour, its place and its amount. Gives the phase.
    pub fn each_term(&self, position: &Position<'_>, count: &mut impl FnMut(Color, Term, i32)) -> i32 {
        for Placed { color, piece, square } in pieces(position) {
            self.outlooks[color as usize]
                .terms(piece, square)
                .into_iter()
                .for_each(|(term, amount)| count(color, term, amount));
        }
        positional::each_term(position, &self.outlooks, count);
        self.phase()
    }

    #[inline(always)]
    fn phase(&self) -> i32 {
        (FULL_PHASE * self.frames[self.top].force / self.full_force).min(FULL_PHASE)
    }

    #[inline(always)]
    fn changed(&self, frame: Frame, changes: &Changes) -> Frame {
        let frame = changes.removed().iter().fold(frame, |frame, &placed| self.with(frame, placed, -1));
        changes.added().iter().fold(frame, |frame, &placed| self.with(frame, placed, 1))
    }

    /// With so many more of a piece.
    #[inline(always)]
    fn with(&self, frame: Frame, Placed { color, piece, square }: Placed, count: i32) -> Frame {
        Frame {
            placement: frame.placement
                + self.placement[color as usize][piece as usize][square as usize] * (count * sign(color)),
            force: frame.force + count * self.outlooks[color as usize].force(piece),
        }
    }
}

/// Those on the board, and those in hand.
fn pieces<'p>(position: &'p Position<'_>) -> impl Iterator<Item = Placed> + 'p {
    let held = position.rules().kinds().flat_map(move |piece| {
        let in_hand = move |color| {
            std::iter::repeat_n(Placed { color, piece, square: Square::Hand }, position.held(color, piece).into())
        };
        Color::ALL.into_iter().flat_map(in_hand)
    });
    position.occupied().into_iter().filter_map(|square| position.piece_on(square)).chain(held)
}

/// The side that has more than pawns against a bare king.
#[inline(always)]
pub fn hunter(position: &Position<'_>) -> Option<Color> {
    Color::ALL.into_iter().find(|&color| {
        position.occupied_by(!color) == position.kings(!color)
            && position.occupied_by(color) != position.kings(color) | position.pieces(color, Piece::Pawn)
            && position.rules().advice().hunts_king
    })
}

fn hunting_bonus(position: &Position<'_>, hunter: Color) -> i32 {
    let ([Some(own), Some(bare)], size) =
        ([hunter, !hunter].map(|color| position.kings(color).next_square()), position.rules().set().board.size())
    else {
        return 0;
    };
    mating_net([own, bare].map(|king| (king.file() as i32, king.rank() as i32)), (size.files.into(), size.ranks.into()))
}
