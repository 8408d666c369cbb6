//! Somebody else's engine as a second opinion on the legal moves.

use std::sync::Mutex;

use anyhow::{Result, bail};
use rulesmith_checks::invariants::{Invariant, Verdict, same_moves};
use rulesmith_checks::{Subject, played_game, seeded, violation_at};
use rulesmith_rules::{Example, Position, Rules};

use crate::interrupt;
use crate::outside::{Engine, Recipe};

/// The engine takes about as long over these as the invariants take over one case.
const POSITIONS_PER_CASE: u64 = 4;
/// Random play spends the rest of a longer game in endings that are all alike.
const PLIES_PER_GAME: usize = 160;

/// Compares move lists along random games, since an engine need not accept a position that no game reaches.
pub struct Rival<'r> {
    oracle: Oracle,
    subject: Subject,
    rules: &'r Rules,
    seed: u64,
    games: u64,
    /// What is left of the current game, last position first.
    waiting: Vec<Position<'r>>,
    agreed: u64,
}

struct Oracle {
    name: String,
    /// The engine, until it fails; from then on, what it did wrong.
    engine: Mutex<Result<Engine, String>>,
}

impl<'r> Rival<'r> {
    pub fn start(recipe: &Recipe, rules: &'r Rules, seed: u64) -> Result<Self> {
        let engine = Mutex::new(Ok(Engine::start_or_refuse(recipe, rules.set())?));
        let (oracle, subject) = (Oracle { name: recipe.name.clone(), engine }, Subject::new(rules.set())?);
        Ok(Self { oracle, subject, rules, seed, games: 0, waiting: Vec::new(), agreed: 0 })
    }

    /// Compares the positions for this many cases, and gives a shrunk example of the first disagreement.
    pub fn compare(&mut self, cases: u64) -> Result<Option<Example>> {
        for _ in (0..cases * POSITIONS_PER_CASE).take_while(|_| !interrupt::is_requested()) {
            let position = self.next_position();
            let disagreement = violation_at(&self.oracle, &self.subject, &position);
            if let Err(fault) = self.oracle.engine.get_mut().expect("no panic holds the lock") {
                bail!("the engine `{}` {fault}", self.oracle.name);
            }
            if disagreement.is_some() {
                return Ok(disagreement);
            }
            self.agreed += 1;
        }
        Ok(None)
    }

    /// The engine's name, and the number of positions on which it has agreed.
    pub fn agreed(&self) -> (String, u64) {
        (self.oracle.name.clone(), self.agreed)
    }

    fn next_position(&mut self) -> Position<'r> {
        self.waiting.pop().unwrap_or_else(|| {
            let game = seeded(self.seed, self.games, |u| played_game(u, self.rules, PLIES_PER_GAME));
            self.games += 1;
            self.waiting = game.plies().map(|(position, _)| position).chain([game.position().clone()]).collect();
            self.waiting.reverse();
            self.next_position()
        })
    }
}

impl Invariant for Oracle {
    fn name(&self) -> &'static str {
        "engine"
    }

    /// An engine that has failed has no opinion, so its fault is kept for the caller and is no violation.
    fn check_position(&self, _: &Subject, position: &Position<'_>) -> Verdict {
        let mut engine = self.engine.lock().expect("no panic holds the lock");
        match engine.as_mut().map(|engine| engine.list_moves(position)) {
            Ok(Ok(theirs)) => {
                let ours = position.legal_moves().into_iter().map(|mv| position.uci(mv)).collect();
                return same_moves(ours, theirs, &format!("the engine `{}`", self.name));
            }
            Ok(Err(fault)) => *engine = Err(format!("{fault}, in the position {}", position.fen())),
            Err(_) => {}
        }
        Ok(())
    }
}
