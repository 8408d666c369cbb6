//! What boards show: positions with signs and arrows, moves in words, lines to step through, and cards.
//!
//! All of it is plain data. The page hands it to its board component, and the Markdown sets it as text.

mod card;
mod games;
mod illustrations;
mod line;
mod narration;
mod step;
mod view;

pub(crate) use card::{Captioned, Card, Link};
pub(crate) use games::{ExampleGame, ExampleGames};
pub(crate) use illustrations::illustrations;
pub(crate) use line::Line;
use rulesmith_rules::Color;
pub(crate) use view::View;

pub(crate) fn color_name(color: Color) -> &'static str {
    ["White", "Black"][color as usize]
}
