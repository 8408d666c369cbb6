//! Classes that are solved together, with all that is noted of their positions meanwhile.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use rulesmith_rules::Color;

use super::plan::{Plan, Planned};
use super::shifts::Shifts;
use super::tables::Table;
use crate::class::Class;
use crate::value::Value;

pub struct Component<'p> {
    pub plan: &'p Plan<'p>,
    pub members: Vec<Member<'p>>,
    /// The moves within the component that have no bit, as the numbers of their target and their origin.
    pub edges: Vec<(u32, u32)>,
    /// The value of play that stays in the component for ever.
    pub endless: Value,
}

pub struct Member<'p> {
    /// Its place in the plan.
    pub place: usize,
    pub planned: &'p Planned,
    /// The number of its first cell among those of the component.
    pub first: usize,
    /// The member that its shifts with bits lead to.
    pub usual: Option<usize>,
    pub shifts: Shifts,
    pub cells: Vec<Cell>,
    /// [`Shifts::bytes`] for each cell.
    pub masks: Vec<u8>,
}

/// What is known of a position: the value of its best move so far, how many moves have no value yet, and whether the best
/// is final.
#[derive(Default)]
pub struct Cell(AtomicU32);

/// A [`Cell`] at one moment.
#[derive(Clone, Copy)]
pub struct Known(u32);

const SETTLED: u32 = 1 << 31;
const ONE_OPEN_MOVE: u32 = 1 << 16;

impl<'p> Component<'p> {
    /// The cells and the masks are left to the forward pass.
    pub fn new(plan: &'p Plan<'p>, places: &[usize]) -> Self {
        let (mut members, mut first) = (Vec::new(), 0);
        for &place in places {
            let planned = &plan.classes[place];
            let is_usual =
                |other: &Planned| other.class == planned.survey().usual && Arc::ptr_eq(&other.index, &planned.index);
            let usual = places.iter().position(|&other| is_usual(&plan.classes[other]));
            let shifts = usual.map(|_| Shifts::new(&planned.index, &planned.survey().offsets)).unwrap_or_default();
            members.push(Member { place, planned, first, usual, shifts, cells: Vec::new(), masks: Vec::new() });
            first += planned.index.cells();
        }
        Self { plan, members, edges: Vec::new(), endless: Value::DRAW }
    }

    /// For after the backward pass, which leaves open only those positions in which play can go on for ever.
    pub fn into_tables(mut self) -> Vec<(Class, Table)> {
        self.edges = Vec::new();
        self.members.iter_mut().for_each(|member| member.masks = Vec::new());
        let table = |member: Member<'_>| {
            let value = |cell: &Cell| match cell.get() {
                known if known.is_settled() || known.open_moves() == 0 => known.best(),
                known => known.best().or_better(self.endless, member.mover()),
            };
            (member.planned.class.clone(), Table::new(member.planned.index.clone(), member.cells.iter().map(value)))
        };
        self.members.into_iter().map(table).collect()
    }
}

impl Member<'_> {
    pub fn mover(&self) -> Color {
        self.planned.class.state.turn
    }
}

impl Known {
    pub const ILLEGAL: Self = Self(SETTLED);
    pub const MAX_OPEN_MOVES: usize = (SETTLED / ONE_OPEN_MOVE - 1) as usize;

    pub fn new(best: Value, open_moves: usize) -> Self {
        Self(u32::from(best.0) + open_moves as u32 * ONE_OPEN_MOVE)
    }

    pub fn best(self) -> Value {
        Value(self.0 as u16)
    }

    pub fn open_moves(self) -> usize {
        ((self.0 & !SETTLED) / ONE_OPEN_MOVE) as usize
    }

    pub fn is_settled(self) -> bool {
        self.0 & SETTLED != 0
    }

    /// Whether it is open, and its best is `value` or that with the colours swapped.
    pub fn is_at(self, value: Value) -> bool {
        self.0 & (SETTLED | (ONE_OPEN_MOVE - 2)) == u32::from(value.0 & !1)
    }
}

// No thread reads through one cell what another has written elsewhere, so the order of memory may be relaxed.
impl Cell {
    pub fn get(&self) -> Known {
        Known(self.0.load(Ordering::Relaxed))
    }

    pub fn set(&mut self, known: Known) {
        *self.0.get_mut() = known.0;
    }

    pub fn settle(&self) {
        self.0.fetch_or(SETTLED, Ordering::Relaxed);
    }

    /// Gives one of the open moves its value, unless the cell is settled.
    pub fn close_move(&self, value: Value, mover: Color) {
        let closed = |known: Known| Known::new(known.best().or_better(value, mover), known.open_moves() - 1).0;
        let update = |word| (!Known(word).is_settled()).then(|| closed(Known(word)));
        _ = self.0.fetch_update(Ordering::Relaxed, Ordering::Relaxed, update);
    }
}
