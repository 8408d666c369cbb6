//! A plain file host with the static site, which `harness/site/make` has built.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

pub struct FileHost {
    child: Child,
    #[allow(dead_code, reason = "only the benchmark reads it")]
    pub folder: PathBuf,
    /// That of the site, which is not at the host's root.
    pub address: String,
}

impl FileHost {
    pub fn start() -> Self {
        let target = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
        let folder = target.join("site");
        assert!(folder.join("index.html").exists(), "harness/site/make has not built {}", folder.display());
        let mut python = Command::new("python3");
        python.args(["-u", "-m", "http.server", "0", "--bind", "127.0.0.1", "--directory"]).arg(target);
        let mut child = python.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("python3 is on PATH");
        let greeting = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let root = greeting.split(['(', ')']).nth(1).unwrap();
        Self { child, folder, address: format!("{root}site/") }
    }
}

impl Drop for FileHost {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
