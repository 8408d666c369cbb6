//! What was played, as the caller describes it. The games themselves go to a [`Tally`](crate::Tally).

use rulesmith_rules::general::Piece;
use rulesmith_rules::{Example, GameRecord, RuleSet, Rules, RulesError, Tag};
use serde::{Deserialize, Serialize};

use crate::solved::{Endings, Puzzle};
use crate::stats::Sprt;
use crate::tally::{has_unequal_armies, valued_kinds};

/// The samples that a report is about, and where they came from.
#[derive(Clone, Debug, Default)]
pub struct Study {
    /// The program's version.
    pub version: String,
    /// The seed of the games, unless they came from elsewhere.
    pub seed: Option<u64>,
    /// The command that gives the same games and figures again.
    pub command: String,
    /// The name of the rule set that the others are compared with, at equal nodes and with the same player.
    pub baseline: Option<String>,
    /// The samples, in the order in which to show them. Each needs an id of its own.
    pub samples: Vec<Sample>,
    /// Which samples are the two halves of a match.
    pub pairings: Vec<Pairing>,
    /// Odd positions that the rules allow.
    pub edge_cases: Vec<Example>,
    /// Sentences for the top of the report, such as which games of a file were left out.
    pub warnings: Vec<String>,
}

/// The question that a sample's games answer. All but self-play come in a [`Pairing`].
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[serde(rename_all = "kebab-case")]
pub enum Experiment {
    /// What does the rule do to the game?
    SelfPlay,
    /// Which of two entrants is stronger?
    Match,
    /// What is a pawn worth? The second entrant starts without one.
    PawnOdds,
    /// Does the rule matter? The second entrant picks its moves as if the rest of the game were unchanged.
    Knowledge,
    /// Should the tagged move be played at every chance?
    /// Both samples start from the same positions, and keep their colours. The first
    /// begins with the best tagged move and the second with the best other move.
    TaggedMove,
    /// Does skill count? The first entrant searches more nodes.
    Skill,
}

/// All that defines a set of games, except their numbers.
#[derive(Clone, Debug)]
pub struct Sample {
    /// What tells it from other samples.
    pub id: String,
    /// What it was played for.
    pub experiment: Experiment,
    /// The names of White's and Black's engines.
    pub players: [String; 2],
    /// White's and Black's nodes a move, if known.
    pub nodes: Option<[u64; 2]>,
    /// Whether an outside engine played, so that the games may not be reproducible.
    pub outside_engine: bool,
    /// The games that an engine's fault cut short. They are not among the games tallied.
    pub engine_faults: u64,
    /// The games for which its experiment looked for a position to start from, and found none.
    pub starts_not_found: u64,
    /// If all its games start from one position, and that is proved to be won: the win against the longest defence.
    pub forced_win: Option<GameRecord>,
    /// Its place in a sweep of keys, if it is part of one.
    pub variation: Option<Variation>,
    /// In [`Experiment::TaggedMove`], the tag in question.
    pub tag: Option<Tag>,
    /// What its own player learned before the games, if it has one.
    pub learning: Option<Learning>,
    /// Puzzles under its rules, best first.
    pub puzzles: Vec<Puzzle>,
    /// The small endings of its rules, if they were solved. Of the samples of one rule set, one needs them.
    pub endings: Option<Endings>,
    pub(crate) sets: [RuleSet; 2],
    pub(crate) rules: Rules,
    /// The game that the rules are a change to, unless they are just that, or there is none.
    pub(crate) unchanged: Option<Rules>,
    pub(crate) valued_kinds: Vec<Piece>,
    /// Whether the sides differ in their rules or in the pieces that they start with.
    pub(crate) has_unequal_armies: bool,
    /// The tags of moves that are nothing special in this game, such as a drop in a change to shogi.
    pub(crate) everyday_tags: Vec<Tag>,
}

/// How far the player of a sample has learned its rules.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Learning {
    /// The games that it learned from.
    pub games: u64,
    /// `false` if the figures may still move with more learning.
    pub settled: bool,
    /// If they may, the command that learns for longer.
    pub command: String,
    /// The stages that were examined, in their order.
    pub stages: Vec<Stage>,
}

/// What one stage of learning showed. Games are counted by the quarters of the point that a side got.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Stage {
    /// The games of learning up to its end.
    pub games: u64,
    /// Its games that started as those of a study do, for White.
    pub results: [u64; 5],
    /// A match of its player against an earlier one, for the newer.
    pub exam: [u64; 5],
}

/// One point of a sweep.
#[derive(Clone, Debug, Deserialize, PartialEq, Eq, Serialize)]
pub struct Variation {
    /// The name of the rule set that is varied.
    pub of: String,
    /// Each varied key with its value here, in the same order for every point.
    pub values: Vec<(String, String)>,
}

/// Two samples whose games of equal number form pairs.
#[derive(Clone, Debug)]
pub struct Pairing {
    /// The id of the sample in which the first entrant has White, and of the one in which it has Black. They must
    /// differ even between equal entrants, or each game would be paired with itself.
    pub samples: [String; 2],
    /// The sequential test that may end the match early.
    pub sprt: Option<Sprt>,
}

impl Sample {
    /// Games between unnamed players of unknown strength. Set the public fields to say more.
    pub fn new(id: String, experiment: Experiment, white: &RuleSet, black: &RuleSet) -> Result<Self, RulesError> {
        let rules = Rules::new(&RuleSet::mixed(white, black)?)?;
        let unchanged = rules.unchanged().or_else(|| is_nearest_to_chess(&rules).then(Rules::chess));
        Ok(Self {
            id,
            experiment,
            players: Default::default(),
            nodes: None,
            outside_engine: false,
            engine_faults: 0,
            starts_not_found: 0,
            forced_win: None,
            variation: None,
            tag: None,
            learning: None,
            puzzles: Vec::new(),
            endings: None,
            sets: [white.clone(), black.clone()],
            everyday_tags: everyday_tags(&rules, unchanged.as_ref()),
            unchanged,
            valued_kinds: valued_kinds(&rules),
            has_unequal_armies: has_unequal_armies(&rules),
            rules,
        })
    }

    /// White's and Black's rule sets.
    pub fn sets(&self) -> &[RuleSet; 2] {
        &self.sets
    }

    /// What its games are played under.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }
}

/// Whether rules with new kinds, hands or holes have the size of chess and one start, and are a change to no built-in.
fn is_nearest_to_chess(rules: &Rules) -> bool {
    let set = rules.set();
    !rules.is_narrow()
        && set.board.size() == RuleSet::default().board.size()
        && rules.start_count() == 1
        && set.nearest_builtin().is_none()
}

/// Those that the `unchanged` game has too. A game that is no change to another has only the moves of its own kinds.
fn everyday_tags(rules: &Rules, unchanged: Option<&Rules>) -> Vec<Tag> {
    let is_everyday = |&tag: &Tag| match unchanged {
        Some(game) => game.tags().iter().any(|other| game.tag_name(other) == rules.tag_name(tag)),
        None => tag.name() == "new-movement",
    };
    rules.tags().iter().filter(is_everyday).collect()
}

impl Study {
    /// Each rule set once, in order of appearance.
    pub(crate) fn rule_sets(&self) -> Vec<&RuleSet> {
        let mut seen = std::collections::BTreeSet::new();
        self.samples.iter().flat_map(|sample| &sample.sets).filter(|set| seen.insert(&set.name)).collect()
    }
}
