//! Taking the shared stages of a course, each with its exam.

use rulesmith_engine::Player;
use rulesmith_reports::{Learning, Stage};
use rulesmith_rules::{Position, Rules};

use crate::exam::{self, Exam};
use crate::{Course, FIRST_STAGE, settling};

/// A shorter stage gets no exam, which would cost about as much as the stage.
const FEWEST_EXAMINED: u64 = FIRST_STAGE;

impl Course {
    /// If it has one of its own. Rules that a side only imagines may refuse it, and are learned from theirs.
    pub fn start<'r>(&self, rules: &'r Rules) -> Option<Position<'r>> {
        Position::from_fen(rules, self.fen.as_deref()?).ok()
    }

    /// Those of the stages after the ones that are `done`, and of their exams.
    pub fn most_games_left(&self, done: &[Stage]) -> u64 {
        let with_exam = |games| games + if games >= FEWEST_EXAMINED { exam::MOST_GAMES } else { 0 };
        let left = self.stages().skip(done.len()).map(|(_, lesson)| with_exam(lesson.games));
        self.next_stage(done).map_or(0, |_| left.sum())
    }

    /// The record of the [next stage](Self::next_stage) and its player, given the `beginner` and the `player` of the
    /// stages that are `done`. `None` if there is no such stage, or once `carry_on`, which is asked for each game, says no.
    pub fn take_stage(
        &self,
        rules: &Rules,
        done: &[Stage],
        [beginner, player]: [&Player; 2],
        carry_on: impl Fn() -> bool + Sync,
    ) -> Option<(Stage, Player)> {
        let ((games, lesson), start, mut stage) = (self.next_stage(done)?, self.start(rules), Stage::default());
        let taught = lesson.teach_from(player, rules, start.as_ref(), &carry_on)?;
        (stage.games, stage.results) = (games, taught.results);
        if lesson.games >= FEWEST_EXAMINED {
            // Gains that are too small to show in one stage may add up to a first one.
            let older = if done.iter().any(settling::has_gained) { player } else { beginner };
            let exam = Exam { newer: &taught.player, older, rules, start: start.as_ref(), seed: lesson.seed };
            stage.exam = exam.hold(carry_on)?;
        }
        Some((stage, taught.player))
    }

    /// What a report says of the stages that are `done`, but for the command that learns longer.
    pub fn learning(&self, done: &[Stage]) -> Learning {
        let mut learning = Learning::default();
        (learning.games, learning.settled) = (self.games_taken(done), self.has_settled(done));
        learning.stages.extend(done.iter().filter(|stage| stage.exam != [0; 5]));
        learning
    }
}
