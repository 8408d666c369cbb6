//! Noting each move of a position: as a value if it leaves the component, and else as a bit or an edge.

use rustc_hash::FxHashMap;

use super::component::{Cell, Known};
use super::cost::MAX_CLASSES;
use super::plan::Planned;
use super::shifts::{Mask, Shifts};
use super::tables::{Table, Tables};
use crate::class::{Class, Squares};
use crate::facts::Facts;
use crate::index::Index;
use crate::layouts::{self, Shift, Status, Step};
use crate::refusal::Refusal;
use crate::value::Value;

/// The members of a component, each with the number of its first cell and its index.
pub type Open<'a> = FxHashMap<&'a Class, (usize, &'a Index)>;

/// Visits the positions of one member.
pub struct Visitor<'a> {
    facts: &'a Facts<'a>,
    tables: &'a Tables,
    open: &'a Open<'a>,
    planned: &'a Planned,
    first: usize,
    shifts: &'a Shifts,
    usual: Target<'a>,
}

/// A class that a move leads to.
#[derive(Clone, Copy)]
enum Target<'a> {
    Solved(&'a Table),
    Open(usize, &'a Index),
    Missing,
}

#[derive(Default)]
pub struct Findings {
    pub edges: Vec<(u32, u32)>,
    pub missing: Vec<Class>,
    /// It is the same throughout a class.
    pub endless: Option<Value>,
}

/// The moves of one position.
struct Notes<'a> {
    number: u32,
    best: Value,
    mask: Mask,
    findings: &'a mut Findings,
}

impl<'a> Visitor<'a> {
    pub fn new(
        facts: &'a Facts<'a>,
        tables: &'a Tables,
        open: &'a Open<'a>,
        planned: &'a Planned,
        shifts: &'a Shifts,
    ) -> Self {
        let (first, _) = open[&planned.class];
        let visitor = Self { facts, tables, open, planned, first, shifts, usual: Target::Missing };
        Self { usual: visitor.target(&planned.survey().usual), ..visitor }
    }

    fn target(&self, class: &Class) -> Target<'a> {
        let open = || self.open.get(class).map(|&(first, index)| Target::Open(first, index));
        open().or_else(|| self.tables.get(class).map(Target::Solved)).unwrap_or(Target::Missing)
    }

    /// Fills in the cells from the number `start` on, and their masks.
    pub fn visit(&self, start: usize, cells: &mut [Cell], masks: &mut [u8]) -> Result<Findings, Refusal> {
        let mut walker = layouts::walker(self.facts, &self.planned.class, self.planned.survey().usual_change);
        let (mut findings, mut steps) = (Findings::default(), Vec::new());
        for (number, (cell, mask)) in (start..).zip(cells.iter_mut().zip(masks.chunks_mut(self.shifts.bytes()))) {
            let squares = self.planned.index.squares(number);
            match walker.visit(&squares, &mut steps)? {
                Status::Illegal => cell.set(Known::ILLEGAL),
                Status::Over(value) => cell.set(Known::new(value, 0)),
                Status::Open(_) if steps.len() > Known::MAX_OPEN_MOVES => {
                    return Err(Refusal::TooLarge(format!("one of its positions has {} moves", steps.len())));
                }
                Status::Open(endless) => {
                    let (number, earlier_edges) = ((self.first + number) as u32, findings.edges.len());
                    let mut notes = Notes { number, best: Value::NONE, mask: 0, findings: &mut findings };
                    steps.iter().for_each(|step| self.note(&squares, step, &mut notes));
                    let edges = notes.findings.edges.len() - earlier_edges;
                    cell.set(Known::new(notes.best, notes.mask.count_ones() as usize + edges));
                    mask.copy_from_slice(&notes.mask.to_le_bytes()[..mask.len()]);
                    findings.endless = Some(endless);
                }
            }
        }
        Ok(findings)
    }

    fn note(&self, squares: &Squares, step: &Step, notes: &mut Notes<'_>) {
        let usual = &self.planned.survey().usual;
        match step {
            Step::Usual(shift) => self.note_usual(squares, *shift, notes),
            Step::Other { placement, shift: Some(shift), .. } if placement.class.state == usual.state => {
                self.note_usual(squares, *shift, notes);
            }
            Step::Other { placement, .. } => {
                self.note_target(self.target(&placement.class), &placement.class, &placement.squares, notes);
            }
            Step::End(value) => self.note_value(*value, notes),
        }
    }

    fn note_usual(&self, squares: &Squares, shift: Shift, notes: &mut Notes<'_>) {
        if let Some(bit) = self.shifts.bit(squares, shift) {
            notes.mask |= 1 << bit;
            return;
        }
        let (usual, mut squares) = (&self.planned.survey().usual, *squares);
        squares[shift.slot] = shift.to;
        if usual.holds(self.facts, &squares) {
            self.note_target(self.usual, usual, &squares, notes);
        } else {
            let unbounded = Class { is_unbounded: true, ..usual.clone() };
            self.note_target(self.target(&unbounded), &unbounded, &squares, notes);
        }
    }

    fn note_target(&self, target: Target<'_>, class: &Class, squares: &Squares, notes: &mut Notes<'_>) {
        let Findings { edges, missing, .. } = notes.findings;
        match target {
            Target::Solved(table) => self.note_value(table.value(squares), notes),
            Target::Open(first, index) => edges.push(((first + index.cell(squares)) as u32, notes.number)),
            Target::Missing if missing.len() > MAX_CLASSES || missing.contains(class) => {}
            Target::Missing => missing.push(class.clone()),
        }
    }

    fn note_value(&self, value: Value, notes: &mut Notes<'_>) {
        assert_ne!(value, Value::NONE, "a legal move leads to a position that the rules accept");
        notes.best = notes.best.or_better(value.one_move_earlier(), self.planned.class.state.turn);
    }
}
