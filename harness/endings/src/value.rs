//! What a position is worth with best play, in 16 bits.

use rulesmith_rules::{Color, GameResult};

use crate::answers::Forecast;

/// A winner and a distance, or a draw. Above [`DRAW`](Self::DRAW), the lowest bit is the winner's colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Value(pub u16);

const ENDLESS_WIN: u16 = 2;
const FINISHED_WIN: u16 = 4;

impl Value {
    /// That of a placement which is no legal position, or of a position before any of its moves is known.
    pub const NONE: Self = Self(0);
    pub const DRAW: Self = Self(1);
    /// The longest distance to which a move can still be added.
    pub const MAX_PLIES: u16 = 32_000;

    pub fn win_in(winner: Color, plies: u16) -> Self {
        Self(FINISHED_WIN + 2 * plies + winner as u16)
    }

    pub fn endless_win(winner: Color) -> Self {
        Self(ENDLESS_WIN + winner as u16)
    }

    /// Of a game that has just ended.
    pub fn finished(result: GameResult) -> Self {
        result.winner().map_or(Self::DRAW, |winner| Self::win_in(winner, 0))
    }

    /// Of play that goes on for ever, where a repetition has this result.
    pub fn endless(result: GameResult) -> Self {
        result.winner().map_or(Self::DRAW, Self::endless_win)
    }

    pub fn winner(self) -> Option<Color> {
        (self.0 >= ENDLESS_WIN).then(|| Color::index(usize::from(self.0 & 1)))
    }

    pub fn plies(self) -> Option<u16> {
        self.0.checked_sub(FINISHED_WIN).map(|twice| twice / 2)
    }

    /// The value of a move that leads to a position of this value.
    pub fn one_move_earlier(self) -> Self {
        if self.0 >= FINISHED_WIN { Self(self.0 + 2) } else { self }
    }

    pub fn with_colours_swapped(self) -> Self {
        if self.0 >= ENDLESS_WIN { Self(self.0 ^ 1) } else { self }
    }

    /// Higher is better for `mover`: a quick win, a slow one, an endless one, a draw, and the losses in reverse.
    pub fn merit(self, mover: Color) -> i32 {
        let urgency = self.plies().map_or(1, |plies| i32::from(u16::MAX - plies));
        match self.winner() {
            Some(winner) if winner == mover => urgency,
            Some(_) => -urgency,
            None if self == Self::DRAW => 0,
            None => i32::MIN,
        }
    }

    /// The one that `mover` would rather have.
    pub fn or_better(self, other: Self, mover: Color) -> Self {
        if other.merit(mover) > self.merit(mover) { other } else { self }
    }

    pub fn forecast(self) -> Forecast {
        Forecast { winner: self.winner(), plies: self.plies().map(u32::from) }
    }
}
