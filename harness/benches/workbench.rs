//! How soon the workbench's server answers a keystroke and a move, idle and during a run, and gives its first figures.
//!
//! `cargo bench --bench workbench`. The times are those of whole requests on new connections, without the page's drawing.

mod common;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use common::{RULESMITH, verdict};
use serde_json::{Value, json};

const RULES: [&str; 6] = ["torpedo", "rebirth", "duck", "crazyhouse", "grand", "shogi"];
const PLIES: usize = 60;
const ANSWER_TARGET: Duration = Duration::from_millis(100);
const FIGURES_TARGET: Duration = Duration::from_secs(10);

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let mut server = Command::new(RULESMITH);
    server.args(["serve", "--port", "0"]).current_dir(folder.path()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut server = server.spawn()?;
    let address =
        BufReader::new(server.stdout.take().context("it is piped")?).lines().next().context("no address")??;
    let host = address.trim_start_matches("http://").trim_end_matches('/');
    let measured = measure(host).and(ask(host, "stop", &json!({})));
    server.kill()?;
    server.wait()?;
    measured.map(drop)
}

fn measure(host: &str) -> Result<()> {
    time_answers(host, "idle")?;
    for name in ["rebirth", "duck", "atomic"] {
        ask(host, "stop", &json!({}))?;
        let rules = format!("name = 'mine'\nextends = '{name}'");
        let (start, order) =
            (Instant::now(), json!({ "rules": rules, "games": 1000, "nodes": 1000, "budget": 32_000 }));
        let mut status = ask(host, "measure", &order)?;
        while status["versions"]
            .as_array()
            .and_then(|all| all.last())
            .is_none_or(|version| version["stages"][0].is_null())
        {
            ensure!(!status["job"].is_null(), "the run failed: {status}");
            std::thread::sleep(Duration::from_millis(50));
            status = ask(host, "versions", &json!({}))?;
        }
        println!("first figures of {name}: {:.1?}, {}", start.elapsed(), verdict(start.elapsed() <= FIGURES_TARGET));
    }
    time_answers(host, "during a run")
}

fn time_answers(host: &str, state: &str) -> Result<()> {
    for name in RULES {
        let (rules, mut moves) = (format!("extends = '{name}'\n"), Vec::new());
        let (mut keystrokes, mut turns) = (Vec::new(), Vec::new());
        for ply in 0..PLIES {
            let start = Instant::now();
            ask(host, "describe", &json!({ "rules": format!("{rules}draws.quiet_plies = {}", 100 + ply) }))?;
            keystrokes.push(start.elapsed());

            let mv = ask(host, "reply", &json!({ "rules": rules, "moves": moves, "nodes": 200 }))?["move"].take();
            let start = Instant::now();
            ask(host, "type", &json!({ "rules": rules, "moves": moves, "text": mv }))?;
            moves.push(mv);
            let game = ask(host, "game", &json!({ "rules": rules, "moves": moves }))?;
            turns.push(start.elapsed());
            if !game["outcome"].is_null() {
                break;
            }
        }
        println!("{name}, {state}: a keystroke {}; a move {}", spread(keystrokes), spread(turns));
    }
    Ok(())
}

fn spread(mut times: Vec<Duration>) -> String {
    times.sort();
    let (median, most) = (times[times.len() / 2], times[times.len() - 1]);
    format!("{median:.1?}, at most {most:.1?}, {}", verdict(most <= ANSWER_TARGET))
}

fn ask(host: &str, name: &str, request: &Value) -> Result<Value> {
    let (mut stream, body, mut response) = (TcpStream::connect(host)?, request.to_string(), String::new());
    let headers = format!("Host: {host}\r\nContent-Type: application/json\r\nContent-Length: {}", body.len());
    stream.write_all(format!("POST /api/{name} HTTP/1.1\r\n{headers}\r\n\r\n{body}").as_bytes())?;
    stream.read_to_string(&mut response)?;
    let answer: Value = serde_json::from_str(response.split_once("\r\n\r\n").context("no response")?.1)?;
    ensure!(answer["error"].is_null() && answer["fault"].is_null(), "{name}: {answer}");
    Ok(answer)
}
