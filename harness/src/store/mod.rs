//! A study's database: its games, its learned players and its last plan.

mod games;
mod locks;
mod merge;
mod open;
mod players;
mod replay;
mod solved;

use std::fmt::Display;
use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use rusqlite::{Connection, ErrorCode, OptionalExtension, Row, params};

pub use self::games::{EngineFault, Played, Yield};
pub use self::locks::is_busy;
pub use self::open::{check_for_report, claim_for_report, is_study};
pub use self::replay::replay;
use crate::exit::bad_input;
use crate::plan::{Plan, Planned};

pub struct Store {
    connection: Connection,
    folder: PathBuf,
    /// Held while this process may write. The system lets go of it however the process ends.
    lock: Option<File>,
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

    /// Every sample that a plan has used, oldest first, with its two rule files. Each wants the games up to its last.
    pub fn samples(&self) -> Result<Vec<(Planned, [String; 2])>> {
        let mut statement = self.connection.prepare(
            "SELECT definition, experiment, white, black, white_rules, black_rules,
                (SELECT coalesce(max(number) + 1, 0) FROM games WHERE sample = id)
             FROM samples ORDER BY rowid",
        )?;
        let read = |row: &Row<'_>| -> Result<_> {
            let sample = Planned {
                definition: serde_json::from_str(row.get_ref(0)?.as_str()?)?,
                experiment: serde_json::from_value(row.get::<_, String>(1)?.into())?,
                names: [row.get(2)?, row.get(3)?],
                games: row.get::<_, i64>(6)? as u64,
                variation: None,
                circumstances: None,
            };
            Ok((sample, [row.get(4)?, row.get(5)?]))
        };
        statement.query_and_then([], read)?.collect::<Result<_>>().map_err(|error| self.unreadable(error))
    }

    /// The one value that `query` gives for `key`, if any.
    fn text(&self, query: &str, key: &str) -> Result<Option<String>> {
        self.connection
            .query_one(query, [key], |row| row.get(0))
            .optional()
            .map_err(|error| self.unreadable(error.into()))
    }

    /// The error for content that no run would have written.
    pub fn damaged(&self, cause: impl Display) -> anyhow::Error {
        bad_input(format!("the study in {} is damaged: {cause:#}", self.folder.display()))
    }

    /// The error for rows that could not be read. If SQLite itself failed, it says whether damage was the cause.
    fn unreadable(&self, error: anyhow::Error) -> anyhow::Error {
        match error.downcast_ref().and_then(rusqlite::Error::sqlite_error_code) {
            None | Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => self.damaged(error),
            Some(_) => error.context(format!("cannot read the study in {}", self.folder.display())),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_busy_database_is_not_called_damaged() {
        let folder = tempfile::tempdir().unwrap();
        drop(Store::open_to_write(folder.path()).unwrap());
        let store = Store::open_to_read(folder.path()).unwrap();
        store.connection.busy_timeout(Duration::ZERO).unwrap();
        let outsider = Connection::open(folder.path().join("games.sqlite")).unwrap();
        outsider.execute_batch("BEGIN EXCLUSIVE").unwrap();

        let attempts = [store.samples().map(drop), store.each_batch("any", 0..1, |_| Ok(())), store.check_games()];
        for error in attempts.map(Result::unwrap_err) {
            assert!(is_busy(&error) && !format!("{error:#}").contains("damaged"), "{error:#}");
        }
    }
}
