//! Opening a study, and refusing what is not one before anything is written.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use rusqlite::{Connection, ErrorCode, OpenFlags};

use super::{Store, locks};
use crate::exit::{bad_input, refuse};

const DATABASE: &str = "games.sqlite";
/// Marks a folder that holds a report and no study.
const REPORT_MARK: &str = ".report";
/// What a report writes, and so what a folder may not hold before it becomes a study.
const REPORT_FILES: [&str; 4] = ["summary.json", "report.html", "report.md", "charts"];

/// SQLite's `application_id` and `user_version`.
const APPLICATION: i32 = i32::from_be_bytes(*b"rlsm");
const FORMAT: i32 = 1;
/// The tables that a study may lack, with their columns. A writer then adds one, and a reader makes an empty one that is
/// not saved.
const OPTIONAL_TABLES: [(&str, &str); 2] = [
    // What each shared stage of learning showed, under the key of its player.
    ("stages", "lesson TEXT PRIMARY KEY, json TEXT NOT NULL"),
    // A report's puzzles and endings, under a hash of all that they depend on.
    ("solved", "key TEXT PRIMARY KEY, json TEXT NOT NULL"),
];

#[derive(Clone, Copy)]
enum Access {
    Read,
    Write,
}

impl Store {
    /// Opens the study in `folder` for playing, and starts one if there is none.
    pub fn open_to_write(folder: &Path) -> Result<Self> {
        let shown = folder.display();
        // An empty database is what a run leaves if it is killed at once, and then it has written no report.
        if !fs::metadata(folder.join(DATABASE)).is_ok_and(|database| database.len() > 0) {
            refuse_to_replace(folder)?;
        }
        let lock = locks::lock_folder(folder)?;
        let (mut connection, is_new) = connect(folder, Access::Write)?;
        if is_new {
            let transaction = connection.transaction()?;
            transaction.execute_batch(include_str!("schema.sql"))?;
            transaction.pragma_update(None, "application_id", APPLICATION)?;
            transaction.pragma_update(None, "user_version", FORMAT)?;
            transaction.commit().with_context(|| format!("cannot start a study in {shown}"))?;
        }
        let store = Self { connection, folder: folder.into(), lock: Some(lock) };
        store.check()?;
        for (name, columns) in OPTIONAL_TABLES {
            let added =
                store.connection.execute_batch(&format!("CREATE TABLE IF NOT EXISTS {name} ({columns}) STRICT"));
            added.with_context(|| format!("cannot write to the study in {shown}"))?;
        }
        Ok(store)
    }

    /// Whether `path` names this study, in whatever way.
    pub fn is_at(&self, path: &Path) -> bool {
        folder_of(path).canonicalize().is_ok_and(|folder| self.folder.canonicalize().is_ok_and(|own| own == folder))
    }

    /// Has SQLite look over every page of the database.
    pub fn check(&self) -> Result<()> {
        match self.connection.query_row("PRAGMA quick_check(1)", [], |row| row.get::<_, String>(0)) {
            Ok(verdict) if verdict == "ok" => Ok(()),
            Ok(fault) => Err(self.damaged(fault.replace('\n', " "))),
            Err(error) if error.sqlite_error_code() == Some(ErrorCode::DatabaseCorrupt) => Err(self.damaged(error)),
            Err(error) => Err(error.into()),
        }
    }

    /// Opens a study, which a run may be adding to. `path` is its folder or its database.
    pub fn open_to_read(path: &Path) -> Result<Self> {
        let folder = folder_of(path);
        let database = folder.join(DATABASE);
        match database.is_file().then(|| connect(folder, Access::Read)).transpose()? {
            Some((connection, false)) => {
                connection.pragma_update(None, "temp_store", "MEMORY")?;
                for (name, columns) in OPTIONAL_TABLES {
                    if !connection.table_exists(None, name)? {
                        connection.execute_batch(&format!("CREATE TEMP TABLE {name} ({columns}) STRICT"))?;
                    }
                }
                Ok(Self { connection, folder: folder.into(), lock: None })
            }
            _ => {
                refuse!("{} is not a study: it has no {DATABASE} with games; `rulesmith run` makes one", path.display())
            }
        }
    }
}

/// Whether `path` is meant as a study: a folder, or a study's database.
pub fn is_study(path: &Path) -> bool {
    path.is_dir() || path.ends_with(DATABASE)
}

/// Makes sure that a report which is written to `folder`, with no study beside it, replaces nothing but another such.
pub fn check_for_report(folder: &Path) -> Result<()> {
    if folder.join(DATABASE).exists() {
        refuse!("{} holds a study, whose report this would replace; choose another --out", folder.display());
    }
    if folder.join(REPORT_MARK).exists() { Ok(()) } else { refuse_to_replace(folder) }
}

/// Likewise, and marks the folder as a report's. Call it just before writing one.
pub fn claim_for_report(folder: &Path) -> Result<()> {
    check_for_report(folder)?;
    let marked = fs::create_dir_all(folder).and_then(|()| fs::write(folder.join(REPORT_MARK), ""));
    marked.map_err(|error| bad_input(format!("cannot use {} for the report: {error}", folder.display())))
}

fn folder_of(study: &Path) -> &Path {
    match study.parent().filter(|_| study.ends_with(DATABASE)) {
        Some(folder) if folder.as_os_str().is_empty() => Path::new("."),
        folder => folder.unwrap_or(study),
    }
}

fn refuse_to_replace(folder: &Path) -> Result<()> {
    let Some(name) = REPORT_FILES.iter().find(|name| folder.join(name).exists()) else { return Ok(()) };
    refuse!("{} is no study but holds `{name}`, which a report would replace; choose another --out", folder.display())
}

/// Also says whether the database is still empty. Even a reader opens it for writing where it may, since SQLite must
/// roll back what a killed run left half done.
fn connect(folder: &Path, access: Access) -> Result<(Connection, bool)> {
    let path = folder.join(DATABASE);
    let inspect = || -> rusqlite::Result<_> {
        let mut flags = OpenFlags::SQLITE_OPEN_READ_WRITE;
        flags.set(OpenFlags::SQLITE_OPEN_CREATE, matches!(access, Access::Write));
        // The bundled SQLite takes a path that starts with `file:` for a URI, whatever the flags say.
        let mut connection = Connection::open_with_flags(Path::new(".").join(&path), flags)?;
        match access {
            Access::Read => locks::wait_as_reader(&connection)?,
            Access::Write => locks::wait_as_writer(&mut connection)?,
        }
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
        Err(error) if locks::is_lock_failure(&error) => Err(locks::no_locks(folder, &error)),
        Err(error) => Err(error).with_context(|| format!("cannot open {shown}")),
    }
}
