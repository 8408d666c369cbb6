//! The page of `fuzz` and `diff`, which replaces no file but another such page.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use rulesmith_rules::text;

use crate::exit::{bad_input, refuse};
use crate::files::write_atomically;
use crate::progress::say;

/// Ends each page.
const MARK: &str = "<!-- `rulesmith fuzz` or `rulesmith diff` made this page, and may replace it. -->\n";
/// Far more than any page has.
const MAX_BYTES: u64 = 1 << 28;

/// Where the examples will be drawn.
pub struct Page(PathBuf);

impl Page {
    /// `out` is the page, or the folder for a page called `name`. Finds out now whether it could be written.
    pub fn reserve(out: &Path, name: &str) -> Result<Self> {
        let is_page = out.extension().is_some_and(|end| end.eq_ignore_ascii_case("html")) && !out.is_dir();
        let page = Self(if is_page { out.into() } else { out.join(name) });
        page.check_replaceable()?;
        if !page.0.exists() {
            write_atomically(&page.0, b"").map_err(|error| bad_input(format!("{error:#}")))?;
            fs::remove_file(&page.0)?;
        }
        Ok(page)
    }

    pub fn write(&self, html: &str) -> Result<()> {
        // A file may have been put there since the page was reserved.
        self.check_replaceable()?;
        write_atomically(&self.0, format!("{html}\n{MARK}").as_bytes())?;
        say(format_args!("The page is {}", self.0.display()));
        Ok(())
    }

    fn check_replaceable(&self) -> Result<()> {
        let (path, shown) = (&self.0, self.0.display());
        if path.is_dir() {
            refuse!("{shown} is a folder; choose another --out");
        }
        let is_ours = |html: String| html.is_empty() || html.ends_with(MARK) || is_page_without_mark(&html);
        let is_free = path.symlink_metadata().is_err();
        if is_free || path.is_file() && text::read(path, MAX_BYTES).is_ok_and(is_ours) {
            return Ok(());
        }
        refuse!("{shown} exists and is no page of `fuzz` or `diff`; choose another --out")
    }
}

/// Release 0.1.0 did not mark its pages.
fn is_page_without_mark(html: &str) -> bool {
    let policy = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";
    let openings = ["<h1>Edge cases</h1>", "<p class=\"lead\">The comparison found "];
    html.contains(policy) && openings.iter().any(|opening| html.contains(opening))
}
