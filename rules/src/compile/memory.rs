//! What a position remembers for sentences.

use super::kinds::Spelling;
use super::layout::bitboards::Placement;
use super::layout::{BitBoard, Color, Square};
use super::lower::slot;
use super::program::Label;
use crate::spec::sentence::Part;
use crate::spec::sentence::syntax::Set;
use crate::spec::{MAX_COUNTERS, MAX_MARKS, RuleSet};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Memory {
    /// By [`slot`].
    pub marks: [BitBoard; Color::NUM * MAX_MARKS],
    /// The holes, and the squares of all marks that block.
    pub walls: BitBoard,
    /// Empty unless a clause has the word.
    pub unmoved: BitBoard,
    pub counters: [u8; Color::NUM * MAX_COUNTERS],
    /// The move of the turn that is due, from 1.
    pub step: u8,
    /// Above step 1, the place among the side's extra moves of the one that it is making.
    pub extra_move: u8,
    /// The effect that has ended the game, by its place among those of the side that moved last.
    pub ended: Option<u8>,
}

impl Memory {
    pub const BLANK: Self = Self {
        marks: [BitBoard::EMPTY; _],
        walls: BitBoard::EMPTY,
        unmoved: BitBoard::EMPTY,
        counters: [0; _],
        step: 1,
        extra_move: 0,
        ended: None,
    };
}

/// Which parts of a [`Memory`] some rules use.
#[derive(Clone, Debug)]
pub(crate) struct MemoryUse {
    /// The slots of the marks that block, and of those that travel.
    pub blocking: Vec<usize>,
    pub travelling: Vec<usize>,
    holes: BitBoard,
    /// If a clause has the word `unmoved`, the pieces of the start.
    pub start: Option<Box<Placement>>,
}

impl MemoryUse {
    pub fn new(set: &RuleSet, labels: &[std::sync::Arc<Label>], holes: BitBoard) -> Self {
        let slots = |has: fn(&crate::spec::Mark) -> bool| {
            let marks = set.marks.iter().enumerate().filter(|(_, mark)| has(mark));
            marks.flat_map(|(index, mark)| mark.owners().iter().map(move |&color| slot(index, color))).collect()
        };
        let mut parts = labels.iter().flat_map(|label| Part::Clause(&label.written).walk());
        let has_unmoved = parts.any(|part| matches!(part, Part::Set(Set::Pieces { unmoved: true, .. })));
        Self {
            blocking: slots(|mark| mark.blocks),
            travelling: slots(|mark| mark.travels),
            holes,
            start: has_unmoved
                .then(|| Box::new(Spelling::new(set).placement(&set.start_diagram()).unwrap_or([None; _]))),
        }
    }

    /// Brings the walls up to date.
    #[inline]
    pub fn rebuild_walls(&self, memory: &mut Memory) {
        memory.walls = self.blocking.iter().fold(self.holes, |all, &slot| all | memory.marks[slot]);
    }

    /// The squares of `placement` that hold the same piece as at the start.
    pub fn as_at_start(&self, placement: &Placement) -> BitBoard {
        let is_same = |&square: &Square| {
            self.start.as_ref().is_some_and(|start| start[square as usize] == placement[square as usize])
        };
        Square::ALL.into_iter().filter(is_same).collect()
    }
}
