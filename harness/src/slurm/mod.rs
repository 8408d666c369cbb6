//! Running a study on a Slurm cluster.
//!
//! Each submission gets a folder in the study, with a copy of this program and an [order](order::Order) that holds all
//! that its tasks need. So nothing that changes while they wait can change a game. Each task writes a database of its
//! own there, because SQLite's locks cannot be trusted on a network file system, and a last job merges them.

mod guards;
mod order;
mod queue;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use self::order::Order;
pub use self::queue::Queue;
use crate::digest;
use crate::exit::refuse;
use crate::plan::{Plan, StudyOptions};
use crate::progress::say;
use crate::publish::publish_stored;
use crate::runner::{self, Cast};
use crate::store::{Store, is_busy};

const SUBMISSIONS: &str = "slurm";
const TASKS: &str = "tasks";
/// Marks a submission whose games are all in the study.
const GATHERED: &str = "gathered";

/// Opens a study that no job is at work on, and takes in the games of its earlier submissions.
pub fn open(options: &StudyOptions) -> Result<(Store, Queue)> {
    if std::path::absolute(&options.out)?.to_str().is_none_or(|path| path.contains('\\')) {
        refuse!(
            "Slurm cannot write logs below a path with a backslash, or one that is not UTF-8; choose another --out"
        );
    }
    let queue = Queue::new(&options.sbatch, options.threads.count())?;
    let mut store = Store::open_to_write(&options.out)?;
    let earlier = submissions(store.folder());
    if let Some(job) = queue::first_unfinished(&earlier)? {
        refuse!("Slurm's job {job} is still at work on {}; wait for it, or cancel it", store.folder().display());
    }
    earlier.iter().try_for_each(|submission| gather(submission, &mut store))?;
    Ok((store, queue))
}

/// Learns, and submits the shards that lack games. Gives `false` after Ctrl-C.
pub fn submit(plan: &Plan, cast: Cast, (mut store, queue): (Store, Queue), options: &StudyOptions) -> Result<bool> {
    // A broken invariant should stop the study before the cluster has played it. A search tests only what it finds.
    if !plan.is_round {
        digest::find_edge_cases(&mut digest::describe(plan)?)?;
    }
    store.save_plan(plan)?;

    let mut tasks = runner::lacking(plan, &store)?;
    tasks.retain(|lacking| !lacking.is_empty());
    if tasks.is_empty() {
        say("The study already has every game.");
        return publish_stored(plan, &store, store.folder(), options.json).map(|()| true);
    }
    let samples = std::collections::BTreeSet::from_iter(tasks.iter().flatten().map(|(definition, _)| definition));
    let Some(players) = runner::learn(samples.into_iter(), &cast.player, &mut store)? else { return Ok(false) };

    let (count, games) = (tasks.len(), tasks.iter().flatten().map(|(_, gaps)| gaps.len()).sum::<u64>());
    let folder = new_submission(store.folder())?;
    Order::new(plan, cast, &players, tasks)?.write(&folder)?;
    let arrays = queue.submit_tasks(&folder, count)?;
    // The last job needs the study, and may start at once.
    drop(store);
    let last = queue.submit_gathering(&folder, &arrays)?;
    if options.json {
        let answer = serde_json::json!({ "games": games, "tasks": count, "arrays": arrays, "merge": last });
        writeln!(io::stdout(), "{answer}")?;
    }
    say(format_args!("Submitted {games} games in {count} of {} tasks, as job {}.", plan.shards, arrays.join(", ")));
    let task = if plan.is_round {
        "gather them, and the same command then goes on".into()
    } else {
        format!("write {}", options.out.join("report.html").display())
    };
    say(format_args!("Job {last} will {task}; the logs are in {}", folder.display()));
    Ok(true)
}

/// Plays one task of a submission into a database of its own.
pub fn play_task(submission: &Path, index: usize) -> Result<()> {
    let submission = submission.canonicalize()?;
    let order = Order::read(&submission)?;
    let mut store = Store::open_to_write(&submission.join(TASKS).join(index.to_string()))?;
    let games = order.carry_out(index, &mut store)?;
    say(format_args!("Played {games} games."));
    Ok(())
}

/// Merges a submission's games into its study, and writes the report. Gives whether the study is whole.
pub fn finish(submission: &Path) -> Result<bool> {
    let submission = submission.canonicalize()?;
    let mut store = Store::open_to_write(submission.ancestors().nth(2).context("the submission is in no study")?)?;
    gather(&submission, &mut store)?;
    let plan = store.plan()?;
    let missing = runner::describe_lacking(&plan, &store)?;
    missing.iter().for_each(say);
    match plan.how_to_go_on() {
        Some(advice) => say(advice),
        None => publish_stored(&plan, &store, store.folder(), false)?,
    }
    Ok(missing.is_empty())
}

/// A task whose database is lost or damaged costs only its own games, which the next submission plays again. One
/// that is only busy stops the merge, so that its games are gathered later.
fn gather(submission: &Path, store: &mut Store) -> Result<()> {
    let sound = |task: fs::DirEntry| match Store::open_to_read(&task.path())
        .and_then(|task| task.check_games().map(|()| task))
    {
        Err(error) if !is_busy(&error) => {
            say(format_args!("warning: a task is passed over: {error:#}"));
            None
        }
        opened => Some(opened),
    };
    store.merge(fs::read_dir(submission.join(TASKS)).into_iter().flatten().flatten().filter_map(sound))?;
    Ok(fs::write(submission.join(GATHERED), "")?)
}

/// Those whose games may not be in the study yet.
fn submissions(study: &Path) -> Vec<PathBuf> {
    let folders = fs::read_dir(study.join(SUBMISSIONS)).into_iter().flatten().flatten().map(|entry| entry.path());
    folders.filter(|folder| folder.join(order::FILE).exists() && !folder.join(GATHERED).exists()).collect()
}

fn new_submission(study: &Path) -> Result<PathBuf> {
    let mut folders = (1..).map(|number: u64| study.join(SUBMISSIONS).join(number.to_string()));
    let folder = folders.find(|folder| !folder.exists()).expect("the numbers do not end");
    fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
    Ok(folder.canonicalize()?)
}
