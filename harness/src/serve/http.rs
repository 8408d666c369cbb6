//! One request and one response on a connection, within limits of size and time.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

const MAX_HEAD_BYTES: u64 = 64 << 10;
const MAX_HEADERS: usize = 64;
/// A `variants.ini` may have half of this.
const MAX_BODY_BYTES: usize = 2 << 20;
/// For a whole request to arrive.
const PATIENCE: Duration = Duration::from_secs(10);
/// For the client to finish sending what was refused. Closing sooner could keep the refusal from it.
const LINGER: Duration = Duration::from_secs(2);

/// The page runs its own scripts alone and asks only its own server. The editor makes its styles as it runs.
const PAGE_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; \
                           connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub struct Request {
    pub method: String,
    /// Without any query.
    pub path: String,
    headers: Vec<(String, String)>,
    pub body: Vec<u8>,
}

pub struct Response {
    status: u16,
    media_type: &'static str,
    body: Vec<u8>,
    /// Its content security policy.
    pub policy: &'static str,
}

/// A connection that fails to read once its time is up.
struct Timed<'s>(&'s TcpStream, Instant);

impl Read for Timed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.set_read_timeout(Some(self.1.checked_duration_since(Instant::now()).ok_or(io::ErrorKind::TimedOut)?))?;
        self.0.read(buffer)
    }
}

impl Request {
    pub fn read(stream: &TcpStream) -> Result<Self, Response> {
        let incomplete = |_| Response::error(408, "the request did not arrive whole");
        let (mut reader, mut head) = (BufReader::new(Timed(stream, Instant::now() + PATIENCE)), Vec::new());
        let mut limited = reader.by_ref().take(MAX_HEAD_BYTES);
        while limited.read_until(b'\n', &mut head).map_err(incomplete)? > "\r\n".len() {}
        if limited.limit() == 0 {
            return Err(Response::error(431, "the head of the request is too long"));
        }
        let mut request =
            Self::parse(&head).ok_or_else(|| Response::error(400, "that is not a request in HTTP/1.1"))?;

        let length = request.header("content-length").unwrap_or("0").parse::<usize>().ok();
        let length = length.filter(|_| request.header("transfer-encoding").is_none());
        match length.ok_or_else(|| Response::error(411, "a request must give its length"))? {
            length @ ..=MAX_BODY_BYTES => request.body.resize(length, 0),
            _ => return Err(Response::error(413, format!("a request may have at most {} MB", MAX_BODY_BYTES >> 20))),
        }
        reader.read_exact(&mut request.body).map_err(incomplete)?;
        Ok(request)
    }

    fn parse(head: &[u8]) -> Option<Self> {
        let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
        let mut parsed = httparse::Request::new(&mut headers);
        parsed.parse(head).ok().filter(httparse::Status::is_complete)?;
        let header =
            |header: &httparse::Header<'_>| (header.name.to_lowercase(), String::from_utf8_lossy(header.value).into());
        Some(Self {
            method: parsed.method?.into(),
            path: parsed.path?.split('?').next()?.into(),
            headers: parsed.headers.iter().map(header).collect(),
            body: Vec::new(),
        })
    }

    /// `name` is in lower case.
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|header| header.0 == name).map(|header| header.1.as_str())
    }
}

impl Response {
    pub fn text(media_type: &'static str, body: impl Into<Vec<u8>>) -> Self {
        Self { status: 200, media_type, body: body.into(), policy: PAGE_POLICY }
    }

    pub fn json(value: &Value) -> Self {
        Self::text("application/json", value.to_string())
    }

    pub fn error(status: u16, cause: impl ToString) -> Self {
        Self { status, ..Self::json(&json!({ "error": cause.to_string() })) }
    }

    pub fn send(&self, mut stream: &TcpStream) -> io::Result<()> {
        let Self { status, media_type, body, policy } = self;
        let head = format!(
            "HTTP/1.1 {status} {}\r\nContent-Type: {media_type}; charset=utf-8\r\nContent-Length: {}\r\n\
             Content-Security-Policy: {policy}\r\nCross-Origin-Resource-Policy: same-origin\r\n\
             X-Content-Type-Options: nosniff\r\nCache-Control: no-cache\r\nConnection: close\r\n\r\n",
            if *status == 200 { "OK" } else { "Refused" },
            body.len()
        );
        stream.set_write_timeout(Some(PATIENCE))?;
        stream.write_all(&[head.as_bytes(), body].concat())?;
        stream.shutdown(Shutdown::Write)?;
        io::copy(&mut Timed(stream, Instant::now() + LINGER), &mut io::sink()).map(drop)
    }
}

/// Whether the client has closed the connection.
pub fn is_abandoned(stream: &TcpStream) -> bool {
    match Timed(stream, Instant::now() + Duration::from_millis(1)).read(&mut [0; 512]) {
        Ok(bytes) => bytes == 0,
        Err(error) => ![io::ErrorKind::WouldBlock, io::ErrorKind::TimedOut].contains(&error.kind()),
    }
}
