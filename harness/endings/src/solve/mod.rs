//! Retrograde analysis, with nothing from the rules but their moves forward.
//!
//! A [`survey`] of each class finds the classes that it leads to, and the [`plan`] orders them into components: classes
//! that lead to each other, and otherwise only to those that are solved. The [`forward`] pass visits every position of a
//! component once and notes its moves. The [`backward`] pass follows those notes from the finished games.

mod backward;
mod component;
mod cost;
mod forward;
mod perpetual;
mod plan;
mod shifts;
mod survey;
mod tables;
mod visitor;

use std::ops::ControlFlow;

use self::component::Component;
use self::plan::Plan;
pub use self::tables::Tables;
use crate::class::Class;
use crate::facts::Facts;
use crate::refusal::Refusal;

/// How far the work on one ending has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// Its material.
    pub ending: &'a str,
    /// The positions that have been visited, counting mirror images once.
    pub visited: u64,
    /// Those, and the others that are known to be needed.
    pub planned: u64,
}

pub type Watcher<'a> = &'a dyn Fn(Progress<'_>) -> ControlFlow<()>;

/// What the work on one ending may take, and who is told of it.
pub struct Effort<'a> {
    ending: &'a str,
    watcher: Watcher<'a>,
    /// In positions. One with many moves counts for several.
    budget: &'a mut u64,
    bytes: u64,
    visited: u64,
    planned: u64,
}

impl<'a> Effort<'a> {
    pub fn new(ending: &'a str, watcher: Watcher<'a>, budget: &'a mut u64, bytes: u64) -> Self {
        Self { ending, watcher, budget, bytes, visited: 0, planned: 0 }
    }

    /// Tells the watcher of some more positions, or of none.
    pub fn report(&mut self, visited: usize) -> Result<(), Refusal> {
        self.visited += visited as u64;
        let progress = Progress { ending: self.ending, visited: self.visited, planned: self.planned.max(self.visited) };
        (self.watcher)(progress).continue_value().ok_or(Refusal::Stopped)
    }

    /// Fails if the work would hold so many bytes. `cause` ends the message.
    fn afford_bytes(&self, bytes: u64, cause: impl FnOnce() -> String) -> Result<(), Refusal> {
        if bytes <= self.bytes {
            return Ok(());
        }
        let (needed, allowed) = (bytes.div_ceil(1_000_000), self.bytes / 1_000_000);
        Err(Refusal::Memory(format!(
            "it needs about {needed} MB of memory or more, where {allowed} are allowed{}",
            cause()
        )))
    }
}

/// Adds the table of `root`, and of all that it leads to.
pub fn solve(facts: &Facts<'_>, tables: &mut Tables, root: &Class, effort: &mut Effort<'_>) -> Result<(), Refusal> {
    facts.refusal.clone().map_or(Ok(()), Err)?;
    if tables.get(root).is_some() {
        return Ok(());
    }
    let mut plan = Plan::new(facts, tables, root, effort)?;
    while tables.get(root).is_none() {
        let members = plan.next_component(tables, effort)?;
        let mut component = Component::new(&plan, &members);
        let missing = forward::visit_all(facts, tables, &mut component, effort)?;
        if !missing.is_empty() {
            // The surveys have missed a rare move. The component may now be larger, or have to wait for another.
            drop(component);
            plan.add_successors(tables, missing, effort)?;
            continue;
        }
        backward::settle_all(&mut component, effort)?;
        let solved = component.into_tables();
        let classes = Vec::from_iter(solved.iter().map(|(class, _)| class.clone()));
        tables.extend(facts, solved);
        // A later ending must not rest on tables that have failed this test.
        perpetual::check(facts, tables, &classes, effort).inspect_err(|_| tables.clear())?;
    }
    Ok(())
}
