//! The puzzles and endings that a study's reports have worked out.

use anyhow::{Context, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Store;

impl Store {
    /// What is kept under `key`.
    pub fn solved<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>> {
        let json = self.text("SELECT json FROM solved WHERE key = ?", key)?;
        let value = json.map(|json| serde_json::from_str(&json)).transpose();
        value.map_err(|error| self.damaged(format!("its puzzles or endings cannot be read: {error}")))
    }

    /// Keeps nothing in a study that was opened to be read.
    pub fn save_solved(&self, key: &str, value: &impl Serialize) -> Result<()> {
        if self.lock.is_some() {
            let row = [key, &serde_json::to_string(value)?];
            let saved = self.connection.execute("INSERT OR IGNORE INTO solved VALUES (?, ?)", row);
            saved.context("cannot save the report's puzzles and endings")?;
        }
        Ok(())
    }
}
