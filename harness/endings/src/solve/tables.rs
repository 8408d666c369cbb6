//! The classes that are solved.

use std::sync::Arc;

use rulesmith_rules::general::{Size, Square};
use rustc_hash::FxHashMap;

use crate::class::{Class, MAX_MEN, Placement, Squares};
use crate::facts::Facts;
use crate::index::Index;
use crate::layouts::Reading;
use crate::symmetry::{self, Symmetry};
use crate::value::Value;

#[derive(Default)]
pub struct Tables {
    by_class: FxHashMap<Class, Table>,
    bytes: u64,
}

/// The values of one class.
pub struct Table {
    pub index: Arc<Index>,
    values: Arc<Values>,
    /// If the values are those of the class with the colours swapped, the place that each man there has here.
    swapped: Option<(Size, [usize; MAX_MEN])>,
}

enum Values {
    Short(Vec<u8>),
    Long(Vec<u16>),
}

impl Table {
    pub fn new(index: Arc<Index>, values: impl Iterator<Item = Value> + Clone) -> Self {
        let values = if values.clone().all(|value| value.0 <= u8::MAX.into()) {
            Values::Short(values.map(|value| value.0 as u8).collect())
        } else {
            Values::Long(values.map(|value| value.0).collect())
        };
        Self { index, values: Arc::new(values), swapped: None }
    }

    /// For squares in the domains of its class.
    pub fn value(&self, squares: &Squares) -> Value {
        if self.swapped.is_none() {
            return self.stored(self.index.cell(squares));
        }
        let mut images = [Square::A1; MAX_MEN];
        self.each_image(|own, other, image| images[other] = image(squares[own]));
        self.stored(self.index.cell(&images)).with_colours_swapped()
    }

    /// The squares and the value of one cell of the index.
    pub fn entry(&self, cell: usize) -> (Squares, Value) {
        let (stored, value) = (self.index.squares(cell), self.stored(cell));
        let mut squares = stored;
        self.each_image(|own, other, image| squares[own] = image(stored[other]));
        (squares, if self.swapped.is_some() { value.with_colours_swapped() } else { value })
    }

    /// If the colours are swapped, calls `visit` with each man's place here and in the index, and with the map between
    /// their squares.
    fn each_image(&self, mut visit: impl FnMut(usize, usize, &dyn Fn(Square) -> Square)) {
        let Some((size, places)) = self.swapped else { return };
        for (other, &own) in places.iter().enumerate().take(self.index.domains.len()) {
            visit(own, other, &|square| Symmetry::COLOUR_SWAP.image(size, square));
        }
    }

    fn stored(&self, cell: usize) -> Value {
        match &*self.values {
            Values::Short(values) => Value(values[cell].into()),
            Values::Long(values) => Value(values[cell]),
        }
    }

    fn bytes(&self) -> u64 {
        (if let Values::Short(_) = *self.values { 1 } else { 2 }) * self.index.cells() as u64
    }
}

impl Tables {
    pub fn get(&self, class: &Class) -> Option<&Table> {
        self.by_class.get(class)
    }

    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    pub fn clear(&mut self) {
        *self = Self::default();
    }

    /// Each table also serves the class with the colours swapped, if the rules allow that.
    pub fn extend(&mut self, facts: &Facts<'_>, solved: Vec<(Class, Table)>) {
        for (class, table) in solved {
            if symmetry::colours_are_alike(facts, &class) {
                let (twin, places) = class.with_colours_swapped();
                let (index, values, size) = (table.index.clone(), table.values.clone(), facts.set().board.size());
                self.by_class.entry(twin).or_insert(Table { index, values, swapped: Some((size, places)) });
            }
            self.bytes += table.bytes();
            self.by_class.insert(class, table);
        }
    }

    /// `None` if its class is not solved.
    pub fn value_of(&self, reading: &Reading) -> Option<Value> {
        let Placement { class, squares } = match reading {
            Reading::Over(value) => return Some(*value),
            Reading::Placed(placement) => placement,
        };
        // A shift stays in a class without bounds, even when every man is back on a usual square.
        let unbounded = || self.get(&Class { is_unbounded: true, ..class.clone() });
        self.get(class).or_else(unbounded).map(|table| table.value(squares))
    }
}
