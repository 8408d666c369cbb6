//! Playing the games that a plan lacks, on all threads, and storing them as they finish.

mod learning;
mod rounds;
mod table;

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use rayon::prelude::*;
use rulesmith_engine::Player;

pub use self::rounds::{Goal, play_to_goal};
use self::table::{IdleEngines, Table};
use crate::interrupt;
use crate::outside::Recipe;
use crate::plan::{Definition, Plan};
use crate::progress::Progress;
use crate::store::{Played, Store};

/// A crash loses at most this much play.
const SAVE_INTERVAL: Duration = Duration::from_secs(1);
/// Finished games wait for the database in a queue of this length, and then the players wait.
const UNSAVED_GAMES: usize = 4096;
/// A run stops after this many engine faults in a row, or this many more than one for every fifty games.
const FAULT_ALLOWANCE: u64 = 5;

/// Who may be seated: our player before it learns, and the outside engines.
pub struct Cast {
    pub player: Player,
    pub engines: Vec<Recipe>,
}

/// Plays what `plan` wants and `store` lacks, until that is done or Ctrl-C is pressed. Gives the games played.
fn play_missing(plan: &Plan, cast: &Cast, store: &mut Store) -> Result<u64> {
    // Rule sets that differ only in name are one sample.
    let mut wanted = BTreeMap::<&Definition, u64>::new();
    for sample in &plan.samples {
        wanted.entry(&sample.definition).and_modify(|games| *games = sample.games.max(*games)).or_insert(sample.games);
    }
    let mut lacking = Vec::new();
    for (definition, games) in wanted {
        let gaps = store.gaps(&definition.id(), 0..games, false)?;
        lacking.extend((!gaps.is_empty()).then_some((definition, gaps)));
    }
    let Some(players) = learning::players(lacking.iter().map(|(definition, _)| *definition), cast, store)? else {
        return Ok(0);
    };

    let total = lacking.iter().flat_map(|(_, gaps)| gaps).map(|gap| gap.end - gap.start).sum();
    let (progress, idle) = (Progress::new("playing", total), IdleEngines::default());
    let tables = lacking.iter().map(|(definition, _)| Table::new(definition, cast, &players, &idle));
    let tables = tables.collect::<Result<Vec<_>>>()?;
    let jobs = interleaved(tables.iter().zip(lacking.iter().map(|(_, gaps)| &gaps[..])));

    let (sender, finished) = mpsc::sync_channel(UNSAVED_GAMES);
    thread::scope(|scope| {
        // The players stop when there is nobody left to receive a game, or at Ctrl-C.
        scope.spawn(move || jobs.par_bridge().try_for_each(|(table, number)| sender.send(table.play(number)?).ok()));
        save_as_they_finish(finished, store, &progress)
    })
}

/// One missing game of each sample in turn, so that a run that is cut short has about as many of each.
fn interleaved<'a, T: Copy + Send>(
    samples: impl Iterator<Item = (T, &'a [Range<u64>])>,
) -> impl Iterator<Item = (T, u64)> + Send {
    let mut queue =
        std::collections::VecDeque::from_iter(samples.map(|(table, gaps)| (table, gaps.iter().cloned().flatten())));
    std::iter::from_fn(move || {
        loop {
            let (table, mut numbers) = queue.pop_front()?;
            if let Some(number) = numbers.next() {
                queue.push_back((table, numbers));
                return Some((table, number));
            }
        }
    })
}

fn save_as_they_finish(finished: Receiver<Played>, store: &mut Store, progress: &Progress) -> Result<u64> {
    let (mut games, mut faults, mut faults_in_a_row) = (0, 0, 0);
    while let Ok(first) = finished.recv() {
        let deadline = Instant::now() + SAVE_INTERVAL;
        let more = std::iter::from_fn(|| finished.recv_timeout(deadline.checked_duration_since(Instant::now())?).ok());
        let (mut batch, mut is_hopeless) = (Vec::new(), false);
        for played in std::iter::once(first).chain(more) {
            progress.count_game();
            match &played.game {
                Ok(_) => (games, faults_in_a_row) = (games + 1, 0),
                Err(fault) => {
                    progress.warn(format_args!("game {} is left out: {} in {}", fault.number, fault.cause, fault.fen));
                    (faults, faults_in_a_row) = (faults + 1, faults_in_a_row + 1);
                }
            }
            batch.push(played);
            is_hopeless = faults_in_a_row >= FAULT_ALLOWANCE || faults > FAULT_ALLOWANCE + games / 50;
            if is_hopeless {
                // The games in progress stop at their next move.
                interrupt::abandon_games();
                batch.extend(finished.iter());
                break;
            }
        }
        store.save(&batch).context("cannot save the games; those saved before are kept")?;
        if is_hopeless {
            bail!("stopped after {faults} engine faults; the finished games are kept, and the same command continues");
        }
    }
    Ok(games)
}
