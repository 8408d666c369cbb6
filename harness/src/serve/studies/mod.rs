//! Measuring from the page. A job runs this program's own `run` or `balance` on one study, and only one runs at a time.

mod balance;
mod measure;
mod process;
mod version;

use std::fs;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

use anyhow::{Result, bail};
use rulesmith_workbench::measure::{Failure, Order, Version};
use serde_json::{Value, json};

use self::version::Versions;
use crate::input::STACK_BYTES;

pub struct Studies {
    place: Place,
    running: Mutex<Option<(Arc<Job>, JoinHandle<()>)>>,
}

/// Where jobs work, and with how many threads.
#[derive(Clone)]
struct Place {
    study: PathBuf,
    versions: Versions,
    threads: Option<u64>,
}

struct Job {
    place: Place,
    /// `measure` or `balance`.
    kind: &'static str,
    version: u32,
    should_stop: AtomicBool,
    /// What it is doing, in words.
    activity: Mutex<String>,
}

impl Studies {
    pub fn new(study: PathBuf, threads: Option<u64>) -> Self {
        Self { place: Place { versions: Versions::of(&study), study, threads }, running: Mutex::default() }
    }

    /// Starts to measure a rule file, or goes on with it.
    pub fn measure(&self, order: &Order) -> Result<()> {
        self.start("measure", |versions| versions.open(|known, next| order.version(known, next)), measure::run)
    }

    pub fn balance(&self, order: &balance::Order) -> Result<()> {
        self.start("balance", |versions| order.version(versions), balance::run)
    }

    /// Returns once the job has ended.
    pub fn stop(&self) {
        if let Some((job, thread)) = locked(&self.running).take() {
            job.should_stop.store(true, Ordering::Relaxed);
            _ = thread.join();
        }
    }

    /// The versions that have been measured, and the job that is running.
    pub fn status(&self) -> Result<Value> {
        let running = locked(&self.running);
        let job = running
            .as_ref()
            .filter(|(_, thread)| !thread.is_finished())
            .map(|(job, _)| json!({ "kind": job.kind, "version": job.version, "activity": *locked(&job.activity) }));
        Ok(
            json!({ "study": self.place.study.display().to_string(), "job": job, "versions": self.place.versions.all() }),
        )
    }

    /// The page called `name`, which is that of a version or of its balance.
    pub fn report(&self, name: &str) -> Option<Vec<u8>> {
        let (number, ending) = name.split_once('.').filter(|(_, ending)| ["html", "balance.html"].contains(ending))?;
        fs::read(self.place.versions.path(number.parse().ok()?, ending)).ok()
    }

    fn start(
        &self,
        kind: &'static str,
        choose: impl FnOnce(&Versions) -> Result<Version>,
        work: fn(&Job, &mut Version) -> Result<()>,
    ) -> Result<()> {
        let mut running = locked(&self.running);
        if running.as_ref().is_some_and(|(_, thread)| !thread.is_finished()) {
            bail!("A run is under way. Stop it first; it can be continued later.");
        }
        let mut version = choose(&self.place.versions)?;
        self.place.versions.save(&version)?;
        let (place, activity) = (self.place.clone(), Mutex::new("Starting".into()));
        let job = Arc::new(Job { place, kind, version: version.number, should_stop: false.into(), activity });
        let own = Arc::clone(&job);
        let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            let error = work(&own, &mut version).err();
            version.failure = error.map(|error| Failure { kind: kind.into(), error: format!("{error:#}") });
            if let Err(error) = own.place.versions.save(&version) {
                crate::progress::say(format_args!("warning: {error:#}"));
            }
        })?;
        *running = Some((job, thread));
        Ok(())
    }
}

impl Job {
    fn is_stopping(&self) -> bool {
        self.should_stop.load(Ordering::Relaxed) || crate::interrupt::is_requested()
    }

    fn tell(&self, activity: String) {
        *locked(&self.activity) = activity;
    }

    /// Keeps the study's report for this version, since the next run replaces it.
    fn keep_report(&self, ending: &str) -> Result<()> {
        let report = fs::read(self.place.study.join("report.html"))?;
        crate::files::write_atomically(&self.place.versions.path(self.version, ending), &report)
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
