//! The evaluation on any board: linear terms for each kind, and a network once one has been trained.

mod outlook;
mod positional;

use fearless_simd::{Level, Simd, dispatch};
use rulesmith_rules::wide::{Changes, Color, Move, Piece, Placed, Position, Rules, Square};

use self::outlook::Outlook;
use super::draft::Inputs;
use super::terms::{FULL_PHASE, KIND, Term};
use super::weights::{Tapered, Weights};
use super::{mating_net, sign};
use crate::layouts::wide::roster::Roster;
use crate::layouts::wide::sight::{self, SeenTerms, Sight};
use crate::player::Player;
use crate::score::{self, MAX_EVALUATION};

/// No piece is worth less than this in an exchange.
const LEAST_VALUE: i32 = 25;

/// Follows a search up and down its tree, and evaluates the position that it is at.
pub struct Evaluator {
    level: Level,
    sight: Option<Sight>,
    outlooks: [Outlook; Color::NUM],
    weights: [Weights; Color::NUM],
    /// By colour, kind and square: the terms of one piece, summed for its owner.
    placement: [Vec<[Tapered; Square::NUM]>; Color::NUM],
    /// Likewise what the network would add for such a piece, if all else stayed as at the root.
    effects: [Vec<[i32; Square::NUM]>; Color::NUM],
    pub roster: Roster,
    /// The force of the start, at which the phase is full.
    full_force: i32,
    frames: Vec<Frame>,
    top: usize,
}

/// The linear terms that square changes keep up to date.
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
            level: Level::new(),
            sight: player.own_network(Some(rules)).map(|own| Sight::new(&own.network, max_ply)),
            effects: outlooks.each_ref().map(|outlook| vec![[0; Square::NUM]; outlook.kind_count()]),
            roster: Roster::new(rules, weights.each_ref().map(|weights| Piece::ALL.map(|piece| value(weights, piece)))),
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
        let mut frame = Frame::default();
        sight::each_piece(position, |placed| frame = self.with(frame, placed, 1));
        (self.frames[0], self.top) = (frame, 0);
        if let Some(sight) = &mut self.sight {
            dispatch!(self.level, _ => sight.reset(position));
        }
    }

    /// Prepares [`placement_gain`](Self::placement_gain) for the tree below `root`, which it has been reset to.
    pub fn survey(&mut self, root: &Position<'_>) {
        let (Some(sight), mut seen) = (&self.sight, SeenTerms::default()) else { return };
        dispatch!(self.level, _ => self.linear(root, &mut seen));
        let effects = &mut self.effects;
        dispatch!(self.level, simd => {
            sight.each_effect(simd, root, &seen, #[inline(always)] |Placed { color, piece, square }, effect| {
                effects[color as usize][piece as usize][square as usize] = sign(color) * sign(root.turn()) * effect;
            });
        });
    }

    /// A quick guess at what a quiet move adds to the evaluation.
    #[inline(always)]
    pub fn placement_gain(&self, color: Color, mv: Move) -> i32 {
        let (squares, effects) =
            (&self.placement[color as usize][mv.piece() as usize], &self.effects[color as usize][mv.piece() as usize]);
        let (from, to) = (mv.from() as usize, mv.to() as usize);
        if mv.is_castling() { 0 } else { (squares[to] - squares[from]).middlegame() + effects[to] - effects[from] }
    }

    /// Likewise for any square changes of a move of `color`.
    pub fn promise(&self, color: Color, changes: &Changes) -> i32 {
        sign(color) * self.changed(Frame::default(), changes).placement.middlegame()
    }

    /// Follows the move whose `changes` led to `position`.
    #[inline(always)]
    pub fn push(&mut self, position: &Position<'_>, changes: &Changes) {
        self.frames[self.top + 1] = self.changed(self.frames[self.top], changes);
        self.top += 1;
        if let Some(sight) = &mut self.sight {
            dispatch!(self.level, _ => sight.push(position, changes));
        }
    }

    /// Follows a move being taken back.
    #[inline]
    pub fn pop(&mut self) {
        self.top -= 1;
        self.sight.iter_mut().for_each(Sight::pop);
    }

    /// The score for the side to move in `position`, which must be the one that it has followed to.
    #[inline(always)]
    pub fn evaluate(&self, position: &Position<'_>) -> i32 {
        dispatch!(self.level, simd => self.score(simd, position))
    }

    /// Calls `count` with every term of the position that it was reset to: its colour, its place and its amount for
    /// White. Gives the phase.
    pub fn each_term(&self, position: &Position<'_>, count: &mut dyn FnMut(Color, Term, f32)) -> i32 {
        let mut count_whole = |color, term, amount| count(color, term, (sign(color) * amount) as f32);
        sight::each_piece(position, |Placed { color, piece, square }| {
            let terms = self.outlooks[color as usize].terms(piece, square);
            terms.into_iter().for_each(|(term, amount)| count_whole(color, term, amount));
        });
        positional::each_term(position, &self.roster, &self.outlooks, count_whole);
        self.phase()
    }

    /// The linear terms' score for the side to move in that position, and what the network sees of it.
    pub fn parts(&self, position: &Position<'_>) -> (i32, Inputs) {
        let mut seen = SeenTerms::default();
        let linear = dispatch!(self.level, _ => self.linear(position, &mut seen));
        (linear, self.sight.as_ref().map(|sight| sight.inputs(position, &seen)).unwrap_or_default())
    }

    #[inline(always)]
    fn score<S: Simd>(&self, simd: S, position: &Position<'_>) -> i32 {
        let mut seen = SeenTerms::default();
        let linear = self.linear(position, &mut seen);
        let correction = match (hunter(position), &self.sight) {
            (Some(hunter), _) => score::relative(sign(hunter) * hunting_bonus(position, hunter), position.turn()),
            (None, Some(sight)) => sight.output(simd, position, &seen),
            (None, None) => 0,
        };
        (linear + correction).clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }

    /// For the side to move.
    #[inline(always)]
    fn linear(&self, position: &Position<'_>, seen: &mut SeenTerms) -> i32 {
        let mut sums = [Tapered::default(); Color::NUM];
        positional::each_term(
            position,
            &self.roster,
            &self.outlooks,
            #[inline(always)]
            |color, term, amount| {
                sums[color as usize] += self.weights[color as usize].0[term] * amount;
                if self.sight.is_some() {
                    seen.count(color, term, amount);
                }
            },
        );
        let for_white = (self.frames[self.top].placement + sums[0] - sums[1]).at_phase(self.phase());
        score::relative(for_white, position.turn())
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
