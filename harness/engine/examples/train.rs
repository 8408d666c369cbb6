//! Makes the built-in weights from the player's own games. `docs/player.md` gives the recipe.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Parser;
use rayon::prelude::*;
use rulesmith_engine::training::{self, Sample, Trainer};
use rulesmith_engine::{Lesson, Opening, Player, Seat, play_game};
use rulesmith_rules::{Color, RuleSet, Rules};

const GAMES_PER_FILE: u64 = 500;
/// The linear terms are few, so they are fitted to a part of the samples.
const SAMPLES_FOR_TERMS: usize = 600_000;

#[derive(Parser)]
enum Command {
    /// Plays games and keeps their quiet positions. Run it again to continue.
    Play {
        /// The folder for the positions.
        data: PathBuf,
        /// A folder that `fit` wrote. Without it, the player knows only the values of the pieces.
        #[arg(long)]
        weights: Option<PathBuf>,
        #[arg(long)]
        games: u64,
        #[arg(long)]
        nodes: u64,
        /// Give each folder of positions its own.
        #[arg(long)]
        seed: u32,
    },
    /// Fits the linear terms, and then the network, to folders of positions.
    Fit {
        #[arg(required = true)]
        data: Vec<PathBuf>,
        /// The folder for `terms.txt` and `network.bin`.
        #[arg(long)]
        out: PathBuf,
        /// Passes over the positions; 0 for no network.
        #[arg(long)]
        epochs: u32,
        /// How much of a target comes from how the game went on, and not from the search's score.
        #[arg(long, default_value_t = 0.2)]
        result_share: f32,
        /// How strongly the network's weights are pulled toward zero.
        #[arg(long, default_value_t = 0.3)]
        decay: f32,
    },
    /// Plays two folders of weights against each other at equal nodes, and prints the first one's score.
    Duel {
        first: PathBuf,
        second: PathBuf,
        #[arg(long, default_value = "chess")]
        rules: String,
        /// The first player is replaced by eight that each learn the rules for an eighth of this many games.
        #[arg(long, default_value_t = 0)]
        learn: u64,
        #[arg(long, default_value_t = 500)]
        pairs: u64,
        #[arg(long, default_value_t = 1000)]
        nodes: u64,
    },
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Play { data, weights, games, nodes, seed } => {
            play(&data, &load(weights.as_deref())?, games, nodes, seed)
        }
        Command::Fit { data, out, epochs, result_share, decay } => fit(&data, &out, epochs, result_share, decay),
        Command::Duel { first, second, rules, learn, pairs, nodes } => {
            let (rules, pupil) = (Rules::new(&RuleSet::load(&rules)?)?, load(Some(&first))?);
            let firsts = (0..8).into_par_iter().map(|seed| Lesson::new(learn / 8, seed).teach(&pupil, &rules, || true));
            duel(&firsts.flatten().collect::<Vec<_>>(), &load(Some(&second))?, &rules, pairs, nodes);
            Ok(())
        }
    }
}

fn load(weights: Option<&Path>) -> Result<Player> {
    let player = match weights {
        None => training::player(training::FIRST_TERMS, None),
        Some(folder) => {
            let terms = fs::read_to_string(folder.join("terms.txt")).context("cannot read terms.txt")?;
            training::player(&terms, fs::read(folder.join("network.bin")).ok().as_deref())
        }
    };
    player.context("the weights do not fit this program")
}

fn play(data: &Path, player: &Player, games: u64, nodes: u64, seed: u32) -> Result<()> {
    fs::create_dir_all(data)?;
    let rules = Rules::chess();
    for file in 0..games.div_ceil(GAMES_PER_FILE) {
        let path = data.join(format!("{file:06}.samples"));
        if !path.exists() {
            let numbers = (file * GAMES_PER_FILE..(file + 1) * GAMES_PER_FILE).into_par_iter();
            let samples = numbers
                .flat_map_iter(|game| training::play_samples(player, &rules, nodes, u64::from(seed) << 32 | game));
            // A file gets its name only once it is whole.
            fs::write(path.with_extension("part"), samples.flat_map_iter(Sample::to_bytes).collect::<Vec<u8>>())?;
            fs::rename(path.with_extension("part"), path)?;
        }
    }
    Ok(())
}

fn fit(data: &[PathBuf], out: &Path, epochs: u32, result_share: f32, decay: f32) -> Result<()> {
    let mut samples = Vec::new();
    for folder in data {
        let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
        paths.sort();
        for path in paths.iter().filter(|path| path.extension().is_some_and(|end| end == "samples")) {
            samples.extend(fs::read(path)?.as_chunks().0.iter().map(Sample::from_bytes));
        }
    }
    println!("{} positions", samples.len());

    fs::create_dir_all(out)?;
    let terms = training::fit_terms(samples.iter().step_by(samples.len() / SAMPLES_FOR_TERMS + 1), result_share);
    fs::write(out.join("terms.txt"), &terms)?;
    if epochs > 0 {
        let linear = training::player(&terms, None).context("the fitted terms are out of range")?;
        let mut trainer = Trainer::new(&linear, samples, result_share, decay);
        let rate = |epoch: u32| 0.003 * (1.0 - epoch as f32 / epochs as f32) + 0.000_01;
        for epoch in 0..epochs {
            let [loss, held_out] = trainer.epoch([rate(epoch), rate(epoch + 1)]);
            println!("epoch {}: loss {loss:.6}, held out {held_out:.6}", epoch + 1);
        }
        fs::write(out.join("network.bin"), trainer.quantised())?;
    }
    Ok(())
}

fn duel(firsts: &[Player], second: &Player, rules: &Rules, pairs: u64, nodes: u64) {
    let pair_score = |pair: u64| {
        let points = |first_color: Color| {
            let player = |color| if color == first_color { &firsts[pair as usize % firsts.len()] } else { second };
            let mut seats = Color::ALL.map(|color| Seat::new(player(color), rules, nodes));
            let Ok(game) = play_game(rules.start_numbered(pair as u32), &mut seats, Opening::new(pair));
            f64::from(game.outcome.result.quarters(first_color)) / 4.0
        };
        (points(Color::White) + points(Color::Black)) / 2.0
    };
    let scores: Vec<f64> = (0..pairs).into_par_iter().map(pair_score).collect();
    let mean = scores.iter().sum::<f64>() / pairs as f64;
    let variance = scores.iter().map(|score| (score - mean).powi(2)).sum::<f64>() / (pairs as f64 - 1.0);
    println!("{:.1}% ±{:.1} in {} games", 100.0 * mean, 196.0 * (variance / pairs as f64).sqrt(), 2 * pairs);
}
