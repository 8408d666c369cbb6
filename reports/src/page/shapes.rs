//! The shapes that a page defines once, and that its boards refer to.

use std::collections::BTreeMap;

use super::frame::Frame;
use super::pieces::{NewLetters, Picture};
use crate::movement::{MoveDiagram, Sign};

/// The frames and the pieces that a page needs, by id.
#[derive(Clone, Default)]
pub(super) struct Shapes {
    pub frames: BTreeMap<String, Frame>,
    pub pictures: BTreeMap<String, Picture>,
}

impl Shapes {
    /// Notes that the page needs it, and gives its id.
    pub fn frame(&mut self, frame: Frame) -> String {
        self.frames.insert(frame.id(), frame);
        frame.id()
    }

    /// Likewise for a piece.
    pub fn picture(&mut self, picture: Picture) -> String {
        self.pictures.insert(picture.id(), picture);
        picture.id()
    }
}

/// The piece whose moves a diagram shows.
pub(super) fn mover(diagram: &MoveDiagram) -> Picture {
    NewLetters(&[(diagram.figure.letter, diagram.name)]).picture(diagram.figure)
}

/// The id of a sign's shape in `shapes.svg`.
pub(super) fn sign_id(sign: &Sign) -> &'static str {
    match sign {
        Sign::MoveOrCapture => "move-or-capture",
        Sign::Move => "only-move",
        Sign::Capture => "only-capture",
        Sign::OtherPiece => "other-piece",
        Sign::Barred => "barred",
        Sign::OutsideZone => "outside-zone",
        Sign::Hole => "hole",
    }
}
