//! Tables of figures.

use crate::stats::Estimate;
use crate::unit::Unit;

/// The first column names the rows.
pub(crate) struct Table {
    pub caption: String,
    pub head: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

#[derive(Clone, Default)]
pub(crate) struct Cell {
    pub text: String,
    /// May be empty.
    pub interval: String,
}

impl Table {
    /// A table without the columns that no row has a figure for.
    pub fn new(caption: &str, head: &[&str], rows: impl IntoIterator<Item = Vec<Cell>>) -> Self {
        let mut rows: Vec<Vec<Cell>> = rows.into_iter().collect();
        let mut head: Vec<String> = head.iter().map(|&title| title.into()).collect();
        for column in (1..head.len()).rev() {
            if rows.iter().all(|row| row[column].text.is_empty()) {
                head.remove(column);
                rows.iter_mut().for_each(|row| drop(row.remove(column)));
            }
        }
        rows.retain(|row| row.len() > 1);
        Self { caption: caption.into(), head, rows }
    }
}

impl Cell {
    pub fn estimate(unit: Unit, estimate: impl Into<Option<Estimate>>) -> Self {
        let cell = |estimate| Self { text: unit.value(estimate), interval: unit.interval(estimate) };
        estimate.into().map(cell).unwrap_or_default()
    }

    /// Marks a significant figure.
    pub fn starred(mut self, significant: bool) -> Self {
        self.text.extend(significant.then_some('*'));
        self
    }

    /// The text and the interval on one line.
    pub fn line(&self) -> String {
        if self.interval.is_empty() { self.text.clone() } else { format!("{} ({})", self.text, self.interval) }
    }
}

impl<T: Into<String>> From<T> for Cell {
    fn from(text: T) -> Self {
        Self { text: text.into(), interval: String::new() }
    }
}
