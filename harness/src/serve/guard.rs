//! Who may ask, and how many at once.

use std::sync::Arc;

use super::http::{Request, Response};

/// Refuses a request that a page of another site has made a browser send. Such a page either reaches this server under
/// its own name, which `Host` shows, or under the server's, and then `Origin` is its own.
pub fn check_sender(request: &Request) -> Result<(), Response> {
    let host = request.header("host").unwrap_or_default();
    // The port may be another where a tunnel leads here.
    let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    if !["127.0.0.1", "localhost"].iter().any(|own| own.eq_ignore_ascii_case(name)) {
        return Err(Response::error(403, "the workbench answers only as 127.0.0.1 or localhost"));
    }
    if request.header("origin").is_some_and(|origin| origin.strip_prefix("http://") != Some(host)) {
        return Err(Response::error(403, "the workbench answers only its own page"));
    }
    // No form can send this type, and no script of another site without asking first.
    let is_json = request.header("content-type").and_then(|value| value.split(';').next()) == Some("application/json");
    if request.method == "POST" && !is_json {
        return Err(Response::error(415, "a request must have the type application/json"));
    }
    Ok(())
}

/// A number of places, each of which is free again once its holder drops it.
pub struct Places {
    holders: Arc<()>,
    count: usize,
}

impl Places {
    pub fn new(count: usize) -> Self {
        Self { holders: Arc::new(()), count }
    }

    pub fn take(&self) -> Option<Arc<()>> {
        // `self` is one holder more.
        Some(Arc::clone(&self.holders)).filter(|place| Arc::strong_count(place) <= self.count + 1)
    }
}
