//! What each address answers. `/api/NAME` is a request of the workbench, or one of those that need files or processes.

use std::net::TcpStream;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use rulesmith_workbench as workbench;
use serde_json::{Value, from_value, json};

use super::guard::Places;
use super::http::{Request, Response, is_abandoned};
use super::{PAUSE, Studies};

const MAX_SEARCHES: usize = 6;
/// A search then gives what it has so far.
const LONGEST_SEARCH: Duration = Duration::from_secs(20);
/// A report has its own scripts, and needs nothing of the server.
const REPORT_POLICY: &str = "connect-src 'none'; frame-ancestors 'none'";

pub struct Site {
    opening: Option<String>,
    pub studies: Studies,
    searches: Places,
}

impl Site {
    pub fn new(opening: Option<String>, studies: Studies) -> Self {
        Self { opening, studies, searches: Places::new(MAX_SEARCHES) }
    }

    pub fn answer(&self, request: &Request, stream: &TcpStream) -> Result<Response, Response> {
        match (request.method.as_str(), request.path.strip_prefix("/api/")) {
            ("GET", None) => self.file(&request.path).ok_or_else(|| Response::error(404, "there is no such page")),
            ("POST", Some(name)) => {
                let body = serde_json::from_slice(&request.body).map_err(|error| Response::error(400, error))?;
                let answer =
                    if workbench::is_long(name) { self.search(name, body, stream)? } else { self.ask(name, body) };
                // A refusal is an everyday answer, such as to a FEN with a slip in it.
                Ok(Response::json(&answer.unwrap_or_else(|error| json!({ "error": format!("{error:#}") }))))
            }
            _ => Err(Response::error(405, "pages take GET, and /api/ takes POST")),
        }
    }

    fn file(&self, path: &str) -> Option<Response> {
        if let Some(name) = path.strip_prefix("/reports/") {
            let mut response = Response::text("text/html", self.studies.report(name)?);
            response.policy = REPORT_POLICY;
            return Some(response);
        }
        let (media_type, text) = workbench::file(if path == "/" { "index.html" } else { path.strip_prefix('/')? })?;
        Some(Response::text(media_type, text.into_owned()))
    }

    fn ask(&self, name: &str, body: Value) -> Result<Value> {
        match name {
            "opening" => return Ok(json!({ "rules": self.opening })),
            "measure" => self.studies.measure(&from_value(body)?)?,
            "balance" => self.studies.balance(&from_value(body)?)?,
            "stop" => self.studies.stop(),
            "versions" => {}
            _ => return workbench::answer(name, body, &AtomicBool::new(false)).map_err(anyhow::Error::msg),
        }
        self.studies.status()
    }

    /// The search stops early if the page no longer waits for it.
    fn search(&self, name: &str, body: Value, stream: &TcpStream) -> Result<Result<Value>, Response> {
        let busy = || Response::error(503, "too many searches are under way; try again in a moment");
        let _place = self.searches.take().ok_or_else(busy)?;
        let (stop, deadline) = (&AtomicBool::new(false), Instant::now() + LONGEST_SEARCH);
        let (waiting, done) = mpsc::channel::<()>();
        thread::scope(|scope| {
            scope.spawn(move || {
                while done.recv_timeout(PAUSE) == Err(RecvTimeoutError::Timeout) {
                    stop.fetch_or(is_abandoned(stream) || Instant::now() > deadline, Ordering::Relaxed);
                }
            });
            let answer = workbench::answer(name, body, stop);
            drop(waiting);
            Ok(answer.map_err(anyhow::Error::msg))
        })
    }
}
