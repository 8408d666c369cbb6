//! The workbench's server. Each connection has a thread and one request, so a long one never holds up another.

mod guard;
mod http;
mod routes;
mod studies;

use std::net::{TcpListener, TcpStream};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};

use self::guard::{Places, check_sender};
use self::http::{Request, Response};
use self::routes::Site;
pub use self::studies::Studies;
use crate::input::STACK_BYTES;
use crate::interrupt;

const MAX_CONNECTIONS: usize = 128;
/// How often a thread that waits looks whether it should stop.
const PAUSE: Duration = Duration::from_millis(50);

/// Answers until Ctrl-C, and then stops any run. `opening` is the rule file that the page starts from.
pub fn until_interrupted(listener: TcpListener, opening: Option<String>, studies: Studies) -> Result<()> {
    let site = Arc::new(Site::new(opening, studies));
    let shared = Arc::clone(&site);
    thread::Builder::new().spawn(move || accept(&listener, &shared)).context("cannot start a thread")?;
    while !interrupt::is_requested() {
        thread::sleep(PAUSE);
    }
    site.studies.stop();
    Ok(())
}

fn accept(listener: &TcpListener, site: &Arc<Site>) {
    let places = Places::new(MAX_CONNECTIONS);
    for stream in listener.incoming() {
        // A connection that gets no thread is closed, and the page says that the server did not answer.
        let (Ok(stream), Some(place)) = (stream, places.take()) else {
            thread::sleep(PAUSE);
            continue;
        };
        let site = Arc::clone(site);
        _ = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            _ = respond(&stream, &site).unwrap_or_else(|refusal| refusal).send(&stream);
            drop(place);
        });
    }
}

fn respond(stream: &TcpStream, site: &Site) -> Result<Response, Response> {
    let request = Request::read(stream)?;
    check_sender(&request)?;
    let answer = panic::catch_unwind(AssertUnwindSafe(|| site.answer(&request, stream)));
    answer.map_err(|_| Response::error(500, "that request failed; this is a bug in rulesmith"))?
}
