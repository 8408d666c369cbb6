//! A network that a lesson has trained, and its lines in a player file.

use std::fmt::Write;
use std::sync::Arc;

use super::draft::{Draft, MAX_WEIGHT};
use super::network::Network;
use super::shape::Shape;

/// What follows the prefix in the line that gives a shape.
const SHAPE: &str = " for ";
/// The integer that stands for 1 in a player file. It is finer than the network's own, so that the small changes of one
/// stage of a lesson are not rounded away before the next.
const ONE: f32 = 4096.0;

pub struct Refined {
    /// Rounded as in the file.
    pub draft: Draft,
    pub network: Arc<Network>,
}

impl Refined {
    pub fn new(mut draft: Draft) -> Self {
        draft.rows.as_flattened_mut().iter_mut().for_each(|weight| *weight = f32::from(rounded(*weight)) / ONE);
        Self { network: Arc::new(draft.quantised()), draft }
    }

    /// A line for its shape, unless that is the one of chess, and a line for each row. All start with `prefix`.
    pub fn write(&self, prefix: &str, out: &mut String) {
        if !self.network.is_for_chess() {
            _ = writeln!(out, "{prefix}{SHAPE}{}", self.draft.shape.to_text());
        }
        for row in &self.draft.rows {
            out.push_str(prefix);
            row.iter().for_each(|&weight| _ = write!(out, " {}", rounded(weight)));
            out.push('\n');
        }
    }

    /// Reads all such lines.
    pub fn read(prefix: &str, lines: &[&str]) -> Option<Self> {
        let weight = |word: &str| Some(f32::from(word.parse::<i16>().ok()?) / ONE).filter(|w| w.abs() <= MAX_WEIGHT);
        let row = |line: &&str| {
            line.strip_prefix(prefix)?.split_whitespace().map(weight).collect::<Option<Vec<_>>>()?.try_into().ok()
        };
        let (shape, lines) = match lines.first()?.strip_prefix(prefix)?.strip_prefix(SHAPE) {
            Some(shape) => (Shape::from_text(shape)?, &lines[1..]),
            None => (Shape::CHESS, lines),
        };
        let draft = Draft { shape, rows: lines.iter().map(row).collect::<Option<_>>()? };
        (draft.rows.len() == Draft::zero(shape).rows.len()).then(|| Self::new(draft))
    }
}

fn rounded(weight: f32) -> i16 {
    libm::roundf(weight.clamp(-MAX_WEIGHT, MAX_WEIGHT) * ONE) as i16
}
