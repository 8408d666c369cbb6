//! A folder to run the program in.

use std::fs;
use std::path::PathBuf;

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;

/// Options that make a study quick.
pub const QUICK: &str = "--nodes 50 --learn 0";

/// The built-ins that Debian's Fairy-Stockfish has.
pub const FAIRY_RULES: &str = "chess chess960 no-castling king-of-the-hill amazon three-check horde antichess \
                               racing-kings extinction knightmate";

pub struct Sandbox(TempDir);

/// What a command printed, and its exit status.
pub struct Output {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The program with `arguments`, which are split as a shell would.
    pub fn command(&self, arguments: &str) -> std::process::Command {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_rulesmith"));
        command.current_dir(self.0.path()).args(shlex::split(arguments).unwrap());
        command
    }

    pub fn feed(&self, arguments: &str, input: impl Into<Vec<u8>>) -> Output {
        let output = Command::from_std(self.command(arguments)).write_stdin(input).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Output { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    pub fn attempt(&self, arguments: &str) -> Output {
        self.feed(arguments, "")
    }

    /// Runs a command that must succeed.
    pub fn run(&self, arguments: &str) -> Output {
        let output = self.attempt(arguments);
        assert_eq!(output.status, Some(0), "{arguments}\n{}", output.stderr);
        output
    }

    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{arguments} --json")).stdout).unwrap()
    }

    /// The games of a study's last plan.
    pub fn games(&self, study: &str) -> Vec<Value> {
        self.run(&format!("export {study} --format jsonl")).json_lines()
    }

    /// Starts a command, and leaves it running.
    #[cfg(unix)]
    pub fn start(&self, arguments: &str) -> std::process::Child {
        use std::process::Stdio;
        self.command(arguments).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    }

    /// Changes a study's database behind the program's back.
    pub fn tamper(&self, study: &str, sql: &str) {
        rusqlite::Connection::open(self.path(study).join("games.sqlite")).unwrap().execute_batch(sql).unwrap();
    }

    pub fn database(&self, study: &str) -> Vec<u8> {
        fs::read(self.path(study).join("games.sqlite")).unwrap()
    }

    /// Runs a command that must be refused as bad input, with a message that holds `cause`.
    pub fn refuses(&self, arguments: &str, cause: &str) {
        let output = self.attempt(arguments);
        assert_eq!(output.status, Some(2), "{arguments}\n{}", output.stderr);
        assert!(output.stderr.contains(cause), "{arguments}\n{}", output.stderr);
    }
}

impl Output {
    pub fn json_lines(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// One field of each item of a JSON array.
pub fn column(items: &Value, field: &str) -> Value {
    items.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

/// Where Debian installs Fairy-Stockfish, unless `FAIRY_STOCKFISH` says otherwise.
pub fn fairy_stockfish() -> String {
    std::env::var("FAIRY_STOCKFISH").unwrap_or("/usr/games/fairy-stockfish".into())
}

/// Runs a script of the folder `tests`, with the program as its argument.
pub fn python_succeeds(script: &str) -> bool {
    let script = format!("{}/../tests/{script}", env!("CARGO_MANIFEST_DIR"));
    std::process::Command::new("python3").args([&script, env!("CARGO_BIN_EXE_rulesmith")]).status().unwrap().success()
}
