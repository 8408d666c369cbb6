//! The files of the page: those of `page/`, and the board component of the reports.

use std::borrow::Cow;

use rulesmith_reports::parts;

const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/page.rs"));

/// The notice of the editor that is compiled in. It must go with every copy of a program that uses this crate.
pub const EDITOR_LICENSE: &str = include_str!("../page/vendor/LICENSE.txt");

/// The media type and the text of the file at `path`, such as `index.html`.
pub fn file(path: &str) -> Option<(&'static str, Cow<'static, str>)> {
    let text = FILES.iter().chain(&parts::BOARD_FILES).find(|(name, _)| *name == path)?.1;
    Some(match path.rsplit_once('.')?.1 {
        "html" => ("text/html", text.replace("{ \"glyphs\": null }", &parts::glyphs()).into()),
        "css" => ("text/css", text.into()),
        "js" => ("text/javascript", text.into()),
        "svg" => ("image/svg+xml", text.into()),
        _ => ("text/plain", text.into()),
    })
}
