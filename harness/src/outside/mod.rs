//! Other people's engines, spoken to in UCI. Our rules stay the referee.

mod command_line;
mod dialect;
mod info;
mod process;

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use rulesmith_checks::{played_game, seeded};
use rulesmith_rules::{Game, Move, Position, RuleSet, Rules, nearest};
use serde::{Deserialize, Serialize};

use self::dialect::Dialect;
pub use self::process::Fault;
use self::process::Process;
use crate::exit::{bad_input, refuse};
use crate::input::between;
use crate::words;

/// An engine gets its timeout, and on top of that as long as its nodes would take at this rate.
const SLOWEST_NODES_A_SECOND: u64 = 10_000;
/// The random games along which an engine must list our moves, if it has read the rules from a section.
const CHECKED_GAMES: u64 = 8;
const CHECKED_PLIES: usize = 120;

#[derive(Args)]
#[command(next_help_heading = "Outside engines")]
pub struct EngineArgs {
    /// Names an outside UCI engine. COMMAND is split into words as a shell would, but no shell runs it
    #[arg(long = "engine", value_name = "NAME=COMMAND")]
    engines: Vec<String>,
    /// Sets one of an engine's UCI options
    #[arg(long = "engine-option", value_name = "NAME:OPTION=VALUE")]
    options: Vec<String>,
    /// How long an engine may stay silent before it counts as hung; a search gets a second more for each 10,000 nodes
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = between(1, 86_400))]
    engine_timeout: u64,
}

/// How to start one engine.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Recipe {
    pub name: String,
    words: Vec<String>,
    pub options: BTreeMap<String, String>,
    timeout: Duration,
}

impl EngineArgs {
    pub fn recipes(&self) -> Result<Vec<Recipe>> {
        let mut recipes: Vec<Recipe> = Vec::new();
        for text in &self.engines {
            let is_name = |name: &str| name.starts_with(char::is_alphabetic) && !name.contains([':', '@', '/', ' ']);
            let Some((name, command)) = text.split_once('=').filter(|(name, _)| is_name(name)) else {
                refuse!("--engine {text:?} is not NAME=COMMAND, such as fairy=fairy-stockfish");
            };
            let Some(words) = command_line::split(command).filter(|words| !words.is_empty()) else {
                refuse!("--engine {text:?} has an empty command, or a quote that is not closed");
            };
            if recipes.iter().any(|recipe| recipe.name == name) {
                refuse!("--engine names `{name}` twice");
            }
            let timeout = Duration::from_secs(self.engine_timeout);
            recipes.push(Recipe { name: name.into(), words, options: BTreeMap::new(), timeout });
        }
        for text in &self.options {
            let parts = text.split_once(':').and_then(|(name, rest)| Some((name, rest.split_once('=')?)));
            let Some((name, (option, value))) = parts.filter(|_| !text.contains(char::is_control)) else {
                refuse!("--engine-option {text:?} is not NAME:OPTION=VALUE on one line, such as fairy:Hash=64");
            };
            let index = find(&recipes, name)?;
            recipes[index].options.insert(option.trim().into(), value.trim().into());
        }
        Ok(recipes)
    }
}

/// Which of `recipes` has this name.
pub fn find(recipes: &[Recipe], name: &str) -> Result<usize> {
    recipes.iter().position(|recipe| recipe.name == name).ok_or_else(|| {
        let help = match nearest(name, recipes.iter().map(|recipe| &recipe.name)) {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("add --engine {name}=COMMAND"),
        };
        bad_input(format!("no engine is called `{name}`; {help}"))
    })
}

/// A running engine that has been told the rules. Dropping it ends the process.
pub struct Engine {
    process: Process,
    dialect: Dialect,
    timeout: Duration,
    /// What it calls itself.
    pub id: String,
}

impl Engine {
    /// Fails if the engine does not start, lacks one of the recipe's options, or cannot be told the rules.
    pub fn start(recipe: &Recipe, rules: &RuleSet) -> Result<Self, Fault> {
        let mut process = Process::spawn(&recipe.words)?;
        let (mut id, mut offered) = (recipe.name.clone(), BTreeMap::new());
        process.ask("uci", recipe.timeout, |line| {
            if let Some(name) = words::after(line, &["id", "name"]).filter(|name| !name.is_empty()) {
                id = name.into();
            }
            let option = words::after(line, &["option", "name"]).and_then(|rest| words::split_at(rest, "type"));
            offered.extend(option.map(|(name, details)| (name.to_lowercase(), details.to_owned())));
            (line == "uciok").then_some(())
        })?;

        let dialect = Dialect::agree(rules, &offered)?;
        let own = recipe.options.iter().map(|(name, value)| (name.as_str(), value));
        for (name, value) in own.chain(dialect.options.iter().map(|(name, value)| (*name, value))) {
            if !offered.contains_key(&name.to_lowercase()) {
                let help = nearest(name, offered.keys()).map(|near| format!("; did you mean `{near}`?"));
                return Err(Fault(format!("has no option `{name}`{}", help.unwrap_or_default())));
            }
            process.send(&format!("setoption name {name} value {value}"))?;
        }
        let mut engine = Self { process, dialect, timeout: recipe.timeout, id };
        engine.new_game()?;
        Ok(engine)
    }

    /// Like [`start`](Self::start), for before any work is done, when a fault means that the input was wrong.
    pub fn start_or_refuse(recipe: &Recipe, rules: &RuleSet) -> Result<Self> {
        Self::start(recipe, rules).map_err(|fault| bad_input(format!("the engine `{}` {fault}", recipe.name)))
    }

    pub fn new_game(&mut self) -> Result<(), Fault> {
        self.process.send("ucinewgame")?;
        self.process.ask("isready", self.timeout, |line| (line == "readyok").then_some(()))
    }

    /// Its move, which is checked to be legal, and its score for the side to move if it gives one.
    pub fn choose(&mut self, game: &Game<'_>, nodes: u64) -> Result<(Move, Option<i16>), Fault> {
        self.process.send(&self.dialect.position_command(game)?)?;
        let (timeout, mut score) = (self.timeout + Duration::from_secs(nodes / SLOWEST_NODES_A_SECOND), None);
        let text = self.process.search(&format!("go nodes {nodes}"), timeout, |line| {
            score = info::read_score(line).or(score);
            Some(words::after(line, &["bestmove"])?.split_whitespace().next().unwrap_or_default().to_owned())
        })?;
        let mv = game
            .position()
            .parse_uci(&self.dialect.moves_from_engine(game.position(), std::slice::from_ref(&text))?.concat());
        let shown = format!("{text:.20}");
        Ok((mv.map_err(|_| Fault(format!("played the illegal move {shown:?}")))?, score))
    }

    /// The moves that `go perft 1` lists, in our notation but not checked, sorted.
    pub fn list_moves(&mut self, position: &Position<'_>) -> Result<Vec<String>, Fault> {
        if self.dialect.lists_past_the_end && position.sudden_outcome().is_some() {
            return Ok(Vec::new());
        }
        self.process.send(&self.dialect.position_command(&Game::new(position.clone()))?)?;
        let mut moves = Vec::new();
        self.process.ask("go perft 1", self.timeout, |line| {
            let listed = line
                .split_once(':')
                .filter(|(text, leaves)| !text.contains(char::is_whitespace) && leaves.trim() == "1");
            moves.extend(listed.map(|(text, _)| text.to_owned()));
            words::after(line, &["Nodes"]).filter(|rest| rest.starts_with("searched")).map(drop)
        })?;
        let mut moves = self.dialect.moves_from_engine(position, &moves)?;
        // Fairy-Stockfish lists a drop that may not mate, and scores it as a loss.
        let bars_mates = !position.rules().set().side(position.turn()).hand.no_mate.is_empty();
        moves.retain(|text| !bars_mates || !text.contains('@') || position.parse_uci(text).is_ok());
        moves.sort();
        Ok(moves)
    }

    /// If the engine was given a section, holds its legal moves to ours along some random games. A version that lacks one of
    /// the section's keys plays another game without saying so.
    pub fn check_rules(&mut self, rules: &Rules) -> Result<(), Fault> {
        if !self.dialect.is_written() {
            return Ok(());
        }
        let games = (0..CHECKED_GAMES).map(|number| seeded(0, number, |u| played_game(u, rules, CHECKED_PLIES)));
        for position in games.flat_map(|game| Vec::from_iter(game.plies().map(|(position, _)| position))) {
            self.check_moves(&position).map_err(|fault| {
                let (name, fen) = (&rules.set().name, position.fen());
                Fault(format!("does not play `{name}` from its section, and may be too old: in {fen} it {fault}"))
            })?;
        }
        Ok(())
    }

    fn check_moves(&mut self, position: &Position<'_>) -> Result<(), Fault> {
        let theirs = self.list_moves(position)?;
        let ours = Vec::from_iter(position.legal_moves().into_iter().map(|mv| position.uci(mv)));
        let lacking = ours.iter().find(|mv| !theirs.contains(mv)).map(|mv| format!("lacks the move {mv}"));
        let illegal = theirs.iter().find(|mv| !ours.contains(mv)).map(|mv| format!("has the illegal move {mv:.20}"));
        lacking.or(illegal).map_or(Ok(()), |odd| Err(Fault(odd)))
    }
}
