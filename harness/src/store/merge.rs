//! Copying other studies' rows into this one.

use anyhow::{Context, Result};
use rayon::prelude::*;
use rulesmith_rules::GameRecord;
use rusqlite::types::Value;
use rusqlite::{Connection, params_from_iter};

use super::Store;
use crate::exit::refuse;

/// Each table, the columns of its key, and whether two rows with one key must be the same. Samples and what was solved may
/// differ in their names, and faults in their cause.
const TABLES: [(&str, &[&str], bool); 7] = [
    ("samples", &["id"], false),
    ("players", &["lesson"], true),
    ("stages", &["lesson"], true),
    ("games", &["sample", "number"], true),
    ("blanks", &["sample", "number"], true),
    ("faults", &["sample", "number"], false),
    ("solved", &["key"], false),
];

impl Store {
    /// Checks the database and replays every game, so that a merge never spreads damage.
    pub fn check_games(&self) -> Result<()> {
        self.check()?;
        for (sample, _) in self.samples()? {
            let (id, rules) = (sample.definition.id(), sample.definition.compile_rules()?);
            let fault = |game: &GameRecord| super::replay(game, &id, &rules).err();
            self.each_batch(&id, 0..sample.games, |games| {
                games.par_iter().find_map_first(fault).map_or(Ok(()), |cause| Err(self.damaged(cause)))
            })?;
        }
        Ok(())
    }

    /// Takes in all of `sources`, or nothing if two of them disagree. Gives the games that are new.
    pub fn merge(&mut self, sources: impl Iterator<Item = Result<Self>>) -> Result<u64> {
        let (transaction, mut games) = (self.connection.transaction()?, 0);
        for source in sources {
            let source = source?;
            // One view of a study that a run may be adding to.
            let _snapshot = source.connection.unchecked_transaction()?;
            for table in TABLES {
                let new = copy(&source.connection, &transaction, table);
                let new = new.with_context(|| format!("cannot merge {}", source.folder.display()))?;
                games += if table.0 == "games" { new } else { 0 };
            }
        }
        transaction.execute("DELETE FROM faults WHERE (sample, number) IN (SELECT sample, number FROM games)", [])?;
        transaction.commit().context("cannot save the merged games")?;
        Ok(games)
    }
}

/// Gives the rows that are new.
fn copy(source: &Connection, target: &Connection, (table, key, must_agree): (&str, &[&str], bool)) -> Result<u64> {
    let mut all = source.prepare(&format!("SELECT * FROM {table}"))?;
    let columns = all.column_count();
    let values =
        |row: &rusqlite::Row<'_>| (0..columns).map(|column| row.get(column)).collect::<Result<Vec<Value>, _>>();
    let mut insert =
        target.prepare(&format!("INSERT OR IGNORE INTO {table} VALUES ({})", vec!["?"; columns].join(", ")))?;
    let mut find = target.prepare(&format!("SELECT * FROM {table} WHERE {} = ?", key.join(" = ? AND ")))?;
    let mut new = 0;
    for row in all.query_map([], values)? {
        let row = row?;
        if insert.execute(params_from_iter(&row))? == 1 {
            new += 1;
        } else if must_agree && find.query_one(params_from_iter(&row[..key.len()]), values)? != row {
            let what = match &row[..] {
                [Value::Text(sample), Value::Integer(number), ..] => format!("game {number} of sample {sample}"),
                _ => "learned player".into(),
            };
            refuse!("its {what} conflicts with the one that another study has; nothing was merged");
        }
    }
    Ok(new)
}
