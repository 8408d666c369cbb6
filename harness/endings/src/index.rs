//! Numbering the placements of a class, with one number for those that a symmetry relates.
//!
//! The first two men are the *leaders*. Of the pairs of squares that the symmetries relate, one is their *lead*, and each
//! lead has a block of cells for all the squares of the other men. So a symmetry that keeps a lead saves nothing, and nor
//! do two men that are alike. In return each move joins exactly two cells, and can be followed in both directions.

use arrayvec::ArrayVec;
use rulesmith_rules::general::{BitBoard, Size, Square};

use crate::class::{MAX_MEN, Squares};
use crate::symmetry::Symmetry;

const LEADERS: usize = 2;

type BySquare<T> = [T; Square::NUM];

pub struct Index {
    pub domains: ArrayVec<BitBoard, MAX_MEN>,
    /// How many of the men are leaders.
    pub leaders: usize,
    /// For each lead, its squares and how many pairs it stands for.
    leads: Vec<([Square; LEADERS], u8)>,
    /// By the squares of both leaders.
    views: Vec<Option<View>>,
    /// For each symmetry, the image of each square and the square of each image.
    maps: Vec<[BySquare<Square>; 2]>,
    /// For each other man, its squares and what each adds to the number of a cell.
    digits: Vec<(Vec<Square>, BySquare<usize>)>,
    block: usize,
}

/// A lead, and the symmetry that takes some pair of squares to it.
#[derive(Clone, Copy, Debug)]
pub struct View {
    pub lead: u16,
    pub symmetry: u8,
}

impl Index {
    /// Each symmetry must keep each domain.
    pub fn new(size: Size, domains: ArrayVec<BitBoard, MAX_MEN>, symmetries: &[Symmetry]) -> Self {
        let maps = symmetries.iter().map(|symmetry| {
            let mut map = [[Square::A1; Square::NUM]; 2];
            for square in size.squares() {
                let image = symmetry.image(size, square);
                (map[0][square as usize], map[1][image as usize]) = (image, square);
            }
            map
        });
        let (leaders, mut digits, mut block) = (domains.len().min(LEADERS), Vec::new(), 1);
        for domain in &domains[leaders..] {
            let mut offsets = [0; Square::NUM];
            domain.into_iter().enumerate().for_each(|(place, square)| offsets[square as usize] = place * block);
            digits.push((domain.into_iter().collect(), offsets));
            block *= domain.len() as usize;
        }
        let views = vec![None; Square::NUM * Square::NUM];
        let mut index = Self { domains, leaders, leads: Vec::new(), views, maps: maps.collect(), digits, block };
        index.find_leads();
        index
    }

    fn find_leads(&mut self) {
        let [firsts, seconds] = [0, 1].map(|slot| self.domains.get(slot).copied().unwrap_or(Square::A1.bitboard()));
        for pair in firsts.into_iter().flat_map(|first| seconds.into_iter().map(move |second| [first, second])) {
            if self.leaders == LEADERS && pair[0] == pair[1] || self.view(&pair).is_some() {
                continue;
            }
            let (lead, mut pairs) = (self.leads.len() as u16, 0);
            for (symmetry, [_, origins]) in (0..).zip(&self.maps) {
                let mut other = pair;
                other[..self.leaders].iter_mut().for_each(|square| *square = origins[*square as usize]);
                let view = &mut self.views[other[0] as usize * Square::NUM + other[1] as usize];
                if view.is_none() {
                    (*view, pairs) = (Some(View { lead, symmetry }), pairs + 1);
                }
            }
            self.leads.push((pair, pairs));
        }
    }

    pub fn cells(&self) -> usize {
        self.leads.len() * self.block
    }

    /// The squares of the leaders in each lead.
    pub fn leads(&self) -> impl ExactSizeIterator<Item = [Square; LEADERS]> {
        self.leads.iter().map(|&(squares, _)| squares)
    }

    pub fn lead_of(&self, cell: usize) -> usize {
        cell / self.block
    }

    /// How many placements a cell stands for.
    pub fn weight(&self, cell: usize) -> u64 {
        self.leads[self.lead_of(cell)].1.into()
    }

    /// `None` if the leaders cannot stand there.
    pub fn view(&self, squares: &[Square]) -> Option<View> {
        self.views[squares[0] as usize * Square::NUM + squares[1] as usize]
    }

    /// For men that are in their domains, each on a square of its own.
    pub fn cell(&self, squares: &Squares) -> usize {
        let view = self.view(squares).expect("the leaders are in their domains");
        self.in_block(view.lead, &self.maps[usize::from(view.symmetry)][0], squares)
    }

    /// The cell in the lead of `view` whose other men its symmetry takes to `squares`.
    pub fn cell_before(&self, view: View, squares: &Squares) -> usize {
        self.in_block(view.lead, &self.maps[usize::from(view.symmetry)][1], squares)
    }

    fn in_block(&self, lead: u16, map: &BySquare<Square>, squares: &Squares) -> usize {
        let others = self.digits.iter().zip(&squares[self.leaders..]);
        let offset: usize = others.map(|((_, offsets), &square)| offsets[map[square as usize] as usize]).sum();
        usize::from(lead) * self.block + offset
    }

    /// What the number of a cell gains when a man that is no leader moves.
    pub fn difference(&self, slot: usize, from: Square, to: Square) -> isize {
        let (_, offsets) = &self.digits[slot - self.leaders];
        offsets[to as usize] as isize - offsets[from as usize] as isize
    }

    /// Two men may share a square, and the cell is then no position.
    pub fn squares(&self, cell: usize) -> Squares {
        let (mut squares, mut rest) = ([Square::A1; MAX_MEN], (cell % self.block) as u32);
        squares[..LEADERS].copy_from_slice(&self.leads[self.lead_of(cell)].0);
        for ((domain, _), square) in self.digits.iter().zip(&mut squares[self.leaders..]) {
            *square = domain[(rest % domain.len() as u32) as usize];
            rest /= domain.len() as u32;
        }
        squares
    }
}
