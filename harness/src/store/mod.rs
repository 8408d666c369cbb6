//! A study's database: its games, its learned players and its last plan.

mod games;
mod open;

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use rulesmith_engine::Player;
use rusqlite::{Connection, OptionalExtension, params};

pub use self::games::{EngineFault, Played};
use crate::exit::bad_input;
use crate::plan::Plan;

pub struct Store {
    connection: Connection,
    folder: PathBuf,
    /// Held while this process may write. The system lets go of it however the process ends.
    _lock: Option<File>,
}

impl Store {
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn plan(&self) -> Result<Plan> {
        let refused = |cause: &str| bad_input(format!("the study in {} {cause}", self.folder.display()));
        let json: Option<String> =
            self.connection.query_one("SELECT json FROM plan", [], |row| row.get(0)).optional()?;
        let json = json.ok_or_else(|| refused("has no plan yet"))?;
        serde_json::from_str(&json).map_err(|error| refused(&format!("has a plan that cannot be read: {error}")))
    }

    /// Makes `plan` the last plan, and records those of its samples that are new.
    pub fn save_plan(&mut self, plan: &Plan) -> Result<()> {
        let transaction = self.connection.transaction()?;
        transaction.execute("REPLACE INTO plan VALUES (1, ?)", [serde_json::to_string(plan)?])?;
        for sample in &plan.samples {
            let ([white, black], definition) = (&sample.names, &sample.definition);
            let (json, experiment) = (serde_json::to_string(definition)?, serde_json::to_value(sample.experiment)?);
            transaction.execute(
                "INSERT OR IGNORE INTO samples VALUES (?, ?, ?, ?, ?, ?, ?)",
                params![definition.id(), json, experiment.as_str(), white, black, plan.rules[white], plan.rules[black]],
            )?;
        }
        transaction.commit().context("cannot save the plan")
    }

    pub fn player(&self, lesson: &str) -> Result<Option<Player>> {
        let query = "SELECT file FROM players WHERE lesson = ?";
        let file: Option<String> = self.connection.query_one(query, [lesson], |row| row.get(0)).optional()?;
        file.map(|file| Player::from_text(&file)).transpose().context("a learned player in the study cannot be used")
    }

    pub fn save_player(&self, lesson: &str, player: &Player) -> Result<()> {
        let saved = self.connection.execute("INSERT INTO players VALUES (?, ?)", [lesson, &player.to_text()]);
        saved.map(drop).context("cannot save a learned player")
    }
}
