//! One command of this program, in a process of its own. It has its own threads and a low priority, so the page stays quick.

use std::env;
use std::io::{BufRead, BufReader, Read, Seek};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::{fs, thread};

use anyhow::{Context, Result, bail};

use super::Place;

pub struct Process {
    child: Child,
    output: fs::File,
    /// The lines of its standard error.
    lines: Receiver<String>,
    said: Vec<String>,
}

impl Place {
    /// `arguments`, and the option that names the study.
    pub fn command(&self, arguments: &[String]) -> Vec<String> {
        [arguments, &[format!("--out={}", self.study.display())]].concat()
    }

    pub fn start(&self, arguments: &[String]) -> Result<Process> {
        let (output, mut command) = (tempfile::tempfile()?, Command::new(env::current_exe()?));
        command.args(self.command(arguments)).args(self.threads.map(|threads| format!("--threads={threads}")));
        command.stdin(Stdio::null()).stdout(output.try_clone()?).stderr(Stdio::piped());
        let mut child = command.spawn().context("cannot start the run")?;
        #[cfg(unix)]
        {
            // Without the lower priority it works as well.
            _ = rustix::process::setpriority_process(Some(rustix::process::Pid::from_child(&child)), 10);
        }
        let (errors, (sender, lines)) = (child.stderr.take().expect("it is piped"), mpsc::channel());
        thread::spawn(move || {
            BufReader::new(errors).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Ok(Process { child, output, lines, said: Vec::new() })
    }
}

impl Process {
    /// What it has printed, once it has ended well. An error is its own.
    pub fn outcome(&mut self) -> Result<Option<String>> {
        let Some(status) = self.child.try_wait()? else { return Ok(None) };
        if !status.success() {
            self.said.extend(self.lines.iter());
            let said = self.said.join("\n");
            match said.split_once("error: ") {
                Some((_, cause)) => bail!("{cause}"),
                None => bail!("the run was ended from outside ({status}); it can be continued"),
            }
        }
        let mut printed = String::new();
        self.output.rewind()?;
        self.output.read_to_string(&mut printed)?;
        Ok(Some(printed))
    }

    /// Its last word on how far it is, such as `learning: 1200/4000 games, at most 2 minutes left`.
    pub fn progress(&mut self) -> Option<&str> {
        self.said.extend(self.lines.try_iter());
        self.said.iter().rev().find(|line| line.ends_with(" left")).map(String::as_str)
    }
}

/// A study survives that, and loses at most the last second of play or the stage of learning that was under way.
impl Drop for Process {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
