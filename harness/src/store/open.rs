//! Opening a study, and refusing what is not one before anything is written.

use std::fs::{self, File, TryLockError};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use rusqlite::{Connection, ErrorCode, OpenFlags};

use super::Store;
use crate::exit::{bad_input, refuse};

const DATABASE: &str = "games.sqlite";
const LOCK: &str = ".lock";
/// What a report writes, and so what a folder may not hold before it becomes a study.
const REPORT_FILES: [&str; 4] = ["summary.json", "report.html", "report.md", "charts"];

/// SQLite's `application_id` and `user_version`.
const APPLICATION: i32 = i32::from_be_bytes(*b"rlsm");
const FORMAT: i32 = 1;
/// Readers and the writer take turns in short transactions, so a wait this long means that something is stuck.
const PATIENCE: Duration = Duration::from_secs(60);

impl Store {
    /// Opens the study in `folder` for playing, and starts one if there is none.
    pub fn open_to_write(folder: &Path) -> Result<Self> {
        let shown = folder.display();
        if !folder.join(DATABASE).exists()
            && let Some(name) = REPORT_FILES.iter().find(|name| folder.join(name).exists())
        {
            refuse!("{shown} is no study but holds `{name}`, which a report would replace; choose another --out");
        }
        let lock =
            fs::create_dir_all(folder).and_then(|()| File::options().create(true).append(true).open(folder.join(LOCK)));
        let lock = lock.map_err(|error| bad_input(format!("cannot use {shown} for the study: {error}")))?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => {
                refuse!("another run is using {shown}; wait for it, or choose another --out")
            }
            // A file system without locks still has SQLite's own checks.
            Ok(()) | Err(TryLockError::Error(_)) => {}
        }

        let (mut connection, is_new) = connect(folder, OpenFlags::SQLITE_OPEN_CREATE)?;
        if is_new {
            let transaction = connection.transaction()?;
            transaction.execute_batch(include_str!("schema.sql"))?;
            transaction.pragma_update(None, "application_id", APPLICATION)?;
            transaction.pragma_update(None, "user_version", FORMAT)?;
            transaction.commit().with_context(|| format!("cannot start a study in {shown}"))?;
        }
        Ok(Self { connection, folder: folder.into(), _lock: Some(lock) })
    }

    /// Opens a study, which a run may be adding to. `path` is its folder or its database.
    pub fn open_to_read(path: &Path) -> Result<Self> {
        let folder = if path.ends_with(DATABASE) { path.parent().unwrap_or(path) } else { path };
        let database = folder.join(DATABASE);
        match database.is_file().then(|| connect(folder, OpenFlags::empty())).transpose()? {
            Some((connection, false)) => Ok(Self { connection, folder: folder.into(), _lock: None }),
            _ => {
                refuse!("{} is not a study: it has no {DATABASE} with games; `rulesmith run` makes one", path.display())
            }
        }
    }
}

/// Also says whether the database is still empty. Even a reader opens it for writing where it may, since SQLite must
/// roll back what a killed run left half done.
fn connect(folder: &Path, flags: OpenFlags) -> Result<(Connection, bool)> {
    let path = folder.join(DATABASE);
    let inspect = || -> rusqlite::Result<_> {
        let connection = Connection::open_with_flags(&path, flags | OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        connection.busy_timeout(PATIENCE)?;
        let query = "SELECT *, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version";
        let marks = connection.query_one(query, [], |row| <(i32, i32, i64)>::try_from(row))?;
        Ok((connection, marks))
    };
    let shown = path.display();
    match inspect() {
        Ok((connection, (0, 0, 0))) => Ok((connection, true)),
        Ok((connection, (APPLICATION, FORMAT, _))) => Ok((connection, false)),
        Ok((_, (APPLICATION, format, _))) => {
            refuse!("{shown} has format {format}, and this release reads format {FORMAT}; use a newer release")
        }
        Ok(_) => refuse!("{shown} is another program's database; choose another folder"),
        Err(error)
            if matches!(error.sqlite_error_code(), Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt)) =>
        {
            refuse!("{shown} is damaged, or is no study: {error}")
        }
        Err(error) => Err(error).with_context(|| format!("cannot open {shown}")),
    }
}
