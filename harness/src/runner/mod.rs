//! Playing the games that a plan lacks, on all threads, and storing them as they finish.

mod learning;
mod rounds;
mod side;
mod table;

use std::collections::{BTreeMap, VecDeque};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use rayon::prelude::*;
use rulesmith_engine::Player;

pub use self::learning::{Class, Players, learn};
pub use self::rounds::{Goal, play_to_goal};
use self::side::IdleEngines;
use self::table::Table;
use crate::book::Book;
use crate::interrupt;
use crate::outside::Recipe;
use crate::plan::{Definition, Gaps, Plan, Shard};
use crate::progress::Progress;
use crate::store::{Played, Store, Yield};

/// A crash loses at most this much play.
const SAVE_INTERVAL: Duration = Duration::from_secs(1);
/// Finished games wait for the database in a queue of this length, and then the players wait.
const UNSAVED_GAMES: usize = 4096;
/// A run stops after this many faults in a row, or this many more than one for every fifty games.
const FAULT_ALLOWANCE: u64 = 5;

/// What games need beyond their definitions: our player before it learns, the outside engines, and the opening books
/// by their identities.
pub struct Cast {
    pub player: Player,
    pub engines: Vec<Recipe>,
    pub books: BTreeMap<String, Book>,
}

/// The samples that lack games, each with those games.
pub type Lacking = Vec<(Definition, Gaps)>;

/// What each of the plan's shards lacks.
pub fn lacking(plan: &Plan, store: &Store) -> Result<Vec<Lacking>> {
    let mut shards = vec![Lacking::new(); plan.shards as usize];
    for (definition, games) in plan.wanted() {
        for (lacking, gaps) in shards.iter_mut().zip(store.gaps(&definition.id(), games, plan.shards, false)?) {
            lacking.extend((!gaps.is_empty()).then(|| (definition.clone(), gaps)));
        }
    }
    Ok(shards)
}

/// Says in a few lines which of the plan's games are missing. Empty if none is.
pub fn describe_lacking(plan: &Plan, store: &Store) -> Result<Vec<String>> {
    const SHOWN: usize = 20;
    let shards = lacking(plan, store)?;
    let describe = |(definition, gaps): &(Definition, Gaps)| {
        let numbers = Vec::from_iter(gaps.numbers().take(4).map(|number| number.to_string())).join(", ");
        let more = if gaps.len() > 4 { ", …" } else { "" };
        format!("  shard {} lacks {} of {}: {numbers}{more}", gaps.shard(), gaps.len(), plan.title(definition))
    };
    let (games, count) =
        (shards.iter().flatten().map(|(_, gaps)| gaps.len()).sum::<u64>(), shards.iter().flatten().count());
    let mut lines = Vec::from_iter((games > 0).then(|| format!("Games still missing: {games}.")));
    lines.extend(shards.iter().flatten().take(SHOWN).map(describe));
    if count > SHOWN {
        let indices = shards.iter().filter_map(|lacking| Some(lacking.first()?.1.shard().index.to_string()));
        lines.push(format!("  and more; the shards that lack games are {}", Vec::from_iter(indices).join(", ")));
    }
    Ok(lines)
}

/// After a shard has been played to its end and `played` games were new, what it lacks is faults. They fail
/// the run if it finished no game, or if they are all of a sample.
pub fn check_faults(plan: &Plan, shard: Shard, played: u64, store: &Store) -> Result<()> {
    let (faulted, wanted) = (lacking(plan, store)?.swap_remove(shard.index as usize), plan.wanted());
    for (definition, gaps) in &faulted {
        if played == 0 || gaps.len() == shard.turns_before(wanted[definition]) {
            let title = plan.title(definition);
            bail!("every game of {title} that was tried ended in a fault; the same command tries them again");
        }
    }
    Ok(())
}

/// Learns and plays what a shard of `plan` lacks. Gives the games played.
pub fn play_missing(plan: &Plan, shard: Shard, cast: &Cast, store: &mut Store) -> Result<u64> {
    let lacking = lacking(plan, store)?.swap_remove(shard.index as usize);
    let players = learn(lacking.iter().map(|(definition, _)| definition), &cast.player, store)?;
    players.map_or(Ok(0), |players| play(&lacking, cast, &players, store))
}

/// Plays until all that is `lacking` is stored or Ctrl-C is pressed. Gives the games played.
pub fn play(lacking: &Lacking, cast: &Cast, players: &Players, store: &mut Store) -> Result<u64> {
    let progress = Progress::new("playing", lacking.iter().map(|(_, gaps)| gaps.len()).sum());
    let idle = IdleEngines::default();
    let tables = lacking.iter().map(|(definition, _)| Table::new(definition, cast, players, &idle));
    let tables = tables.collect::<Result<Vec<_>>>()?;
    let jobs = interleaved(tables.iter().zip(lacking.iter().map(|(_, gaps)| gaps)));

    let (sender, finished) = mpsc::sync_channel(UNSAVED_GAMES);
    thread::scope(|scope| {
        // The players stop when there is nobody left to receive a game, or at Ctrl-C.
        scope.spawn(move || jobs.par_bridge().try_for_each(|(table, number)| sender.send(table.play(number)?).ok()));
        save_as_they_finish(finished, store, &progress).inspect_err(|_| interrupt::abandon_games())
    })
}

/// One missing game of each sample in turn, so that a run that is cut short has about as many of each.
fn interleaved<'a, T: Copy + Send>(
    samples: impl Iterator<Item = (T, &'a Gaps)>,
) -> impl Iterator<Item = (T, u64)> + Send {
    let mut queue = VecDeque::from_iter(samples.map(|(table, gaps)| (table, gaps.numbers())));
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
                Yield::Blank(_) => {}
                Yield::Game(_) => (games, faults_in_a_row) = (games + 1, 0),
                Yield::Fault(fault) => {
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
        store
            .save(&batch)
            .context("cannot save the games; those saved before are kept, and the same command continues")?;
        if is_hopeless {
            bail!("stopped after {faults} faults; the finished games are kept, and the same command continues");
        }
    }
    Ok(games)
}
