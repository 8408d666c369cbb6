//! A network that a lesson has trained, and its lines in a player file.

use std::fmt::Write;
use std::sync::Arc;

use super::draft::{Draft, MAX_WEIGHT};
use super::network::Network;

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
        draft.0.as_flattened_mut().iter_mut().for_each(|weight| *weight = f32::from(rounded(*weight)) / ONE);
        Self { network: Arc::new(draft.quantised()), draft }
    }

    /// A line for each row: `prefix`, and its weights.
    pub fn write(&self, prefix: &str, out: &mut String) {
        for row in &self.draft.0 {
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
        let draft = Draft(lines.iter().map(row).collect::<Option<_>>()?);
        (draft.0.len() == Draft::ROWS).then(|| Self::new(draft))
    }
}

fn rounded(weight: f32) -> i16 {
    libm::roundf(weight.clamp(-MAX_WEIGHT, MAX_WEIGHT) * ONE) as i16
}
