//! The learned players of a study, and the records of their stages.

use anyhow::{Context, Result};
use rulesmith_engine::Player;
use rulesmith_reports::Stage;

use super::Store;
use crate::plan::Course;

impl Store {
    /// The player under `key`, which was taught from `pupil`.
    pub fn player(&self, key: &str, pupil: &Player) -> Result<Option<Player>> {
        let file = self.text("SELECT file FROM players WHERE lesson = ?", key)?;
        let player = file.map(|file| Player::from_text_after(&file, pupil)).transpose();
        player.map_err(|error| self.damaged(format!("a player: {error}")))
    }

    /// The records of the stages that `course` needs, as far as they have been taken.
    pub fn stages(&self, course: &Course) -> Result<Vec<Stage>> {
        let mut stages = Vec::new();
        while let Some((games, _)) = course.next_stage(&stages)
            && let Some(json) = self.text("SELECT json FROM stages WHERE lesson = ?", &course.stage_key(games))?
        {
            let is_sound = |stage: &Stage| {
                stage.games == games && stage.results.iter().chain(&stage.exam).all(|&count| count <= games)
            };
            let stage = serde_json::from_str(&json).ok().filter(is_sound);
            stages.push(stage.ok_or_else(|| self.damaged("the record of a stage of learning cannot be read"))?);
        }
        Ok(stages)
    }

    /// Keeps a player's file, with the record of its stage if that is shared.
    pub fn save_player(&mut self, key: &str, file: &str, stage: Option<Stage>) -> Result<()> {
        let mut save = || -> Result<()> {
            let transaction = self.connection.transaction()?;
            // Two courses may come to the same lesson, which gives the same player.
            transaction.execute("INSERT OR IGNORE INTO players VALUES (?, ?)", [key, file])?;
            if let Some(stage) = stage {
                transaction
                    .execute("INSERT OR IGNORE INTO stages VALUES (?, ?)", [key, &serde_json::to_string(&stage)?])?;
            }
            Ok(transaction.commit()?)
        };
        save().context("cannot save a learned player")
    }
}
