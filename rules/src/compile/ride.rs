//! A move in one direction that pieces can get in the way of, other than a whole slide of a rook or a bishop.

use std::sync::Arc;

use super::layout::bitboards::Shape;
use super::layout::{BitBoard, BySquare, Square, by_square};
use crate::board::betza::Passage;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Ride {
    passage: Passage,
    /// Whether it leads from where a piece would land to where it would start.
    is_reversed: bool,
    /// Whether it leads to squares of higher indices.
    is_upward: bool,
    /// Where it may end.
    landings: BitBoard,
    paths: Arc<BySquare<Path>>,
}

/// From one square.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Path {
    /// Where each of its steps ends.
    line: BitBoard,
    /// The squares that bar a lame leap.
    legs: BitBoard,
}

impl Ride {
    /// `offset` is its step, as files to the east and ranks toward Black's side.
    pub fn new(offset: (i8, i8), range: u8, passage: Passage, shape: &Shape, landings: BitBoard) -> Self {
        let path = |start: Square| {
            let next =
                |square: &Square| square.try_offset(offset.0, offset.1).filter(|&next| shape.rectangle().has(next));
            let line: BitBoard = std::iter::successors(next(&start), next).take(range.into()).collect();
            let legs = legs(offset).filter_map(|(files, ranks)| start.try_offset(files, ranks));
            Path { line, legs: legs.filter(|_| passage == Passage::Lame).collect() }
        };
        let paths =
            Arc::new(by_square(|start| if shape.rectangle().has(start) { path(start) } else { Path::default() }));
        Self { passage, is_reversed: false, is_upward: (offset.1, offset.0) > (0, 0), landings, paths }
    }

    /// The ride that leads back.
    pub fn reversed(&self) -> Self {
        let mut paths = by_square(|_| Path::default());
        for (from, Path { line, legs }) in Square::ALL.into_iter().zip(self.paths.iter()) {
            for to in *line & self.landings {
                paths[to as usize].line |= from.bitboard();
                paths[to as usize].legs |= *legs;
            }
        }
        Self {
            is_reversed: true,
            is_upward: !self.is_upward,
            landings: BitBoard::FULL,
            paths: Arc::new(paths),
            ..self.clone()
        }
    }

    /// Whether it ends at the first piece on its line, and no other matters.
    pub fn is_plain(&self) -> bool {
        self.passage == Passage::Plain
    }

    /// Whether a piece on its way can give it a landing.
    pub fn hops(&self) -> bool {
        matches!(self.passage, Passage::Cannon | Passage::Grasshopper)
    }

    /// Its landings from `start`. The last may be one of the `blockers`.
    #[inline(always)]
    pub fn walk(&self, start: Square, blockers: BitBoard) -> BitBoard {
        let Path { line, legs } = self.paths[start as usize];
        let reach = match self.passage {
            Passage::Plain => self.up_to(blockers, line),
            Passage::Lame if legs.is_disjoint(blockers) => line,
            Passage::Lame => BitBoard::EMPTY,
            Passage::Cannon => self.up_to(blockers, line - self.up_to(blockers, line)),
            Passage::Grasshopper if self.is_reversed => {
                let hurdle = self.up_to(line, line);
                if hurdle.is_subset(blockers) { self.up_to(blockers, line - hurdle) } else { BitBoard::EMPTY }
            }
            Passage::Grasshopper => self.up_to(line, line - self.up_to(blockers, line)),
        };
        reach & self.landings
    }

    /// Its landings from `start` under any blockers, or more.
    #[inline(always)]
    pub fn sight(&self, start: Square) -> BitBoard {
        self.paths[start as usize].line & self.landings
    }

    /// The squares that can decide whether it gets from `start` to one of the `ends`.
    #[inline]
    pub fn way_to(&self, start: Square, ends: BitBoard) -> BitBoard {
        let Path { line, legs } = self.paths[start as usize];
        if line.is_disjoint(ends) { BitBoard::EMPTY } else { line | legs }
    }

    /// The squares of `line` up to and including the first of `stops`.
    #[inline(always)]
    fn up_to(&self, stops: BitBoard, line: BitBoard) -> BitBoard {
        let hits = (line & stops).0;
        line & BitBoard(if self.is_upward { hits ^ hits.wrapping_sub(1) } else { !((1 << (hits | 1).ilog2()) - 1) })
    }
}

/// The squares that a lame leap passes, as offsets: straight at first, and then diagonally.
fn legs((files, ranks): (i8, i8)) -> impl Iterator<Item = (i8, i8)> {
    let length = files.abs().max(ranks.abs());
    let covered = move |whole: i8, steps: i8| whole.signum() * (whole.abs() - (length - steps)).max(0);
    (1..length).map(move |steps| (covered(files, steps), covered(ranks, steps)))
}
