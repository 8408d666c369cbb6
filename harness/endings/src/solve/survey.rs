//! A look at a sample of a class, to plan its work. What it misses costs time or memory, and changes no value.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::class::{Class, Squares};
use crate::facts::Facts;
use crate::index::Index;
use crate::layouts::{self, Shift, Step};
use crate::refusal::Refusal;

const CELLS_FOR_EACH_SAMPLE: usize = 64;
const FEWEST_SAMPLES: usize = 512;
const MOST_SAMPLES: usize = 32_768;
/// Sampling ends after so many moves for each sample that was planned.
const MOVES_FOR_EACH_SAMPLE: usize = 24;

pub struct Survey {
    /// The class that most shifts lead to.
    pub usual: Class,
    /// The change of state by which those shifts are known, where that is enough.
    pub usual_change: Option<u64>,
    /// For each man, the files and ranks by which it was seen to shift there.
    pub offsets: Vec<BTreeSet<(i8, i8)>>,
    /// An estimate of those shifts in the whole class.
    pub usual_moves: u64,
    /// The classes that moves lead to, in the order in which they were seen, each with an estimate of its other moves.
    pub successors: Vec<(Class, u64)>,
}

/// The moves that were seen to lead to one class.
#[derive(Default)]
struct Outlet {
    /// How many outlets were seen before it.
    order: usize,
    shifts: u64,
    other_moves: u64,
    change_of_state: Option<u64>,
    offsets: Vec<BTreeSet<(i8, i8)>>,
}

impl Outlet {
    fn note_shift(&mut self, class: &Class, squares: &Squares, Shift { slot, to }: Shift) {
        let from = squares[slot];
        self.offsets.resize(class.men.len(), BTreeSet::new());
        self.offsets[slot].insert((to.file() as i8 - from.file() as i8, to.rank() as i8 - from.rank() as i8));
        self.shifts += 1;
    }
}

impl Survey {
    /// Sampling ends once it has seen `enough` successors.
    pub fn new(facts: &Facts<'_>, class: &Class, index: &Index, enough: usize) -> Result<Self, Refusal> {
        let cells = index.cells();
        let planned = (cells / CELLS_FOR_EACH_SAMPLE).clamp(FEWEST_SAMPLES, MOST_SAMPLES).min(cells);
        // Without memory, a shift that offers no en passant changes nothing but the turn.
        let plain = Outlet { change_of_state: (!facts.has_memory).then_some(0), ..Outlet::default() };
        let passed = class.with_state(class.state.passed());
        let mut outlets = FxHashMap::from_iter([(passed.clone(), plain)]);
        let (mut walker, mut steps, mut samples, mut moves) = (layouts::walker(facts, class, None), Vec::new(), 0, 0);
        while samples < planned && moves < planned * MOVES_FOR_EACH_SAMPLE && outlets.len() <= enough {
            let squares = index.squares(scattered(samples, cells));
            walker.visit(&squares, &mut steps)?;
            (samples, moves) = (samples + 1, moves + steps.len());
            for step in steps.drain(..) {
                let (target, shift, change_of_state) = match step {
                    Step::End(_) => continue,
                    Step::Usual(shift) => (passed.clone(), Some(shift), 0),
                    Step::Other { placement, shift, change_of_state } => (placement.class, shift, change_of_state),
                };
                let shift = shift.filter(|_| target.fixed.is_none() && target.is_unbounded <= class.is_unbounded);
                let target = if shift.is_some() { class.with_state(target.state) } else { target };
                let order = outlets.len();
                let outlet = outlets.entry(target).or_insert_with(|| Outlet { order, ..Outlet::default() });
                match shift {
                    Some(shift) => {
                        outlet.change_of_state = Some(change_of_state);
                        outlet.note_shift(class, &squares, shift);
                    }
                    None => outlet.other_moves += 1,
                }
            }
        }
        let mut survey = Self::from_outlets(outlets, |count| count * cells as u64 / samples.max(1) as u64);
        survey.usual_change.take_if(|_| !is_known_by_hash(facts, class));
        Ok(survey)
    }

    fn from_outlets(outlets: FxHashMap<Class, Outlet>, scaled: impl Fn(u64) -> u64) -> Self {
        let mut outlets = Vec::from_iter(outlets);
        outlets.sort_by_key(|(_, outlet)| outlet.order);
        let (usual, most) = outlets.iter().rev().max_by_key(|(_, outlet)| outlet.shifts).expect("there is the first");
        let seen = outlets.iter().filter(|(_, outlet)| outlet.shifts + outlet.other_moves > 0);
        let with_moves = |(class, outlet): &(Class, Outlet)| {
            (class.clone(), scaled(outlet.other_moves + if class == usual { 0 } else { outlet.shifts }))
        };
        Self {
            usual: usual.clone(),
            usual_change: most.change_of_state,
            offsets: most.offsets.clone(),
            usual_moves: scaled(most.shifts),
            successors: seen.map(with_moves).collect(),
        }
    }

    /// An estimate of the moves that lead to a class which `fits`, other than the usual shifts.
    pub fn other_moves(&self, fits: impl Fn(&Class) -> bool) -> u64 {
        self.successors.iter().filter(|(class, _)| fits(class)).map(|(_, moves)| moves).sum()
    }
}

/// What moves with a man changes the hash by that man's squares, so there the hash does not tell the class.
fn is_known_by_hash(facts: &Facts<'_>, class: &Class) -> bool {
    !class.men.iter().any(|man| man.is_promoted) && !facts.set().marks.iter().any(|mark| mark.travels)
}

/// Multiples of the golden ratio, which spread evenly however many are taken.
fn scattered(sample: usize, cells: usize) -> usize {
    let fraction = (sample as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((u128::from(fraction) * cells as u128) >> u64::BITS) as usize
}
