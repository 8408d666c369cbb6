//! A win that is proved, which no count of games can add to.

use rulesmith_rules::Color;
use serde::Serialize;

use crate::study::Sample;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct ForcedWin {
    /// `white` or `black`.
    pub winner: &'static str,
    /// The win against the longest defence, in SAN.
    pub line: Vec<String>,
    /// The winner's turns in that line.
    #[serde(skip)]
    pub moves: u64,
}

impl ForcedWin {
    /// `None` also if the sample's line does not end in a win under its rules.
    pub(super) fn of(sample: &Sample) -> Option<Self> {
        let game = sample.forced_win.as_ref()?.replay(&sample.rules).ok()?;
        let winner = game.outcome()?.result.winner()?;
        Some(Self {
            moves: game.plies().filter(|(position, _)| position.turn() == winner && position.step() == 1).count()
                as u64,
            winner: if winner == Color::White { "white" } else { "black" },
            line: game.plies().map(|(position, mv)| position.san(mv)).collect(),
        })
    }
}
