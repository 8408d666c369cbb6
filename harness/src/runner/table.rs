//! One sample made ready to play: its rules compiled, and its players at hand.

use std::sync::Mutex;

use anyhow::Result;
use rand::Rng;
use rulesmith_engine::{Chooser, Limits, Opening, Player, play_game};
use rulesmith_rules::{Game, Move, Position, Rules};

use super::Cast;
use super::learning::Players;
use crate::outside::{self, Engine, Fault, Recipe};
use crate::plan::{Definition, Seat};
use crate::store::{EngineFault, Played};
use crate::{input, interrupt};

pub struct Table<'a> {
    id: String,
    definition: &'a Definition,
    rules: Rules,
    /// Game `n` is played by the player at `n` modulo their number.
    players: Vec<&'a Player>,
    /// For White and for Black.
    recipes: [Option<&'a Recipe>; 2],
    idle: &'a IdleEngines,
}

/// Why a game did not reach its end.
enum Stop {
    Interrupt,
    Fault { fen: String, cause: String },
}

impl<'a> Table<'a> {
    pub fn new(
        definition: &'a Definition,
        cast: &'a Cast,
        learned: &'a Players,
        idle: &'a IdleEngines,
    ) -> Result<Self> {
        let mut players: Vec<&Player> = definition.lessons().iter().map(|lesson| &learned[lesson]).collect();
        if players.is_empty() {
            players.push(&cast.player);
        }
        let recipe = |seat: &Seat| {
            seat.engine
                .as_ref()
                .map(|engine| outside::find(&cast.engines, &engine.name).map(|at| &cast.engines[at]))
                .transpose()
        };
        let rules = definition.compile_rules()?;
        input::position(&rules, definition.fen.as_deref())?;
        let recipes = [recipe(&definition.seats[0])?, recipe(&definition.seats[1])?];
        Ok(Self { id: definition.id(), definition, rules, players, recipes, idle })
    }

    /// Plays one game. Gives `None` after Ctrl-C.
    pub fn play(&self, number: u64) -> Option<Played> {
        let mut stream = self.definition.stream(number);
        let mut opening = Opening::new(stream.next_u64());
        opening.plies = self.definition.opening_plies;
        let start = match &self.definition.fen {
            Some(fen) => Position::from_fen(&self.rules, fen).expect("checked in `new`"),
            None => self.rules.start_numbered((stream.next_u64() % u64::from(self.rules.start_count())) as u32),
        };

        let player = (number % self.players.len() as u64) as usize;
        let mut sides = [0, 1].map(|color| {
            let nodes = self.definition.seats[color].nodes;
            let own = rulesmith_engine::Seat::new(self.players[player], &self.rules, nodes);
            Side { table: self, own, nodes, recipe: self.recipes[color], engine: None }
        });
        let game = match play_game(start, &mut sides, opening) {
            Ok(mut game) => {
                (game.number, game.player) = (number, player as u32);
                Ok(game)
            }
            Err(Stop::Interrupt) => return None,
            Err(Stop::Fault { fen, cause }) => Err(EngineFault { number, fen, cause }),
        };
        for side in sides {
            if let (Some(recipe), Some(engine)) = (side.recipe, side.engine) {
                self.idle.put(recipe, &self.definition.rules, engine);
            }
        }
        Some(Played { sample: self.id.clone(), game })
    }
}

/// One colour in one game. Our player makes the sampled opening plies even for an outside engine.
struct Side<'t> {
    table: &'t Table<'t>,
    own: rulesmith_engine::Seat,
    nodes: u64,
    recipe: Option<&'t Recipe>,
    /// Taken for its first move, and dropped at a fault so that the next game gets a new process.
    engine: Option<Engine>,
}

impl Chooser for Side<'_> {
    type Error = Stop;

    fn choose(&mut self, game: &Game<'_>, limits: Limits<'_>) -> Result<(Move, i16), Stop> {
        let choice = match self.recipe.filter(|_| limits.noise == 0) {
            Some(recipe) => self.ask(recipe, game).map_err(|fault| Stop::Fault {
                fen: game.position().fen(),
                cause: format!("the engine `{}` {fault}", recipe.name),
            }),
            None => {
                let mut limits = limits;
                limits.stop = Some(&interrupt::REQUESTED);
                let Ok(choice) = self.own.choose(game, limits);
                Ok(choice)
            }
        };
        // A search that was cut short chose another move than a whole one would have.
        if interrupt::is_requested() { Err(Stop::Interrupt) } else { choice }
    }
}

impl Side<'_> {
    fn ask(&mut self, recipe: &Recipe, game: &Game<'_>) -> Result<(Move, i16), Fault> {
        let Table { idle, definition, rules, .. } = self.table;
        let mut engine = match self.engine.take().or_else(|| idle.take(recipe, &definition.rules)) {
            Some(engine) => engine,
            None => Engine::start(recipe, rules.set())?,
        };
        let choice = engine.choose(game, self.nodes)?;
        self.engine = Some(engine);
        Ok(choice)
    }
}

/// Engines between games, each with its name and the rules that it was told. Starting one costs more than a game.
#[derive(Default)]
pub struct IdleEngines(Mutex<Vec<(String, String, Engine)>>);

impl IdleEngines {
    /// An engine that is ready for a new game. One that does not answer is dropped, and costs no game.
    fn take(&self, recipe: &Recipe, rules: &str) -> Option<Engine> {
        let mut idle = self.0.lock().ok()?;
        let index = idle.iter().rposition(|(name, told, _)| *name == recipe.name && told == rules)?;
        let (.., mut engine) = idle.remove(index);
        drop(idle);
        engine.new_game().is_ok().then_some(engine)
    }

    fn put(&self, recipe: &Recipe, rules: &str, engine: Engine) {
        let Ok(mut idle) = self.0.lock() else { return };
        idle.push((recipe.name.clone(), rules.into(), engine));
        if idle.len() > 16 + 4 * rayon::current_num_threads() {
            idle.remove(0);
        }
    }
}
