//! What defines a sample's games, and the identities and random streams that follow from it.
//!
//! An identity is a hash of JSON. A field that is added later must be left out of that JSON while it has its default
//! value, or every study would lose its games.
#![allow(missing_docs, reason = "a name that says all needs no comment here")]

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rulesmith_engine::{Opening, Player};
use rulesmith_rules::{Position, RuleSet, Rules};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::Course;

/// All that defines a game, except its number.
#[derive(Clone, Debug, Deserialize, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Definition {
    /// The keys that differ from chess, for both colours, on one line.
    pub rules: String,
    pub engine_version: u32,
    /// The fingerprint of the player before it learns.
    pub player: String,
    /// The games of learning, shared among the players.
    pub learn: u64,
    /// White's and Black's.
    pub seats: [Seat; 2],
    /// Where games start, if not where the rules say.
    pub fen: Option<String>,
    pub opening_plies: u32,
    pub seed: u64,
    /// Only in a match.
    pub leg: Option<Leg>,
    /// The identity of the opening book that games start from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub book: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub twist: Option<Twist>,
    /// Whether learning stops once it has settled, so that `learn` is only its budget.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub settles: bool,
    /// What its player has learned, if that is not a course of its own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub borrowed: Option<Box<Course>>,
}

/// What an experiment changes about a game. A side is 0 for White and 1 for Black.
#[derive(Clone, Debug, Deserialize, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub enum Twist {
    /// This side starts without one of its pawns.
    PawnDown { side: usize },
    /// This side picks its moves as if the rest of the game had these rules, which are the ones that it has learned.
    Imagines { side: usize, rules: String },
    /// The game starts where a move with this tag is on offer, with the best such move or with the best other.
    Offer { tag: String, is_taken: bool },
}

#[derive(Clone, Debug, Deserialize, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Seat {
    pub nodes: u64,
    /// `None` for our own player.
    pub engine: Option<OutsideEngine>,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(deny_unknown_fields)]
pub struct OutsideEngine {
    /// What the user calls it, which tells apart two builds that give the same `id`.
    pub name: String,
    /// What it calls itself.
    pub id: String,
    pub options: BTreeMap<String, String>,
}

/// One half of a match. The second half draws its openings from the first's stream, so that games of equal number
/// start alike.
#[derive(Clone, Debug, Deserialize, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Leg {
    First,
    ReturnOf(String),
}

impl Definition {
    /// That of a command which names none.
    pub const SEED: u64 = 1;

    /// The built-in player against itself, after learning that settles within a `budget`, or after none if that is 0.
    pub fn self_play(set: &RuleSet, nodes: u64, budget: u64) -> Self {
        Self {
            rules: set.to_line(),
            engine_version: rulesmith_engine::VERSION,
            player: Player::default().fingerprint(),
            learn: budget,
            seats: [(); 2].map(|()| Seat { nodes, engine: None }),
            fen: None,
            opening_plies: Opening::PLIES,
            seed: Self::SEED,
            leg: None,
            book: None,
            twist: None,
            settles: budget > 0,
            borrowed: None,
        }
    }

    pub fn id(&self) -> String {
        identity(self)
    }

    pub fn compile_rules(&self) -> Result<Rules> {
        compile(&self.rules)
    }

    /// The rules that a side imagines in place of the real ones.
    pub fn imagined_rules(&self, side: usize) -> Result<Option<Rules>> {
        self.imagined(side).map(compile).transpose()
    }

    fn imagined(&self, side: usize) -> Option<&str> {
        match &self.twist {
            Some(Twist::Imagines { side: dreamer, rules }) if *dreamer == side => Some(rules),
            _ => None,
        }
    }

    /// What a side's players learn.
    pub fn course(&self, side: usize) -> Course {
        let own = || self.course_of(self.imagined(side).unwrap_or(&self.rules));
        self.borrowed.as_deref().cloned().unwrap_or_else(own)
    }

    /// What those players learn that know its real rules.
    pub fn real_course(&self) -> Course {
        self.course_of(&self.rules)
    }

    fn course_of(&self, rules: &str) -> Course {
        Course {
            rules: rules.into(),
            engine_version: self.engine_version,
            player: self.player.clone(),
            fen: self.fen.clone(),
            seed: self.seed,
            games: self.learn,
            settles: self.settles,
            is_lent: false,
        }
    }

    /// The identity under which a plan keeps the symptoms of its players.
    pub fn pupils(&self) -> String {
        identity(&(&self.rules, self.engine_version, &self.player, self.learn, self.seed))
    }

    /// The random numbers of one game. No other sample has them, but the other half of a match.
    pub fn stream(&self, number: u64) -> impl Rng + use<> {
        let source = if let Some(Leg::ReturnOf(first)) = &self.leg { first.clone() } else { self.id() };
        Xoshiro256PlusPlus::from_seed(Sha256::digest(format!("{source} {number}")).into())
    }

    /// How the game with this `stream` begins, if no twist changes that. `line` is its FEN in the opening book.
    pub fn beginning<'r>(
        &self,
        rules: &'r Rules,
        line: Option<&String>,
        stream: &mut impl Rng,
    ) -> (Position<'r>, Opening) {
        let mut opening = Opening::new(stream.next_u64());
        opening.plies = self.opening_plies;
        let position = match line.or(self.fen.as_ref()) {
            Some(fen) => Position::from_fen(rules, fen).expect("it was checked in planning"),
            None => rules.start_numbered((stream.next_u64() % u64::from(rules.start_count())) as u32),
        };
        (position, opening)
    }
}

impl Seat {
    pub fn player_name(&self) -> String {
        self.engine.as_ref().map_or("rulesmith", |engine| &engine.name).into()
    }
}

pub(super) fn compile(line: &str) -> Result<Rules> {
    RuleSet::from_line(line).and_then(|set| Rules::new(&set)).context("the study's rules are damaged")
}

pub fn identity(content: &impl Serialize) -> String {
    let json = serde_json::to_vec(content).expect("all keys are text");
    Sha256::digest(json)[..10].iter().map(|byte| format!("{byte:02x}")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// If this fails, the games of every existing study would be played again.
    #[test]
    fn identities_and_random_streams_never_change() {
        let seat = Seat { nodes: 1000, engine: None };
        let definition = Definition {
            rules: "chess+rebirth.enabled=true".into(),
            engine_version: 1,
            player: "f00d".into(),
            learn: 20,
            seats: [seat.clone(), seat],
            fen: None,
            opening_plies: 8,
            seed: 1,
            leg: None,
            book: None,
            twist: None,
            settles: false,
            borrowed: None,
        };
        let pinned = (definition.id(), definition.stream(7).next_u64());
        assert_eq!(pinned, ("4ab5ff21e97891f9eb37".into(), 14973674230939865026));
        let (keys, lessons): (Vec<_>, Vec<_>) = definition.course(0).last_lessons(0).into_iter().unzip();
        assert_eq!(lessons.iter().map(|lesson| lesson.games).collect::<Vec<_>>(), [2, 2, 2, 2, 3, 3, 3, 3]);
        assert_eq!((&*keys[0], lessons[0].seed), ("54914a2b6103f03286e5/1", 155652276395788998));
    }
}
