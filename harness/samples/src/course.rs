//! What the players of a sample learn: stages that they share, and then a short lesson for each.

use std::sync::LazyLock;

use anyhow::Result;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rulesmith_engine::{Lesson, Player};
use rulesmith_reports::Stage;
use rulesmith_rules::keys::Start;
use rulesmith_rules::{Color, RuleSet, Rules};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::definition::{compile, identity};
use crate::settling;

/// The games of the first stage of learning.
pub const FIRST_STAGE: u64 = 1000;
/// A sample's games are dealt among this many players, so that the quirks of one do not pass for effects of the rules.
pub const PLAYERS: u64 = 8;
/// The most games of all of their own lessons together.
const OWN_GAMES: u64 = 800;

/// All that defines those players. It is part of the identity of a sample that borrows one.
#[derive(Clone, Debug, Deserialize, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Course {
    pub(super) rules: String,
    pub(super) engine_version: u32,
    /// The fingerprint of the player before it learns.
    pub(super) player: String,
    /// Where games start, if not where the rules say.
    pub fen: Option<String>,
    pub(super) seed: u64,
    /// Those of all lessons together, or the most of the shared stages if it `settles`.
    pub(super) games: u64,
    pub(super) settles: bool,
    /// Whether it ends with its shared stages, and gives one player for other rules to borrow.
    pub(super) is_lent: bool,
}

/// All that defines one lesson. It is hashed as JSON, so a field is left out while it has its default.
#[derive(Serialize)]
struct Source<'c> {
    rules: &'c str,
    engine_version: u32,
    player: &'c str,
    games: u64,
    seed: u64,
    index: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    fen: Option<&'c str>,
    /// The games of the shared stages before it.
    #[serde(skip_serializing_if = "Option::is_none")]
    after: Option<u64>,
}

impl Course {
    /// Its identity.
    pub fn id(&self) -> String {
        identity(self)
    }

    /// The rules that it teaches.
    pub fn compile_rules(&self) -> Result<Rules> {
        compile(&self.rules)
    }

    /// Whether it is of the game that the built-in weights were trained on, by those weights.
    pub fn is_known(&self) -> bool {
        static KNOWN: LazyLock<[String; 2]> =
            LazyLock::new(|| [RuleSet::default().to_line(), Player::default().fingerprint()]);
        self.fen.is_none() && [&self.rules, &self.player] == KNOWN.each_ref()
    }

    /// The shared stages that it may come to, each with the games up to its end. Those of any longer course start with
    /// the same ones.
    pub fn stages(&self) -> impl Iterator<Item = (u64, Lesson)> + use<> {
        let games = match self.settles {
            true if self.is_known() => 0,
            true => self.games,
            false => self.games - self.own_games(),
        };
        Lesson::new(games, seed_of(&self.shared_id())).stages().scan(0, |done, stage| {
            *done += stage.games;
            Some((*done, stage))
        })
    }

    /// What a study keeps the player and the record of the stage under that ends after so many `games`.
    pub fn stage_key(&self, games: u64) -> String {
        format!("{}/{games}", self.shared_id())
    }

    /// The stage that comes after those that are `done`, unless they are all that it needs.
    pub fn next_stage(&self, done: &[Stage]) -> Option<(u64, Lesson)> {
        self.stages().nth(done.len()).filter(|_| !(self.settles && self.has_settled(done)))
    }

    /// Whether more learning after these stages is unlikely to move the figures.
    pub fn has_settled(&self, stages: &[Stage]) -> bool {
        let is_lopsided =
            |set: RuleSet| matches!(set.start, Start::Fen(_)) || set.side(Color::White) != set.side(Color::Black);
        self.is_known()
            || settling::has_settled(
                stages,
                self.fen.is_some() || RuleSet::from_line(&self.rules).is_ok_and(is_lopsided),
            )
    }

    /// The games of the stages that its players are the result of, once all are `done`. There is no such player if
    /// learning was free to stop and never gained anything: the beginner knows these rules as well as it knows chess.
    pub fn shared_games(&self, done: &[Stage]) -> Option<u64> {
        (!self.settles || done.iter().any(settling::has_gained)).then(|| done.last().map_or(0, |stage| stage.games))
    }

    /// Each player's own lesson after so many `shared` games, with the key that a study keeps the player under.
    pub fn last_lessons(&self, shared: u64) -> Vec<(String, Lesson)> {
        let total = self.own_games();
        let lesson = |index| {
            let games = (total + index) / PLAYERS;
            let id = identity(&Source { games, index, after: (shared > 0).then_some(shared), ..self.source() });
            (games > 0).then(|| (format!("{id}/1"), Lesson::new(games, seed_of(&id))))
        };
        (0..PLAYERS).filter_map(lesson).collect()
    }

    /// The games that it has taken, once all stages are `done`.
    pub fn games_taken(&self, done: &[Stage]) -> u64 {
        let own = self.shared_games(done).map_or(0, |_| self.own_games());
        if self.settles { done.last().map_or(0, |stage| stage.games) + own } else { self.games }
    }

    /// The course of the player that this one has after one of so many `parts` of its shared stages. A study keeps the
    /// stages that both have only once.
    pub fn lent(&self, parts: u64) -> Self {
        let games =
            if self.settles { (self.games / parts).max(FIRST_STAGE) } else { (self.games - self.own_games()) / parts };
        Self { games, is_lent: true, ..self.clone() }
    }

    fn own_games(&self) -> u64 {
        match (self.is_lent, self.settles) {
            (true, _) => 0,
            (false, true) => OWN_GAMES,
            (false, false) => self.games.min(OWN_GAMES),
        }
    }

    fn shared_id(&self) -> String {
        identity(&self.source())
    }

    fn source(&self) -> Source<'_> {
        let Self { rules, engine_version, player, fen, seed, .. } = self;
        Source {
            rules,
            engine_version: *engine_version,
            player,
            games: 0,
            seed: *seed,
            index: 0,
            fen: fen.as_deref(),
            after: None,
        }
    }
}

fn seed_of(id: &str) -> u64 {
    Xoshiro256PlusPlus::from_seed(Sha256::digest(id).into()).next_u64()
}
