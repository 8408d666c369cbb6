//! What defines a sample of games, and what its players learn. Nothing here opens a file or reads a clock, so the
//! command and the static site play the same games. This crate serves those two, and may change in any release.

mod baseline;
mod course;
mod definition;
mod exam;
mod quick_win;
mod settling;
mod stages;

pub use baseline::usual_baseline;
pub use course::{Course, FIRST_STAGE, PLAYERS};
pub use definition::{Definition, Leg, OutsideEngine, Seat, Twist, identity};
pub use quick_win::is_quick_win;
