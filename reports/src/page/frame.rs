//! Where things are in the picture of a board. A square has side 1, and the top left corner of the board is at zero.

use rulesmith_rules::Color;
use rulesmith_rules::general::{BitBoard, Diagram, Figure, File, Size, Square};

use crate::movement::MoveDiagram;

/// A square's column and row, from the top left as White sees the board.
pub(super) type Place = (usize, usize);
pub(super) type Point = (f32, f32);

/// The room for the coordinates, to the left and below.
const MARGIN: f32 = 0.4;
/// The room for a hand, with the gap that parts it from the board.
const HAND_HEIGHT: f32 = 1.1;

/// What stays the same during a game: the squares, their coordinates, and the trays for the hands.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    pub size: Size,
    pub holes: BitBoard,
    pub has_hands: bool,
}

/// The place of one kind in one side's hand.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slot {
    pub figure: Figure,
    pub corner: Point,
    /// Less than 1 where a hand has more kinds than the board has files.
    pub scale: f32,
}

impl Frame {
    pub fn of(diagram: &Diagram) -> Self {
        Self { size: diagram.size, holes: diagram.holes, has_hands: diagram.hands.is_some() }
    }

    pub fn of_moves(diagram: &MoveDiagram) -> Self {
        Self { size: diagram.size, holes: diagram.holes, has_hands: false }
    }

    /// That of its shape in the page. Equal frames share one.
    pub fn id(&self) -> String {
        let Size { files, ranks } = self.size;
        format!("board-{files}-{ranks}-{:x}{}", self.holes.0, if self.has_hands { "-hands" } else { "" })
    }

    /// All of it, as the attribute of an SVG.
    pub fn view_box(&self) -> String {
        let hand = if self.has_hands { HAND_HEIGHT } else { 0.0 };
        let (width, height) = (f32::from(self.size.files) + MARGIN, f32::from(self.size.ranks) + MARGIN + 2.0 * hand);
        format!("-{MARGIN} {:.1} {width:.1} {height:.1}", 0.0 - hand)
    }

    /// The squares, in the order of a FEN.
    pub fn squares(&self) -> Vec<Square> {
        let mut squares = Vec::from_iter(self.size.squares());
        squares.sort_by_key(|&square| self.index(square));
        squares
    }

    /// A square's place in the order of a FEN.
    pub fn index(&self, square: Square) -> usize {
        let (column, row) = self.place(square);
        row * usize::from(self.size.files) + column
    }

    /// The square must be on the board.
    pub fn place(&self, square: Square) -> Place {
        (square.file() as usize, usize::from(self.size.ranks) - 1 - square.rank() as usize)
    }

    pub fn centre(&self, square: Square) -> Point {
        let (column, row) = self.place(square);
        (column as f32 + 0.5, row as f32 + 0.5)
    }

    pub fn files(&self) -> &'static [File] {
        &File::ALL[..self.size.files.into()]
    }

    pub fn hole_places(&self) -> Vec<Place> {
        self.holes.iter().map(|hole| self.place(hole)).collect()
    }

    /// The top of each hand's tray, if there are hands. Black's is above the board.
    pub fn trays(&self) -> Vec<f32> {
        Color::ALL.into_iter().filter(|_| self.has_hands).map(|color| self.tray(color)).collect()
    }

    fn tray(&self, color: Color) -> f32 {
        if color == Color::White { f32::from(self.size.ranks) + MARGIN + HAND_HEIGHT - 1.0 } else { -HAND_HEIGHT }
    }

    /// A slot for each kind that a side holds in any of these positions, so that no piece moves about in its tray.
    pub fn slots<'a>(&self, positions: impl IntoIterator<Item = &'a Diagram>) -> Vec<Slot> {
        let mut held = Vec::new();
        for figure in positions.into_iter().flat_map(|diagram| diagram.hands.iter().flatten()) {
            held.extend((!held.contains(figure)).then_some(*figure));
        }
        held.sort_by_key(|figure| figure.letter);
        let slots_of = |color| {
            let own = Vec::from_iter(held.iter().copied().filter(|figure| figure.color == color));
            let scale = (f32::from(self.size.files) / own.len() as f32).min(1.0);
            let top = self.tray(color) + (1.0 - scale) / 2.0;
            let slot = move |(index, figure)| Slot { figure, corner: (index as f32 * scale, top), scale };
            own.into_iter().enumerate().map(slot)
        };
        Color::ALL.into_iter().flat_map(slots_of).collect()
    }
}

impl Slot {
    /// From a square of side 1 to the slot, as the attribute of an SVG.
    pub fn transform(&self) -> String {
        format!("translate({:.2} {:.2}) scale({:.2})", self.corner.0, self.corner.1, self.scale)
    }

    pub fn centre(&self) -> Point {
        (self.corner.0 + self.scale / 2.0, self.corner.1 + self.scale / 2.0)
    }

    /// How many pieces are in it in a position.
    pub fn count(&self, position: &Diagram) -> usize {
        position.hands.iter().flatten().filter(|&&figure| figure == self.figure).count()
    }
}
