//! `[board]`: its size and its holes.

use super::{Matchup, Mechanic};
use crate::board::Size;
use crate::board::grid::{BitBoard, Square};
use crate::spec::{Explanation, Fault, Key, as_set, key};
use crate::spelling::list;

/// The table `[board]`, which holds for both colours.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Board {
    /// From 1 to 12.
    pub files: u32,
    /// From 2 to 10.
    pub ranks: u32,
    /// The squares that are missing. No move ends on one or slides through it.
    pub holes: Vec<Square>,
}

impl Default for Board {
    fn default() -> Self {
        Self { files: 8, ranks: 8, holes: Vec::new() }
    }
}

impl Board {
    /// Its files and ranks, or the nearest that a board can have.
    pub fn size(&self) -> Size {
        let Size { files, ranks } = Size::LARGEST;
        Size { files: self.files.clamp(1, files.into()) as u8, ranks: self.ranks.clamp(2, ranks.into()) as u8 }
    }

    /// Its squares, without the holes.
    pub fn squares(&self) -> BitBoard {
        self.size().squares() - self.holes.iter().copied().collect()
    }
}

impl Mechanic for Board {
    fn table(&self) -> &'static str {
        "board"
    }

    fn keys(&mut self) -> Vec<Key<'_>> {
        vec![key("files", &mut self.files), key("ranks", &mut self.ranks), key("holes", &mut self.holes)]
    }

    fn settle(&mut self, size: Size) -> Result<(), Fault> {
        Fault::unless(self.files == size.files.into(), "files", "must be 1 to 12")?;
        Fault::unless(self.ranks == size.ranks.into(), "ranks", "must be 2 to 10")?;
        as_set("holes", &mut self.holes)
    }

    fn explain(&self, _: Matchup<'_>, out: &mut Explanation) {
        if self.size() != Size::CHESS {
            out.rules.push(format!("The board has {} files and {} ranks.", self.files, self.ranks));
        }
        if !self.holes.is_empty() {
            out.rules
                .push(format!("The board lacks {}: no move ends there or slides through.", list(&self.holes, "and")));
        }
    }
}
