//! `serve`: its guards, its studies, and its page in a browser.

#[cfg(unix)]
mod browser;
#[cfg(unix)]
mod file_host;
#[cfg(unix)]
mod page;
#[cfg(unix)]
mod site;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::thread::sleep;
use std::time::Duration;

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

struct Server {
    child: Child,
    /// Such as `127.0.0.1:4000`.
    host: String,
}

impl Server {
    fn start(sandbox: &Sandbox, arguments: &str) -> Self {
        let mut child = sandbox
            .command(&format!("serve {arguments}"))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let address = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        assert!(address.starts_with("http://127.0.0.1:"), "{address}");
        Self { child, host: address["http://".len()..].trim_end_matches('/').into() }
    }

    fn send(&self, head: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        write!(stream, "{}\r\n\r\n{body}", head.replace("HOST", &self.host).replace('\n', "\r\n")).unwrap();
        stream
    }

    fn post(&self, name: &str, request: &Value) -> TcpStream {
        let body = request.to_string();
        let head = "Host: HOST\nOrigin: http://HOST\nContent-Type: application/json";
        self.send(&format!("POST /api/{name} HTTP/1.1\n{head}\nContent-Length: {}", body.len()), &body)
    }

    fn get(&self, path: &str) -> (u16, String) {
        response(self.send(&format!("GET {path} HTTP/1.1\nHost: HOST"), ""))
    }

    fn ask(&self, name: &str, request: Value) -> Value {
        serde_json::from_str(&response(self.post(name, &request)).1).unwrap()
    }

    /// The first status of which `holds` is true.
    fn status_when(&self, holds: impl Fn(&Value) -> bool) -> Value {
        loop {
            let status = self.ask("versions", json!({}));
            if holds(&status) {
                return status;
            }
            assert!(!status["job"].is_null(), "{status}");
            sleep(Duration::from_millis(50));
        }
    }

    fn last_version(&self) -> Value {
        self.status_when(|status| status["job"].is_null())["versions"].as_array().unwrap().last().unwrap().clone()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if self.child.try_wait().unwrap().is_none() {
            // A run would outlive a server that is killed.
            self.ask("stop", json!({}));
            self.child.kill().unwrap();
            self.child.wait().unwrap();
        }
    }
}

fn response(mut stream: TcpStream) -> (u16, String) {
    let mut text = String::new();
    stream.read_to_string(&mut text).unwrap();
    (text["HTTP/1.1 ".len()..][..3].parse().unwrap(), text.split_once("\r\n\r\n").unwrap().1.into())
}

/// A game that is over in a few moves, and has no endings to solve.
const RACE: &str = "name = 'race'\nboard = { files = 4, ranks = 5 }\nstart = 'kpp1/4/4/4/1PPK w - - 0 1'\n\
                    pawn = { first_rank = true, double_step_ranks = [] }\nparameters.far = 3\n\
                    rule.home = 'win if I have a king on rank {far}-5'\n";

fn order(rules: &str, games: u64, budget: u64) -> Value {
    json!({ "rules": rules, "games": games, "nodes": 30, "budget": budget })
}

#[test]
fn it_serves_its_page_and_refuses_what_another_site_or_a_faulty_client_sends() {
    let sandbox = Sandbox::new();
    sandbox.write("private.toml", "name = 'private'");
    let server = Server::start(&sandbox, "--port 0");
    assert!(server.get("/").1.contains("<variant-board"));
    for path in ["/private.toml", "/../private.toml", "/reports/../../private.toml", "/reports/1.toml"] {
        assert_eq!(server.get(path).0, 404, "{path}");
    }
    let post = |headers: &str| format!("POST /api/versions HTTP/1.1\n{headers}\nContent-Length: 2");
    for (head, status) in [
        (post("Host: localhost:1\nOrigin: http://localhost:1\nContent-Type: application/json"), 200),
        ("GET / HTTP/1.1\nHost: other.example".into(), 403),
        ("GET / HTTP/1.1\nHost: localhost.other.example:80".into(), 403),
        ("GET / HTTP/1.1".into(), 403),
        (post("Host: HOST\nOrigin: http://other.example\nContent-Type: application/json"), 403),
        (post("Host: HOST\nOrigin: http://127.0.0.1:1\nContent-Type: application/json"), 403),
        (post("Host: HOST\nOrigin: null\nContent-Type: application/json"), 403),
        (post("Host: HOST\nContent-Type: text/plain"), 415),
        ("GET /api/stop HTTP/1.1\nHost: HOST".into(), 405),
        ("POST /api/game HTTP/1.1\nHost: HOST\nContent-Length: 99999999999".into(), 413),
        ("POST /api/game HTTP/1.1\nHost: HOST\nTransfer-Encoding: chunked".into(), 411),
        (format!("GET / HTTP/1.1\nHost: HOST\nCookie: {}", "a".repeat(70_000)), 431),
        ("hello".into(), 400),
    ] {
        assert_eq!(response(server.send(&head, "{}")).0, status, "{head:.100}");
    }
    sandbox.refuses(&format!("serve --port {}", server.host.split_once(':').unwrap().1), "choose another --port");
    sandbox.refuses("serve torpdo", "did you mean `torpedo`");
}

#[test]
fn nothing_from_the_page_names_a_file() {
    let sandbox = Sandbox::new();
    sandbox.write("private.toml", "name = 'private'");
    let (server, rules) = (Server::start(&sandbox, "--port 0"), "extends = 'private.toml'");
    assert!(
        server.ask("describe", json!({ "rules": rules }))["fault"]["cause"]
            .as_str()
            .unwrap()
            .contains("not a built-in")
    );
    assert!(server.ask("measure", order(rules, 8, 0))["error"].as_str().unwrap().contains("not a built-in"));
    for sweep in ["extends=private.toml", "pawn.sideways=true+private.toml"] {
        let mut order = order("", 8, 0);
        order["goal"] = json!({ "games": 8, "score": [40, 60], "draws": [0, 100], "vary": [sweep] });
        assert!(server.ask("balance", order)["error"].as_str().unwrap().contains("cannot vary here"));
    }
    assert!(!sandbox.path("study").exists());
}

#[test]
fn it_opens_a_rule_file_as_written_and_any_other_rules_written_out() {
    let sandbox = Sandbox::new();
    sandbox.write("base.toml", "# Mine.\n[pawn]\nsideways = true\n");
    sandbox.write("slip.toml", "[pawn]\nsidways = true\n");
    sandbox.write("more.toml", "name = 'more'\nextends = 'base.toml'\n");
    for (rules, opened) in [
        ("base.toml", "# Mine.\n[pawn]\nsideways = true\n"),
        ("slip.toml", "[pawn]\nsidways = true\n"),
        ("more.toml", "name = \"more\"\n\n[pawn]\nsideways = true\n"),
    ] {
        assert_eq!(Server::start(&sandbox, &format!("{rules} --port 0")).ask("opening", json!({}))["rules"], opened);
    }
}

#[test]
fn a_variants_ini_comes_in_as_rule_files_and_goes_out_again() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "--port 0");
    let answer = server.ask("from-ini", json!({ "ini": "[mine:chess]\nmustCapture = true\n[odd:nothing]\n" }));
    let [mine, odd] = [0, 1].map(|index| &answer["sections"][index]);
    assert!(odd["error"].as_str().unwrap().contains("variants.ini:3"), "{odd}");
    assert!(mine["rules"].as_str().unwrap().contains("compulsory = true"), "{mine}");
    let ini = server.ask("to-ini", json!({ "rules": mine["rules"] }))["ini"].take();
    assert!(ini.as_str().unwrap().starts_with("[mine") && ini.as_str().unwrap().contains("mustCapture = true"));
}

#[test]
fn a_search_holds_up_no_other_request() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "--port 0");
    let search = server.post("lines", &json!({ "rules": "extends = 'shogi'", "nodes": 5_000_000 }));
    assert_eq!(server.ask("type", json!({ "rules": "", "text": "e4" }))["move"], "e2e4");
    search.set_nonblocking(true).unwrap();
    assert!(search.peek(&mut [0]).is_err(), "the search has already answered");
}

#[test]
fn each_stage_has_its_own_games_and_the_command_line_continues_the_study() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "--port 0 --out 'my study'");
    server.ask("measure", order(RACE, 20, 1000));
    let version = server.last_version();
    assert_eq!((&version["is_finished"], &version["failure"]), (&json!(true), &Value::Null));
    let stages = version["stages"].as_array().unwrap();
    let figures = |stage: &Value| stage["verdict"]["samples"][0].clone();
    assert_eq!(
        Vec::from_iter(stages.iter().map(|stage| json!([
            stage["budget"],
            stage["is_settled"],
            figures(stage)["games"]
        ]))),
        [json!([0, false, 20]), json!([1000, false, 20])]
    );
    assert_eq!(server.get("/reports/1.html"), (200, sandbox.read("my study/report.html")));

    let command = version["command"].as_str().unwrap().strip_prefix("rulesmith ").unwrap();
    let again = sandbox.run(&format!("{command} --json"));
    assert!(again.stderr.contains("The study already has every game."), "{}", again.stderr);
    let summary: Value = serde_json::from_str(&again.stdout).unwrap();
    for key in ["white_score", "draw_rate", "plies"] {
        assert_eq!(summary["samples"][0][key], figures(&stages[1])[key]);
    }
}

#[test]
fn once_the_player_has_settled_no_further_stage_comes_before_the_last() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "--port 0");
    // The player knows chess from the start.
    server.ask("measure", order("", 100_000, 32_000));
    let status = server.status_when(|status| status["versions"][0]["stages"][0]["budget"] == 32_000);
    let stages = status["versions"][0]["stages"].as_array().unwrap();
    assert!(stages.len() == 1 && stages[0]["is_settled"] == true, "{status}");
}

#[test]
#[cfg(unix)]
fn ctrl_c_stops_a_run_and_the_next_server_has_its_figures_and_goes_on() {
    use rustix::process::{Pid, Signal, kill_process};

    let sandbox = Sandbox::new();
    let games =
        |status: &Value| status["versions"][0]["stages"][0]["verdict"]["samples"][0]["games"].as_u64().unwrap_or(0);
    let (mut server, endless) = (Server::start(&sandbox, "--port 0 --threads 1"), order("", 100_000, 0));
    server.ask("measure", endless.clone());
    assert!(server.ask("measure", order(RACE, 8, 0))["error"].as_str().unwrap().contains("under way"));
    let seen = games(&server.status_when(|status| games(status) > 0));
    kill_process(Pid::from_child(&server.child), Signal::INT).unwrap();
    assert!(server.child.wait().unwrap().success());

    let server = Server::start(&sandbox, "--port 0 --threads 1");
    let status = server.ask("versions", json!({}));
    assert!(
        games(&status) >= seen && status["job"].is_null() && status["versions"][0]["failure"].is_null(),
        "{status}"
    );
    server.ask("measure", endless);
    server.status_when(|later| games(later) > games(&status));
    assert_eq!(server.ask("stop", json!({}))["job"], Value::Null);
}

#[test]
fn balance_gives_rule_files_and_a_failed_run_its_cause() {
    let sandbox = Sandbox::new();
    let (server, mut order) = (Server::start(&sandbox, "--port 0"), order(RACE, 8, 0));
    order["goal"] = json!({ "games": 8, "score": [0, 100], "draws": [0, 100], "vary": ["parameters.far=3..4"] });
    server.ask("balance", order.clone());
    let version = server.last_version();
    let best = &version["balance"]["answer"]["candidates"][0];
    assert!(best["text"].as_str().is_some_and(|text| text.starts_with("name = \"race-balanced\"")), "{version}");
    assert_eq!(server.get("/reports/1.balance.html").0, 200);

    order["goal"]["vary"] = json!(["pawn.sidways=true"]);
    server.ask("balance", order);
    assert!(server.last_version()["failure"]["error"].as_str().unwrap().starts_with("unknown key `sidways`"));
}
