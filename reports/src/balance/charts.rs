//! The candidates, drawn beside the goal.

use super::{Answer, Bounds, Candidate, Figures, Share};
use crate::charts::{Chart, Interval, Intervals};
use crate::unit::{Unit, counted};

const MOST_CANDIDATES: usize = 12;

impl Answer {
    pub(super) fn charts(&self) -> [Chart; 2] {
        [
            self.chart("white-score", "White's score", self.goal.score, |figures| figures.white_score),
            self.chart("draw-rate", "Draw rate", self.goal.draws, |figures| figures.draw_rate),
        ]
    }

    fn chart(&self, name: &str, title: &str, goal: Bounds, figure: fn(&Figures) -> Share) -> Chart {
        let rows_of = |candidate: &Candidate| {
            let row = |(place, figures): (usize, &Figures)| Interval {
                label: match place {
                    0 => candidate.change.clone(),
                    _ => format!("… at {}", counted(figures.nodes, "node")),
                },
                estimate: figure(figures).estimate(),
                muted: candidate.confirmation.is_none(),
            };
            Vec::from_iter(candidate.strengths().enumerate().map(row))
        };
        let rows = self.shown(MOST_CANDIDATES).flat_map(rows_of).collect();
        let (reference, line) = match (goal.low > 0.0, goal.high < 1.0) {
            (false, false) => (None, String::new()),
            (true, true) => (Some(goal.centre()), format!(" The line is the middle of the goal, {goal}.")),
            (is_floor, _) => {
                (Some(if is_floor { goal.low } else { goal.high }), format!(" The line is the goal, {goal}."))
            }
        };
        let (shown, all) = (self.shown(MOST_CANDIDATES).count(), self.candidates.len());
        let note = format!(
            "{shown} of the {all} candidates, best first, with 95% intervals. Blue is confirmed on fresh games, and grey is from the \
             search.{line}"
        );
        Chart::new(
            name,
            &format!("{title}: changes to {}", self.name),
            &note,
            &Intervals { rows, unit: Unit::PERCENT, reference },
        )
    }
}
