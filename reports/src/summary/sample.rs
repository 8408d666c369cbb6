//! The figures of one sample.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rulesmith_rules::RuleSet;
use rulesmith_rules::general::{BitBoard, Piece, Size};
use serde::Serialize;

use super::chances::SwingsByChance;
use super::pieces::{PieceValue, piece_values, values_by_color};
use super::starts::Starts;
use super::usage::Usage;
use super::{Concern, Entrant, ForcedWin, LearningSummary, Measure, estimate, histogram};
use crate::stats::{Dependence, Estimate, Scale};
use crate::study::{Experiment, Sample, Variation};
use crate::tally::{Figure, SampleTally};

/// How many of the commonest first moves are listed.
const FIRST_MOVES: usize = 6;
/// Games that repeat until they are worth fewer than this leave a rate uncertain by about 20 points.
const FEWEST_EFFECTIVE_GAMES: u64 = 30;

/// An estimate is `None` where no game bears on it.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct SampleSummary {
    pub id: String,
    pub experiment: Experiment,
    pub white: String,
    pub black: String,
    pub players: [String; 2],
    pub nodes: Option<[u64; 2]>,
    pub games: u64,
    pub distinct_games: u64,
    pub white_wins: u64,
    pub draws: u64,
    pub black_wins: u64,
    pub endings: BTreeMap<String, u64>,
    pub white_score: Option<Estimate>,
    pub draw_rate: Option<Estimate>,
    pub plies: Option<Estimate>,
    pub usage: BTreeMap<String, Usage>,

    /// Whether `distinct_games` is a count. In a very large sample it is an estimate.
    pub distinct_exact: bool,
    /// How many games without repeats would be worth as much.
    pub effective_games: u64,
    pub learned_players: usize,
    /// `None` unless our own player played.
    pub learning: Option<LearningSummary>,
    pub outside_engine: bool,
    pub engine_faults: u64,
    pub starts_not_found: u64,
    pub variation: Option<Variation>,
    pub tag: Option<String>,
    /// The colour that has a forced win, or else whose score is significantly above a half.
    pub favours: Option<&'static str>,
    pub forced_win: Option<ForcedWin>,
    /// Shares of all games.
    pub ending_rates: BTreeMap<String, Estimate>,
    /// Shares of all games.
    pub draw_reasons: BTreeMap<String, Estimate>,
    pub length_histogram: Vec<u64>,
    pub branching: Option<Estimate>,
    pub lead_changes: Option<Estimate>,
    pub comebacks: Option<Estimate>,
    pub lead_changes_by_chance: Option<Estimate>,
    pub comebacks_by_chance: Option<Estimate>,
    pub queens_off: Option<Estimate>,
    pub queens_off_ply: Option<Estimate>,
    /// From the baseline, for the measures that get no verdict.
    pub differences: BTreeMap<Measure, Estimate>,
    /// `None` if the rules are just those of `nearest_game`, or there is no such game.
    pub beside_chess: Option<BesideChess>,
    pub distinct_openings: u64,
    pub first_moves: Vec<FirstMove>,
    pub piece_values: Vec<PieceValue>,
    /// Only where the armies are unequal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub piece_values_by_color: Option<Vec<PieceValue>>,
    /// The kind that `piece_values` are measured in, unless that is the pawn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub piece_value_unit: Option<String>,
    pub starts: Option<Starts>,
    /// The gravest first.
    pub concerns: Vec<Concern>,

    /// The name of the game that the rules are, or are a change to.
    #[serde(skip)]
    pub nearest_game: Option<String>,
    /// The names in `usage` of moves that are nothing special in this game.
    #[serde(skip)]
    pub everyday_tags: Vec<String>,
    #[serde(skip)]
    pub size: Size,
    #[serde(skip)]
    pub holes: BitBoard,
    #[serde(skip)]
    pub has_hands: bool,
    #[serde(skip)]
    pub(super) by_chance: SwingsByChance,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct BesideChess {
    /// The game that stands in the place of chess, if another does.
    #[serde(skip_serializing_if = "Option::is_none")]
    game: Option<String>,
    /// The share of games in which the rules changed the legal moves or the outcome of some position.
    pub differed: Estimate,
    /// The share of games with a move that this game lacks.
    pub left: Estimate,
    /// The ply of the first such move.
    pub left_at_ply: Option<Estimate>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct FirstMove {
    pub san: String,
    pub games: u64,
    pub share: Estimate,
    pub white_score: Estimate,
}

impl SampleSummary {
    pub(super) fn new(sample: &Sample, tally: &SampleTally) -> Self {
        let dependence = [Measure::LeadChanges, Measure::Comebacks].map(|measure| {
            measure.mean(tally, SwingsByChance::default()).map_or(Dependence::NONE, |mean| mean.dependence)
        });
        let by_chance = SwingsByChance::new(tally.paths.entries().values(), dependence);
        let measured = |measure: Measure| estimate(measure.mean(tally, by_chance));
        let tag_name = |tag| sample.rules.tag_name(tag).to_owned();
        let (set, general) = (sample.rules.set(), sample.rules.general());
        let builtin = set.nearest_builtin().map(|builtin| builtin.name.clone());
        let valued = Vec::from_iter(sample.valued_kinds.iter().map(|&piece| general.name(piece).to_string()));
        let has_other_unit = sample.valued_kinds.first() != Some(&Piece::Pawn);
        let has_queens = general.kinds().contains(&Piece::Queen);
        let mut summary = Self {
            id: sample.id.clone(),
            experiment: sample.experiment,
            white: sample.sets[0].name.clone(),
            black: sample.sets[1].name.clone(),
            players: sample.players.clone(),
            nodes: sample.nodes,
            games: tally.games(),
            distinct_games: tally.games.distinct(),
            white_wins: tally.count(&Figure::WhiteWon),
            draws: tally.count(&Figure::Drawn),
            black_wins: tally.count(&Figure::BlackWon),
            endings: BTreeMap::new(),
            white_score: measured(Measure::WhiteScore),
            draw_rate: measured(Measure::DrawRate),
            plies: measured(Measure::Plies),
            usage: sample
                .rules
                .tags()
                .iter()
                .map(|tag| (tag_name(tag), Usage::new(&sample.rules, tag, tally)))
                .collect(),
            distinct_exact: tally.games.is_exact(),
            effective_games: (tally.games() as f64 / tally.games.design_effect()).round() as u64,
            learned_players: tally.by_player.len(),
            learning: sample.learning.as_ref().map(LearningSummary::new),
            outside_engine: sample.outside_engine,
            engine_faults: sample.engine_faults,
            starts_not_found: sample.starts_not_found,
            variation: sample.variation.clone(),
            tag: sample.tag.map(tag_name),
            favours: None,
            forced_win: ForcedWin::of(sample),
            ending_rates: BTreeMap::new(),
            draw_reasons: BTreeMap::new(),
            length_histogram: histogram(tally.lengths.clone()),
            branching: measured(Measure::Branching),
            lead_changes: measured(Measure::LeadChanges),
            comebacks: measured(Measure::Comebacks),
            lead_changes_by_chance: measured(Measure::LeadChangesByChance),
            comebacks_by_chance: measured(Measure::ComebacksByChance),
            queens_off: measured(Measure::QueensOff).filter(|_| has_queens),
            queens_off_ply: measured(Measure::QueensOffPly),
            differences: BTreeMap::new(),
            beside_chess: sample.unchanged.as_ref().and_then(|_| BesideChess::new(builtin.clone(), tally)),
            distinct_openings: tally.openings.distinct(),
            first_moves: first_moves(tally),
            piece_values: piece_values(&valued, tally.material.entries().values()),
            piece_values_by_color: (sample.has_unequal_armies)
                .then(|| values_by_color(&valued, tally.material_by_color.entries().values())),
            piece_value_unit: valued.first().filter(|_| has_other_unit).cloned(),
            starts: Starts::new(tally),
            concerns: Vec::new(),
            nearest_game: builtin
                .or_else(|| (set.is_narrow() || sample.unchanged.is_some()).then(|| RuleSet::default().name)),
            everyday_tags: sample.everyday_tags.iter().copied().map(tag_name).collect(),
            size: general.size(),
            holes: general.size().squares() - general.squares(),
            has_hands: set.has_hands(),
            by_chance,
        };
        summary.add_endings(tally);
        summary.concerns = Concern::all(&summary, sample, tally);
        summary
    }

    fn add_endings(&mut self, tally: &SampleTally) {
        for (figure, count) in tally.all.counts() {
            let rate = |name| estimate(tally.rate(figure)).map(|rate| (name, rate));
            match figure {
                Figure::EndedBy(reason) => {
                    self.endings.insert(reason.clone(), count);
                    self.ending_rates.extend(rate(reason.clone()));
                }
                Figure::DrawnBy(reason) => self.draw_reasons.extend(rate(reason.clone())),
                _ => {}
            }
        }
    }

    pub fn measured(&self, measure: Measure) -> Option<Estimate> {
        match measure {
            Measure::WhiteScore => self.white_score,
            Measure::DrawRate => self.draw_rate,
            Measure::Plies => self.plies,
            Measure::Branching => self.branching,
            Measure::LeadChanges => self.lead_changes,
            Measure::Comebacks => self.comebacks,
            Measure::LeadChangesByChance => self.lead_changes_by_chance,
            Measure::ComebacksByChance => self.comebacks_by_chance,
            Measure::QueensOff => self.queens_off,
            Measure::QueensOffPly => self.queens_off_ply,
        }
    }

    /// Whether the games are worth only a few, and mostly because they repeat.
    pub fn repeats_too_much(&self) -> bool {
        self.effective_games < FEWEST_EFFECTIVE_GAMES && 2 * self.effective_games < self.games
    }

    /// How its player learned, if the figures may still move with more of that.
    pub fn unsettled_learning(&self) -> Option<&LearningSummary> {
        self.learning.as_ref().filter(|learning| !learning.settled)
    }

    /// Each colour's own where the armies are unequal, or else those that both share.
    pub fn telling_values(&self) -> &[PieceValue] {
        self.piece_values_by_color.as_ref().unwrap_or(&self.piece_values)
    }

    /// White for 0, and Black for 1.
    pub fn entrant(&self, side: usize) -> Entrant {
        Entrant {
            rules: [&self.white, &self.black][side].clone(),
            player: self.players[side].clone(),
            nodes: self.nodes.map(|nodes| nodes[side]),
        }
    }

    /// White's nodes a move, which in self-play are Black's too.
    pub fn strength(&self) -> Option<u64> {
        self.nodes.map(|nodes| nodes[0])
    }
}

impl BesideChess {
    fn new(game: Option<String>, tally: &SampleTally) -> Option<Self> {
        Some(Self {
            game,
            differed: tally.rate(&Figure::Differed)?.estimate(),
            left: tally.rate(&Figure::LeftChess)?.estimate(),
            left_at_ply: estimate(tally.mean(&Figure::LeftChess, Scale::COUNT)),
        })
    }
}

fn first_moves(tally: &SampleTally) -> Vec<FirstMove> {
    let mut counts: Vec<_> = tally.all.counts().collect();
    counts.sort_by_key(|&(_, games)| Reverse(games));
    let moves = counts.into_iter().filter_map(|(figure, games)| {
        let Figure::FirstMove(san) = figure else { return None };
        let (share, white_score) = (tally.rate(figure)?.estimate(), tally.mean(figure, Scale::SCORE)?.estimate());
        Some(FirstMove { san: san.clone(), games, share, white_score })
    });
    moves.take(FIRST_MOVES).collect()
}
