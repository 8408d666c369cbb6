//! Writing files so that a reader, or a crash, never meets half of one.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};

const DRAFT: &str = ".rulesmith-draft";
/// No draft is in use for this long.
const STALE: Duration = Duration::from_secs(600);

/// Replaces the file at `path` in one step, making its folder if need be.
pub fn write_atomically(path: &Path, contents: &[u8]) -> Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let write = || -> Result<()> {
        fs::create_dir_all(folder)?;
        // Made as an ordinary file, since a temporary file would be private to its owner.
        let mut draft = tempfile::Builder::new().prefix(DRAFT).make_in(folder, |path| fs::File::create_new(path))?;
        draft.write_all(contents)?;
        draft.as_file().sync_all()?;
        draft.persist(path).map_err(|error| error.error)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Removes the drafts that a killed process left in `folder`.
pub fn remove_stale_drafts(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let age = entry.metadata().and_then(|about| about.modified()).ok().and_then(|time| time.elapsed().ok());
        if entry.file_name().to_string_lossy().starts_with(DRAFT) && age.is_some_and(|age| age > STALE) {
            _ = fs::remove_file(entry.path());
        }
    }
}
