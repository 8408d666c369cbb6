//! Having the players learn the rule sets, once for each study.

use std::collections::BTreeMap;
use std::sync::mpsc;
use std::thread;

use anyhow::Result;
use rayon::prelude::*;
use rulesmith_engine::Player;

use super::Cast;
use crate::interrupt;
use crate::plan::{Definition, Lesson};
use crate::progress::Progress;
use crate::store::Store;

pub type Players = BTreeMap<Lesson, Player>;

/// The learned players that `samples` need: from the store, or else learned now and stored as each finishes. Gives
/// `None` after Ctrl-C.
pub fn players<'a>(
    samples: impl Iterator<Item = &'a Definition>,
    cast: &Cast,
    store: &Store,
) -> Result<Option<Players>> {
    let (mut players, mut to_learn) = (Players::new(), BTreeMap::new());
    for definition in samples {
        for lesson in definition.lessons() {
            match store.player(&lesson.id())? {
                Some(player) => _ = players.insert(lesson, player),
                None => _ = to_learn.insert(lesson, definition.compile_rules()?),
            }
        }
    }

    let progress = Progress::new("learning", to_learn.keys().map(|lesson| lesson.games).sum());
    let carry_on = || {
        progress.count_game();
        !interrupt::is_requested()
    };
    let (sender, learned) = mpsc::channel();
    thread::scope(|scope| {
        scope.spawn(move || {
            to_learn.into_par_iter().try_for_each(|(lesson, rules)| {
                let player = lesson.course().teach(&cast.player, &rules, carry_on)?;
                sender.send((lesson, player)).ok()
            })
        });
        learned.into_iter().try_for_each(|(lesson, player)| {
            store.save_player(&lesson.id(), &player).map(|()| _ = players.insert(lesson, player))
        })
    })?;
    Ok((!interrupt::is_requested()).then_some(players))
}
