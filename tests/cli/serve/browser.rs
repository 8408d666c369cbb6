//! Chromium, driven over a pipe by its own protocol, so that clicks, keys, Back and reloads are real ones.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tempfile::TempDir;

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(90);

pub struct Browser {
    child: Child,
    answers: BufReader<ChildStdout>,
    session: Value,
    calls: u64,
    /// The page's exceptions, and the errors that the browser logged for it.
    pub errors: Vec<String>,
    /// The addresses that the page has asked for.
    pub requests: Vec<String>,
    _profile: TempDir,
}

impl Browser {
    pub fn new([width, height]: [u32; 2], is_phone: bool) -> Self {
        let (profile, mut chromium) = (TempDir::new().unwrap(), Command::new("sh"));
        // It reads its orders from descriptor 3, and answers on 4.
        chromium.args(["-c", "exec chromium \"$@\" 3<&0 4>&1 >/dev/null 2>&1", "sh", "--remote-debugging-pipe"]);
        chromium.args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]);
        chromium.args(["--disable-background-networking", "--disable-component-update"]);
        chromium.arg(format!("--user-data-dir={}", profile.path().display()));
        // Chromium refuses to start as root otherwise.
        chromium.args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
        let mut child = chromium.arg("about:blank").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let answers = BufReader::new(child.stdout.take().unwrap());
        let mut browser = Self {
            child,
            answers,
            session: Value::Null,
            calls: 0,
            errors: vec![],
            requests: vec![],
            _profile: profile,
        };

        let target = browser.call("Target.createTarget", json!({ "url": "about:blank" }))["targetId"].take();
        browser.session =
            browser.call("Target.attachToTarget", json!({ "targetId": target, "flatten": true }))["sessionId"].take();
        for domain in ["Runtime", "Log", "Network"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        let screen = json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": is_phone });
        browser.call("Emulation.setDeviceMetricsOverride", screen);
        browser
    }

    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let mut order = json!({ "id": self.calls, "method": method, "params": params });
        if !self.session.is_null() {
            order["sessionId"] = self.session.clone();
        }
        write!(self.child.stdin.as_mut().unwrap(), "{order}\0").expect("chromium is on PATH");
        loop {
            let mut bytes = Vec::new();
            self.answers.read_until(0, &mut bytes).unwrap();
            let mut message: Value =
                serde_json::from_slice(bytes.strip_suffix(&[0]).expect("chromium is on PATH")).unwrap();
            let params = &message["params"];
            match message["method"].as_str() {
                Some("Runtime.exceptionThrown") => self.errors.push(params.to_string()),
                Some("Log.entryAdded") if params["entry"]["level"] == "error" => self.errors.push(params.to_string()),
                Some("Network.requestWillBeSent") => {
                    self.requests.push(params["request"]["url"].as_str().unwrap().into());
                }
                _ if message["id"] == self.calls => return message["result"].take(),
                _ => {}
            }
        }
    }

    pub fn open(&mut self, address: &str) {
        self.call("Page.navigate", json!({ "url": address }));
    }

    pub fn reload(&mut self) {
        self.value("window.isOld = true");
        self.call("Page.reload", json!({}));
        self.wait("!window.isOld");
    }

    pub fn value(&mut self, script: &str) -> Value {
        let order = json!({ "expression": script, "returnByValue": true, "awaitPromise": true });
        let mut answer = self.call("Runtime.evaluate", order);
        if answer["exceptionDetails"].is_null() { answer["result"]["value"].take() } else { Value::Null }
    }

    /// The first value of `script` that is neither false nor missing.
    pub fn wait(&mut self, script: &str) -> Value {
        let start = Instant::now();
        loop {
            let value = self.value(script);
            if !value.is_null() && value != false {
                return value;
            }
            if start.elapsed() > PATIENCE {
                let text = self.value("document.body.innerText");
                panic!("{script}\n{:?}\n{text}", self.errors);
            }
            sleep(Duration::from_millis(30));
        }
    }

    pub fn sees(&mut self, selector: &str, text: &str) {
        self.wait(&format!("{}?.textContent.includes({text:?})", visible(selector, "")));
    }

    /// Clicks the first element of `selector` that has `text` in it, once it is there and is enabled.
    pub fn click(&mut self, selector: &str, text: &str) {
        let point = self.point(&visible(&format!("{selector}:not(:disabled)"), text), [0.5, 0.5]);
        self.drag(&point, &point);
    }

    /// The middle of a square of a board that has White below and no hands.
    pub fn square(&mut self, board: &str, square: &str, size: u8) -> Value {
        let [file, rank] = [square.as_bytes()[0] - b'a', square.as_bytes()[1] - b'1']
            .map(|line| (f64::from(line) + 0.5) / f64::from(size));
        self.point(&visible(&format!("{board} .picture"), ""), [file, 1.0 - rank])
    }

    /// A point of the element, once it has come to rest there with nothing on top of it. A board takes its picture's clicks.
    fn point(&mut self, element: &str, [right, down]: [f64; 2]) -> Value {
        self.wait(&format!(
            "(async () => {{
                const element = {element};
                if (!element) return false;
                element.scrollIntoView({{ block: 'nearest' }});
                const before = element.getBoundingClientRect();
                await new Promise(requestAnimationFrame);
                await new Promise(requestAnimationFrame);
                const box = element.getBoundingClientRect();
                const [x, y] = [box.x + {right} * box.width, box.y + {down} * box.height];
                const rests = box.x === before.x && box.y === before.y;
                const target = element.closest('variant-board') ?? element;
                return rests && target.contains(document.elementFromPoint(x, y)) && {{ x, y }};
            }})()"
        ))
    }

    pub fn drag(&mut self, from: &Value, to: &Value) {
        for (kind, point) in [("mousePressed", from), ("mouseMoved", to), ("mouseReleased", to)] {
            self.call(
                "Input.dispatchMouseEvent",
                json!({ "type": kind, "x": point["x"], "y": point["y"], "button": "left", "clickCount": 1 }),
            );
        }
    }

    /// A finger goes down on the first point, and up on the last.
    pub fn touch(&mut self, points: &[&Value]) {
        for (index, point) in points.iter().enumerate() {
            self.call(
                "Input.dispatchTouchEvent",
                json!({ "type": if index == 0 { "touchStart" } else { "touchMove" }, "touchPoints": [point] }),
            );
        }
        self.call("Input.dispatchTouchEvent", json!({ "type": "touchEnd", "touchPoints": [] }));
    }

    pub fn write(&mut self, text: &str) {
        self.call("Input.insertText", json!({ "text": text }));
    }

    pub fn press(&mut self, keys: &[&str]) {
        for key in keys {
            let text = if *key == "Enter" { "\r" } else { "" };
            self.call("Input.dispatchKeyEvent", json!({ "type": "keyDown", "key": key, "text": text }));
            self.call("Input.dispatchKeyEvent", json!({ "type": "keyUp", "key": key }));
        }
    }
}

fn visible(selector: &str, text: &str) -> String {
    format!(
        "[...document.querySelectorAll({selector:?})].find((it) => it.checkVisibility() && it.textContent.includes({text:?}))"
    )
}

impl Drop for Browser {
    fn drop(&mut self) {
        // It ends with all of its processes once the pipe is closed.
        drop(self.child.stdin.take());
        _ = self.child.wait();
    }
}
