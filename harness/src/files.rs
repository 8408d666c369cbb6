//! Writing files so that a reader, or a crash, never meets half of one.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};

/// Replaces the file at `path` in one step, making its folder if need be.
pub fn write_atomically(path: &Path, contents: &[u8]) -> Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let write = || -> Result<()> {
        fs::create_dir_all(folder)?;
        // Made as an ordinary file, since a temporary file would be private to its owner.
        let mut draft = tempfile::Builder::new().prefix(".draft").make_in(folder, |path| fs::File::create_new(path))?;
        draft.write_all(contents)?;
        draft.persist(path).map_err(|error| error.error)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
