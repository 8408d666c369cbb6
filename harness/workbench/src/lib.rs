//! The workbench: the [files](file()) of its page, and the [`answer`] to each request that the page makes.
//!
//! A request is JSON that holds the text of a rule file and all else that it is about, so nothing is remembered between
//! two of them. Nothing here opens a file or a socket, or reads a clock. This crate serves the command `rulesmith serve`
//! and the static site, and may change in any release.
//!
//! ```
//! use std::sync::atomic::AtomicBool;
//! use serde_json::json;
//!
//! let request = json!({"rules": "extends = 'torpedo'", "moves": ["e2e3", "a7a6"], "text": "e5"});
//! let answer = rulesmith_workbench::answer("type", request, &AtomicBool::new(false))?;
//! assert_eq!(answer["move"], "e3e5");
//! # Ok::<(), rulesmith_workbench::Refusal>(())
//! ```

mod check;
mod gallery;
pub mod measure;
mod page;
mod play;
mod request;
mod write;

use std::sync::atomic::AtomicBool;

pub use gallery::short_rule_file;
pub use page::{EDITOR_LICENSE, file};
pub use play::ShownLine;
pub use request::{Refusal, load};
use serde_json::{Value, from_value};
pub use write::section_name;

/// The answer to the request with this `name`. A [long](is_long) one gives what it has so far once `stop` is set.
pub fn answer(name: &str, request: Value, stop: &AtomicBool) -> Result<Value, Refusal> {
    match name {
        "gallery" => gallery::list(),
        "describe" => Ok(write::describe(&from_value(request)?)),
        "complete" => Ok(write::complete(&from_value(request)?)),
        "set-up" => write::set_up(&from_value(request)?),
        "piece" => write::piece(&from_value(request)?),
        "example" => write::example(&from_value(request)?),
        "from-ini" => gallery::from_ini(&from_value(request)?),
        "to-ini" => write::to_ini(&from_value(request)?),
        "game" => play::game(&from_value(request)?),
        "pick" => play::pick(&from_value(request)?),
        "type" => play::typed(&from_value(request)?),
        "read" => play::read(&from_value(request)?),
        "reply" => play::reply(&from_value(request)?, stop),
        "lines" => play::lines(&from_value(request)?, stop),
        "check" => check::check(&from_value(request)?, stop),
        _ => Err(Refusal::new(format!("there is no request called `{name:.40}`"))),
    }
}

/// Whether such a request searches, and so may take seconds.
pub fn is_long(name: &str) -> bool {
    ["reply", "lines", "check"].contains(&name)
}
