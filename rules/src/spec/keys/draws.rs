//! `[draws]`: repetition and the quiet-move rule.

use super::{Matchup, Mechanic};
use crate::board::Size;
use crate::spec::{Explanation, Fault, Key, key};

/// The table `[draws]`, which holds for both colours.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Draws {
    /// A position that has arisen this many times is a draw. At least 2, or `None` for no such draw.
    pub repetitions: Option<u32>,
    /// The game is drawn when the halfmove clock reaches this. At least 1, or `None` for no such draw.
    pub quiet_plies: Option<u32>,
}

impl Default for Draws {
    fn default() -> Self {
        Self { repetitions: Some(3), quiet_plies: Some(100) }
    }
}

impl Mechanic for Draws {
    fn table(&self) -> &'static str {
        "draws"
    }

    fn keys(&mut self) -> Vec<Key<'_>> {
        vec![key("repetitions", &mut self.repetitions), key("quiet_plies", &mut self.quiet_plies)]
    }

    fn settle(&mut self, _: Size) -> Result<(), Fault> {
        Fault::unless(
            self.repetitions.is_none_or(|times| times >= 2),
            "repetitions",
            r#"must be at least 2, or "off""#,
        )?;
        Fault::unless(self.quiet_plies != Some(0), "quiet_plies", r#"must be at least 1, or "off""#)
    }

    fn explain(&self, _: Matchup<'_>, out: &mut Explanation) {
        if self.repetitions != Self::default().repetitions {
            out.rules.push(match self.repetitions {
                Some(times) => format!("The game is drawn when a position has arisen {times} times."),
                None => "Repeating a position does not end the game.".into(),
            });
        }
        if self.quiet_plies != Self::default().quiet_plies {
            out.rules.push(match self.quiet_plies {
                Some(plies) => format!("The game is drawn after {plies} plies without a capture or a pawn's move."),
                None => "No number of moves without a capture or a pawn's move ends the game.".into(),
            });
        }
    }
}
