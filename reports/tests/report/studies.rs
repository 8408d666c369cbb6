//! Studies to test with. Their games are legal, but their players are careless and their results can be dictated.

use std::collections::BTreeMap;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use rulesmith_reports::{Experiment, Pairing, Report, Sample, Study, Tally};
use rulesmith_rules::{Color, Game, GameRecord, GameResult, Move, Outcome, Piece, Position, Reason, RuleSet, Rules};
use serde_json::Value;

/// A study and its tally, built up sample by sample.
#[derive(Default)]
pub struct Bench {
    pub study: Study,
    pub tally: Tally,
}

impl Bench {
    pub fn against_chess() -> Self {
        let study = Study {
            version: "1.2.3".into(),
            seed: Some(1),
            command: "rulesmith run".into(),
            baseline: Some("chess".into()),
            ..Study::default()
        };
        Self { study, tally: Tally::default() }
    }

    pub fn add(&mut self, sample: Sample, games: impl IntoIterator<Item = GameRecord>) -> &mut Self {
        games.into_iter().for_each(|game| self.tally.add(&sample, &game).unwrap());
        self.study.samples.push(sample);
        self
    }

    /// Adds self-play by careless players.
    pub fn play(&mut self, rules: &str, games: u64) -> &mut Self {
        let seed = self.study.samples.len() as u64;
        self.add(sample(rules), careless_games(rules, seed, games))
    }

    /// Adds a match with dictated results. Each entry holds the first entrant's quarter points as White and as
    /// Black, and how many such pairs there are.
    pub fn meet(&mut self, experiment: Experiment, [first, second]: [&str; 2], pairs: &[(u8, u8, u64)]) -> &mut Self {
        let [home, away] = [paired(experiment, first, second, "home"), paired(experiment, second, first, "away")];
        self.study.pairings.push(Pairing { samples: [home.id.clone(), away.id.clone()], sprt: None });
        self.add(home, dictated(&pairs.iter().map(|&(white, _, times)| (white, times)).collect::<Vec<_>>()));
        self.add(away, dictated(&pairs.iter().map(|&(_, black, times)| (4 - black, times)).collect::<Vec<_>>()))
    }

    pub fn report(&self) -> Report<'_> {
        Report::new(&self.study, &self.tally)
    }

    pub fn summary(&self) -> Value {
        serde_json::from_str(&self.report().json()).unwrap()
    }

    /// The files by path. A picture's bytes are mangled, but its name is there.
    pub fn texts(&self) -> BTreeMap<String, String> {
        let files = self.report().files().into_iter();
        files.map(|file| (file.path, String::from_utf8_lossy(&file.contents).into())).collect()
    }

    pub fn markdown(&self) -> String {
        self.texts().remove("report.md").unwrap()
    }
}

pub fn sample(rules: &str) -> Sample {
    sample_at(rules, 1000)
}

pub fn sample_at(rules: &str, nodes: u64) -> Sample {
    let set = RuleSet::load(rules).unwrap();
    let mut sample = Sample::new(format!("{rules}@{nodes}"), Experiment::SelfPlay, &set, &set).unwrap();
    sample.nodes = Some([nodes; 2]);
    sample
}

pub fn paired(experiment: Experiment, white: &str, black: &str, half: &str) -> Sample {
    let [white, black] = [white, black].map(|rules| RuleSet::load(rules).unwrap());
    let id = format!("{experiment:?} {} {} {half}", white.name, black.name);
    let mut sample = Sample::new(id, experiment, &white, &black).unwrap();
    sample.nodes = Some([1000; 2]);
    sample
}

pub fn compiled(rules: &str) -> Rules {
    Rules::new(&RuleSet::load(rules).unwrap()).unwrap()
}

/// A game of the given moves, from the usual start if `fen` is empty. If the rules do not end it, it is a draw.
pub fn scripted(rules: &str, fen: &str, moves: &str) -> GameRecord {
    let rules = compiled(rules);
    let mut game = Game::new(if fen.is_empty() { rules.start() } else { Position::from_fen(&rules, fen).unwrap() });
    moves.split_whitespace().for_each(|text| game.play(game.position().parse_move(text).unwrap()));
    GameRecord::new(&game, game.outcome().unwrap_or(Outcome { result: GameResult::DRAW, reason: Reason::MoveLimit }))
}

/// Different games of four plies of chess, numbered from 0. Each entry holds White's quarter points and how many
/// games in a row end so.
pub fn dictated(results: &[(u8, u64)]) -> Vec<GameRecord> {
    let quarters = results.iter().flat_map(|&(quarters, times)| (0..times).map(move |_| quarters));
    let start = Rules::chess().start().fen();
    let game = |(number, quarters): (u64, u8)| {
        // Single pawn steps on two different files for each side are always legal, and never meet.
        let files = |code: u64| [code % 8, (code % 8 + 1 + code / 8 % 7) % 8].map(|file| char::from(b'a' + file as u8));
        let ([a, b], [c, d]) = (files(number), files(number / 56));
        assert!(number < 56 * 56, "there are no more such games");
        let moves = vec![format!("{a}2{a}3"), format!("{c}7{c}6"), format!("{b}2{b}3"), format!("{d}7{d}6")];
        let result = GameResult::parse(["0-1", "1/4-3/4", "1/2-1/2", "3/4-1/4", "1-0"][usize::from(quarters)]).unwrap();
        let reason = if quarters == 2 { Reason::Repetition } else { Reason::Checkmate };
        let mut record = GameRecord::from_text(start.clone(), moves, Outcome { result, reason });
        record.number = number;
        record
    };
    (0..).zip(quarters).map(game).collect()
}

/// Games by four players that like captures and special moves, and score a position by its material.
pub fn careless_games(rules: &str, seed: u64, games: u64) -> Vec<GameRecord> {
    let (rules, mut random) = (compiled(rules), Random::seed_from_u64(seed));
    let play = |number: u64| {
        let (mut game, mut scores) = (Game::new(rules.start_numbered(random.random())), Vec::new());
        let outcome = loop {
            if let Some(outcome) = game.outcome() {
                break outcome;
            }
            let position = game.position();
            let appeal = |&mv: &Move| appeal(position, mv) + random.random_range(0..400);
            game.play(position.legal_moves().into_iter().max_by_key(appeal).unwrap());
            scores.push(material(game.position()));
        };
        let mut record = GameRecord::new(&game, outcome);
        (record.number, record.player, record.scores) = (number, (number % 4) as u32, scores);
        record
    };
    (0..games).map(play).collect()
}

/// Games of random moves that like captures, cut off after so many plies and then won by the side with more pieces.
pub fn random_games(rules: &str, games: u64, plies: usize) -> Vec<GameRecord> {
    let (rules, mut random) = (compiled(rules), Random::seed_from_u64(1));
    let play = |number: u64| {
        let mut game = Game::new(rules.start());
        while game.moves().len() < plies && game.outcome().is_none() {
            let position = game.position();
            let appeal =
                |&mv: &Move| random.random_range(0..100) + 20 * i32::from(position.general().victim(mv).is_some());
            game.play(position.legal_moves().into_iter().max_by_key(appeal).unwrap());
        }
        let [white, black] = Color::ALL.map(|color| game.position().general().occupied_by(color).len());
        let winner = if white + random.random_range(0..4) > black + 1 { Color::White } else { Color::Black };
        let cut_off = Outcome { result: GameResult::win_for(winner), reason: Reason::MoveLimit };
        let mut record = GameRecord::new(&game, game.outcome().unwrap_or(cut_off));
        record.number = number;
        record
    };
    (0..games).map(play).collect()
}

/// The figures of one sample of these games, as in `summary.json`.
pub fn figures_of(rules: &str, games: impl IntoIterator<Item = GameRecord>) -> Value {
    Bench::against_chess().add(sample(rules), games).summary()["samples"][0].take()
}

fn appeal(position: &Position<'_>, mv: Move) -> i32 {
    let mut after = position.clone();
    after.make(mv);
    let gain = i32::from(material(&after)) * if position.turn() == Color::White { 1 } else { -1 };
    let mates = after.in_check() && after.count_moves() == 0;
    gain + 20_000 * i32::from(mates) + 100 * i32::from(!position.tags(mv).is_empty())
}

fn material(position: &Position<'_>) -> i16 {
    let count = |color, piece| position.pieces(color, piece).len() as i16;
    let worth = |(piece, value)| value * (count(Color::White, piece) - count(Color::Black, piece));
    Piece::ALL.into_iter().zip([100, 300, 300, 500, 900]).map(worth).sum()
}

/// What each board of a page is given to draw.
pub fn views(page: &str) -> Vec<Value> {
    let attributes = page.split("data-view='").skip(1).map(|rest| rest.split_once('\'').unwrap().0);
    attributes.map(|json| serde_json::from_str(json).unwrap()).collect()
}

/// An estimate's low end, value and high end.
pub fn ends(estimate: &Value) -> [f64; 3] {
    ["low", "value", "high"].map(|key| estimate[key].as_f64().unwrap_or_else(|| panic!("{estimate} has no {key}")))
}

pub fn width(estimate: &Value) -> f64 {
    ends(estimate)[2] - ends(estimate)[0]
}

/// White fuses a queen on g6 in its first move, which stalemates.
pub fn rebirth_game() -> GameRecord {
    scripted("rebirth", "7k/8/6R1/5B2/4P3/8/8/K7 w - - 0 1", "Ka2=Q")
}
