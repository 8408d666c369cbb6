//! The network's hidden layer for each position of a search's line, kept up to date by each move's square changes.

use super::layout::{BitBoard, Changes, Color, Placed, Position, Square, WIDE};
use super::sight::each_piece;
use crate::eval::network::{Network, Row};
use crate::eval::shape::{Encoding, Spot, View};

pub struct Accumulators {
    /// For the root and for each move from it.
    stack: Vec<Accumulator>,
    top: usize,
    /// By colour: plain and mirrored.
    lenses: [[Lens; 2]; Color::NUM],
    /// A colour whose king is here sees the board mirrored.
    right_half: BitBoard,
}

/// What the pieces add to the hidden layer, in each colour's view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Accumulator {
    pub sums: [Row; Color::NUM],
    are_mirrored: [bool; Color::NUM],
}

/// A view, with what finds its inputs on the board of chess without a table.
#[derive(Clone, Copy)]
pub struct Lens {
    pub view: View,
    /// By the colour of a piece: the first of its inputs.
    firsts: [u16; Color::NUM],
    /// What to exclusive-or with a square's index.
    flips: u16,
}

impl Lens {
    fn new(encoding: &Encoding, view: View) -> Self {
        let flips = encoding.cell(view, 0);
        let first = |color| (encoding.input(view, Spot { color, plane: 0, square: 0 }) - flips) as u16;
        Self { view, firsts: Color::ALL.map(first), flips: flips as u16 }
    }

    #[inline(always)]
    pub fn input(&self, encoding: &Encoding, placed @ Placed { color, piece, square }: Placed) -> usize {
        if WIDE {
            return encoding.input(self.view, spot(placed));
        }
        usize::from(self.firsts[color as usize])
            + ((piece as usize * Square::NUM + square as usize) ^ usize::from(self.flips))
    }

    #[inline(always)]
    fn row<'n>(&self, network: &'n Network, placed: Placed) -> &'n Row {
        &network.inputs[self.input(&network.encoding, placed)]
    }
}

impl Accumulators {
    /// They can follow `max_ply` moves from a root.
    pub fn new(encoding: &Encoding, max_ply: usize) -> Self {
        let blank = Accumulator { sums: [Row::ZERO; Color::NUM], are_mirrored: [false; Color::NUM] };
        Self {
            stack: vec![blank; max_ply + 1],
            top: 0,
            lenses: Color::ALL
                .map(|color| [false, true].map(|is_mirrored| Lens::new(encoding, encoding.view(color, is_mirrored)))),
            right_half: BitBoard::FULL.into_iter().filter(|square| encoding.mirrors(square.file() as u8)).collect(),
        }
    }

    #[inline(always)]
    pub fn top(&self) -> &Accumulator {
        &self.stack[self.top]
    }

    /// How `viewer` sees the position at the top.
    #[inline(always)]
    pub fn lens(&self, viewer: Color) -> Lens {
        self.lenses[viewer as usize][usize::from(self.top().are_mirrored[viewer as usize])]
    }

    #[inline(always)]
    pub fn reset(&mut self, network: &Network, position: &Position<'_>) {
        self.top = 0;
        self.stack[0].are_mirrored = self.are_mirrored(position);
        for viewer in Color::ALL {
            let lens = self.lens(viewer);
            refresh(network, &lens, &mut self.stack[0].sums[viewer as usize], position);
        }
    }

    /// Follows the move whose `changes` led to `position`.
    #[inline(always)]
    pub fn push(&mut self, network: &Network, position: &Position<'_>, changes: &Changes) {
        let are_mirrored = self.are_mirrored(position);
        let [previous, next, ..] = &mut self.stack[self.top..] else {
            unreachable!("the search stops at its last ply")
        };
        (self.top, next.are_mirrored) = (self.top + 1, are_mirrored);
        let lenses = [&self.lenses[0][usize::from(are_mirrored[0])], &self.lenses[1][usize::from(are_mirrored[1])]];
        let (sums, keeps_views) =
            (lenses.into_iter().zip(&previous.sums).zip(&mut next.sums), previous.are_mirrored == are_mirrored);
        // A plain move and a plain capture are each done in one pass, which saves a twentieth of a search.
        match (changes.removed(), changes.added()) {
            (&[mover], &[arrival]) if keeps_views => {
                for ((lens, before), after) in sums {
                    after.set_changed(before, [lens.row(network, mover)], lens.row(network, arrival));
                }
            }
            (&[mover, victim], &[arrival]) if keeps_views => {
                for ((lens, before), after) in sums {
                    after.set_changed(
                        before,
                        [lens.row(network, mover), lens.row(network, victim)],
                        lens.row(network, arrival),
                    );
                }
            }
            (removed, added) => {
                for (viewer, ((lens, before), after)) in sums.enumerate() {
                    if previous.are_mirrored[viewer] != are_mirrored[viewer] {
                        refresh(network, lens, after, position);
                        continue;
                    }
                    let mut sum = *before;
                    for &placed in removed {
                        sum.subtract(lens.row(network, placed));
                    }
                    for &placed in added {
                        sum.add(lens.row(network, placed));
                    }
                    *after = sum;
                }
            }
        }
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.top -= 1;
    }

    /// Of several kings, the one on the lowest square decides.
    #[inline(always)]
    fn are_mirrored(&self, position: &Position<'_>) -> [bool; Color::NUM] {
        let (white, black) = (position.kings(Color::White).0, position.kings(Color::Black).0);
        [white & white.wrapping_neg() & self.right_half.0 != 0, black & black.wrapping_neg() & self.right_half.0 != 0]
    }
}

#[inline(always)]
pub fn spot(Placed { color, piece, square }: Placed) -> Spot {
    Spot { color, plane: piece as usize, square: square as usize }
}

#[inline(always)]
fn refresh(network: &Network, lens: &Lens, sums: &mut Row, position: &Position<'_>) {
    let mut sum = network.bias;
    each_piece(
        position,
        #[inline(always)]
        |placed| sum.add(lens.row(network, placed)),
    );
    *sums = sum;
}
