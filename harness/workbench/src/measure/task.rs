//! A piece of a run's work. Its result is text that follows from the task alone, so it can be worked out anywhere and kept.

use rulesmith_engine::{Player, Seat, play_game};
use rulesmith_reports::Stage;
use rulesmith_rules::{GameRecord, GameResult, Outcome, Reason};
use rulesmith_samples::{Course, Definition};
use serde::{Deserialize, Serialize};
use serde_json::{from_str, to_string};

use crate::request::Refusal;

/// Work that any worker can do.
#[derive(Deserialize, Serialize)]
pub struct Task {
    /// What its result is kept under.
    pub(super) key: String,
    /// The keys of the results that its player is made of, each taught from the one before it.
    pub(super) needs: Vec<String>,
    pub(super) work: Work,
}

#[derive(Deserialize, Serialize)]
pub(super) enum Work {
    /// The stage after those that are `done`.
    Stage {
        course: Course,
        done: Vec<Stage>,
    },
    /// The last lesson of one `player`, after so many `shared` games.
    Lesson {
        course: Course,
        shared: u64,
        player: usize,
    },
    Games {
        definition: Box<Definition>,
        player: u32,
        numbers: Vec<u64>,
    },
}

/// The result of a stage or a lesson.
#[derive(Deserialize, Serialize)]
pub(super) struct Taught {
    pub stage: Option<Stage>,
    /// How its player differs from the beginner, or after a lesson from the shared player.
    player: String,
}

/// One of the results of [`Work::Games`].
#[derive(Deserialize, Serialize)]
pub(super) struct Played {
    number: u64,
    fen: String,
    moves: String,
    scores: Vec<i16>,
    result: String,
    reason: String,
    player: u32,
}

impl Task {
    /// Its result, given those that it `needs`.
    pub fn work(&self, needs: &[String]) -> Result<String, Refusal> {
        let (beginner, mut pupil) = (Player::default(), Player::default());
        for result in needs {
            pupil = pupil.after_lesson(&from_str::<Taught>(result)?.player)?;
        }
        let no_lesson = || Refusal::new("the course has no such lesson");
        Ok(match &self.work {
            Work::Stage { course, done } => {
                let rules = course.compile_rules().map_err(Refusal::of)?;
                let (stage, player) =
                    course.take_stage(&rules, done, [&beginner, &pupil], || true).ok_or_else(no_lesson)?;
                to_string(&Taught { stage: Some(stage), player: player.to_text_after(&beginner) })?
            }
            Work::Lesson { course, shared, player } => {
                let rules = course.compile_rules().map_err(Refusal::of)?;
                let (_, lesson) = course.last_lessons(*shared).into_iter().nth(*player).ok_or_else(no_lesson)?;
                let taught =
                    lesson.teach_from(&pupil, &rules, course.start(&rules).as_ref(), || true).ok_or_else(no_lesson)?;
                to_string(&Taught { stage: None, player: taught.player.to_text_after(&pupil) })?
            }
            Work::Games { definition, player, numbers } => {
                let rules = definition.compile_rules().map_err(Refusal::of)?;
                let play = |&number: &u64| {
                    let (start, opening) = definition.beginning(&rules, None, &mut definition.stream(number));
                    let mut seats = definition.seats.each_ref().map(|seat| Seat::new(&pupil, &rules, seat.nodes));
                    let Ok(game) = play_game(start, &mut seats, opening);
                    let (result, reason) = (game.outcome.result.to_string(), game.reason_name().into());
                    let GameRecord { fen, moves, scores, .. } = game;
                    Played { number, fen, moves: moves.join(" "), scores, result, reason, player: *player }
                };
                to_string(&Vec::from_iter(numbers.iter().map(play)))?
            }
        })
    }
}

impl Played {
    pub fn record(self) -> Result<GameRecord, Refusal> {
        let result = GameResult::parse(&self.result).ok_or_else(|| Refusal::new("a kept game has no result"))?;
        let (moves, reason) = (self.moves.split_whitespace().map(Into::into).collect(), Reason::parse(&self.reason));
        let mut game =
            GameRecord::from_text(self.fen, moves, Outcome { result, reason: reason.unwrap_or(Reason::Sentence) });
        game.sentence = (game.outcome.reason == Reason::Sentence).then_some(self.reason);
        (game.number, game.scores, game.player) = (self.number, self.scores, self.player);
        Ok(game)
    }
}
