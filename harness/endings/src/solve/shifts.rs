//! Most moves are noted as one bit, which can be found again from the position that they lead to.
//!
//! Those are the shifts to a class's usual successor, if the two are numbered alike. A bit stands for a man and one of
//! the squares that it was seen to reach. Going back, each square that the man could have come from is tried, and the
//! bit says whether the rules had that move.

use std::collections::BTreeSet;

use rulesmith_rules::general::Square;

use crate::class::Squares;
use crate::index::{Index, View};
use crate::layouts::Shift;

/// The bits of one position.
pub type Mask = u128;

#[derive(Default)]
pub struct Shifts {
    /// By man, origin and target. It is empty for a man that has no bits.
    bits: Vec<Vec<Option<u8>>>,
    count: usize,
    /// By the lead that a leader's shift arrives in: the lead that it left, with the symmetry that followed, and its bit.
    of_leaders: Vec<Vec<(View, u8)>>,
    /// For each other man that has bits, its place and its arrivals on each square.
    of_others: Vec<(usize, Vec<Arrivals>)>,
}

/// For each shift to one square, what takes the cell back to the origin, and the bit.
type Arrivals = Vec<(isize, u8)>;

impl Shifts {
    /// `offsets` are each man's files and ranks.
    pub fn new(index: &Index, offsets: &[BTreeSet<(i8, i8)>]) -> Self {
        let mut shifts = Self { of_leaders: vec![Vec::new(); index.leads().len()], ..Self::default() };
        for (slot, (&domain, offsets)) in index.domains.iter().zip(offsets).enumerate() {
            let targets = |from: Square| {
                let all = offsets.iter().filter_map(move |&(files, ranks)| from.try_offset(files, ranks));
                all.filter(move |&to| domain.has(to))
            };
            let most = domain.into_iter().map(|from| targets(from).count()).max().unwrap_or(0);
            if most == 0 || shifts.count + most > Mask::BITS as usize {
                shifts.bits.push(Vec::new());
                continue;
            }
            let first_bit = shifts.count;
            let with_bits = |from| targets(from).zip(first_bit..).map(|(to, bit)| (to, bit as u8));
            let mut bits = vec![None; Square::NUM * Square::NUM];
            for from in domain {
                with_bits(from).for_each(|(to, bit)| bits[from as usize * Square::NUM + to as usize] = Some(bit));
            }
            shifts.bits.push(bits);
            shifts.count += most;

            if slot < index.leaders {
                for (lead, mut squares) in (0..).zip(index.leads()) {
                    for (to, bit) in with_bits(squares[slot]) {
                        squares[slot] = to;
                        if let Some(arrival) = index.view(&squares) {
                            shifts.of_leaders[usize::from(arrival.lead)].push((View { lead, ..arrival }, bit));
                        }
                    }
                }
            } else {
                let mut arrivals = vec![Vec::new(); Square::NUM];
                for from in domain {
                    with_bits(from)
                        .for_each(|(to, bit)| arrivals[to as usize].push((index.difference(slot, to, from), bit)));
                }
                shifts.of_others.push((slot, arrivals));
            }
        }
        shifts
    }

    /// For each position. It is never 0.
    pub fn bytes(&self) -> usize {
        self.count.div_ceil(8).max(1)
    }

    pub fn bit(&self, squares: &Squares, Shift { slot, to }: Shift) -> Option<u8> {
        *self.bits.get(slot)?.get(squares[slot] as usize * Square::NUM + to as usize)?
    }

    /// Calls `visit` with each cell from which a shift could lead to `cell`, which has `squares`, and with its bit.
    #[inline]
    pub fn each_origin(&self, index: &Index, cell: usize, squares: &Squares, mut visit: impl FnMut(usize, u8)) {
        for &(view, bit) in &self.of_leaders[index.lead_of(cell)] {
            visit(index.cell_before(view, squares), bit);
        }
        for (slot, arrivals) in &self.of_others {
            for &(difference, bit) in &arrivals[squares[*slot] as usize] {
                visit(cell.wrapping_add_signed(difference), bit);
            }
        }
    }
}
