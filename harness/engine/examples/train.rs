//! Makes the built-in weights from the player's own games. `docs/player.md` gives the recipe.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::{Args, Parser};
use rayon::prelude::*;
use rulesmith_engine::training::{self, DOUBLING, Kit, Sample, Trainer, Tuner};
use rulesmith_engine::{Chooser, Lesson, Limits, Opening, Player, Seat, play_game};
use rulesmith_rules::{Color, Game, Move, RuleSet, Rules};

const PAIRS_PER_FILE: u64 = 256;
/// The dials move after this many pairs.
const PAIRS_PER_STEP: u64 = 32;
/// The linear terms are few, so they are fitted to a part of the samples.
const SAMPLES_FOR_TERMS: usize = 600_000;
const MISFIT: &str = "the weights do not fit this program";

#[derive(Parser)]
enum Command {
    /// Plays games, keeps their quiet positions, and tunes the search by their results. Run it again to continue.
    Play(Play),
    /// Fits the linear terms, and then the network, to folders of positions.
    Fit(Fit),
    /// Plays two players against each other, and prints the first one's score.
    Duel(Duel),
}

#[derive(Args)]
struct Play {
    /// The folder for the positions.
    data: PathBuf,
    /// A folder that `fit` wrote, whose `search.txt` is updated. Without it, the player knows only the pieces' values.
    #[arg(long)]
    weights: Option<PathBuf>,
    #[arg(long)]
    games: u64,
    /// The pairs of games take these budgets in turn.
    #[arg(long, required = true, value_delimiter = ',')]
    nodes: Vec<u64>,
    /// Give each folder of positions its own.
    #[arg(long)]
    seed: u32,
    /// By how many steps a dial of the search moves for a point.
    #[arg(long, default_value_t = 0.0)]
    tune: f64,
}

#[derive(Args)]
struct Fit {
    #[arg(required = true)]
    data: Vec<PathBuf>,
    /// The weights whose network and search to carry on from.
    #[arg(long)]
    from: Option<PathBuf>,
    /// The folder for the new weights.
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
    /// The learning rate, which falls from this to nothing.
    #[arg(long, default_value_t = 0.003)]
    rate: f32,
}

#[derive(Args)]
struct Duel {
    /// A folder of weights, or a file that `rulesmith learn` wrote.
    first: PathBuf,
    /// Likewise.
    second: PathBuf,
    #[arg(long, default_value = "chess")]
    rules: String,
    /// The first player learns the rules from this many games.
    #[arg(long, default_value_t = 0)]
    learn: u64,
    #[arg(long, default_value_t = 500)]
    pairs: u64,
    #[arg(long, default_value_t = 1000)]
    nodes: u64,
    /// The second player's nodes, if they differ.
    #[arg(long)]
    against: Option<u64>,
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Play(play) => play.run(),
        Command::Fit(fit) => fit.run(),
        Command::Duel(duel) => duel.run(),
    }
}

fn load(folder: Option<&Path>) -> Result<Kit> {
    let Some(folder) = folder else { return Ok(Kit::default()) };
    let read =
        |name| fs::read(folder.join(name)).with_context(|| format!("cannot read {name} in {}", folder.display()));
    let (terms, search) = (String::from_utf8(read("terms.txt")?)?, String::from_utf8(read("search.txt")?)?);
    Ok(Kit { terms, network: read("network.bin")?, search })
}

fn player(path: &Path) -> Result<Player> {
    if path.is_file() {
        return Ok(Player::from_text(&fs::read_to_string(path)?)?);
    }
    load(Some(path))?.player().context(MISFIT)
}

/// A file gets its name only once it is whole.
fn save(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    fs::write(path.with_extension("part"), content)?;
    Ok(fs::rename(path.with_extension("part"), path)?)
}

impl Play {
    fn run(self) -> Result<()> {
        fs::create_dir_all(&self.data)?;
        let (rules, mut tuner) = (Rules::chess(), Tuner::new(&load(self.weights.as_deref())?).context(MISFIT)?);
        let paths = (0..self.games.div_ceil(2 * PAIRS_PER_FILE))
            .map(|file| (file, self.data.join(format!("{file:06}.samples"))));
        for (file, path) in paths.filter(|(_, path)| !path.exists()) {
            let mut bytes = Vec::new();
            for first in (file * PAIRS_PER_FILE..(file + 1) * PAIRS_PER_FILE).step_by(PAIRS_PER_STEP as usize) {
                let nodes = |pair| self.nodes[pair as usize % self.nodes.len()];
                let try_pair = |pair| tuner.try_pair(&rules, nodes(pair), u64::from(self.seed) << 32 | pair);
                for verdict in (first..first + PAIRS_PER_STEP).into_par_iter().map(try_pair).collect::<Vec<_>>() {
                    tuner.heed(&verdict, self.tune);
                    bytes.extend(verdict.samples.into_iter().flat_map(Sample::to_bytes));
                }
            }
            save(&path, bytes)?;
            if let Some(weights) = &self.weights {
                save(&weights.join("search.txt"), tuner.text())?;
            }
        }
        Ok(())
    }
}

impl Fit {
    fn run(self) -> Result<()> {
        let mut samples = Vec::new();
        for folder in &self.data {
            let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
            paths.sort();
            for path in paths.iter().filter(|path| path.extension().is_some_and(|end| end == "samples")) {
                samples.extend(fs::read(path)?.as_chunks().0.iter().map(Sample::from_bytes));
            }
        }
        println!("{} positions", samples.len());

        let earlier = load(self.from.as_deref())?;
        let terms =
            training::fit_terms(samples.iter().step_by(samples.len() / SAMPLES_FOR_TERMS + 1), self.result_share);
        let mut kit = Kit { terms, ..Kit::default() };
        if self.epochs > 0 {
            let linear = kit.player().context("the fitted terms are out of range")?;
            let mut trainer = Trainer::new(&linear, samples, self.result_share, self.decay);
            trainer.resume(&earlier.network).context(MISFIT)?;
            let rate = |epoch: u32| self.rate * (1.0 - epoch as f32 / self.epochs as f32) + 0.000_01;
            for epoch in 0..self.epochs {
                let [loss, held_out] = trainer.epoch([rate(epoch), rate(epoch + 1)]);
                println!("epoch {}: loss {loss:.6}, held out {held_out:.6}", epoch + 1);
            }
            kit.network = trainer.quantised();
        }
        fs::create_dir_all(&self.out)?;
        save(&self.out.join("terms.txt"), kit.terms)?;
        save(&self.out.join("network.bin"), kit.network)?;
        save(&self.out.join("search.txt"), earlier.search)
    }
}

/// A seat that keeps count of its processor time.
struct Timed(Seat, f64);

impl Chooser for Timed {
    type Error = std::convert::Infallible;

    fn choose(&mut self, game: &Game<'_>, limits: Limits<'_>) -> Result<(Move, i16), Self::Error> {
        training::timed(&mut self.1, || self.0.choose(game, limits))
    }
}

impl Duel {
    fn run(self) -> Result<()> {
        let rules = Rules::new(&RuleSet::load(&self.rules)?)?;
        let (pupil, second) = (player(&self.first)?, player(&self.second)?);
        let first = Lesson::new(self.learn, 1).teach(&pupil, &rules, || true).context("the lesson was cut short")?;
        let play = |pair: u64| self.pair([&first, &second], &rules, pair);
        let pairs: Vec<[f64; 3]> = (0..self.pairs).into_par_iter().map(play).collect();
        let [mean, first, second] =
            [0, 1, 2].map(|field| pairs.iter().map(|pair| pair[field]).sum::<f64>() / self.pairs as f64);
        let variance = pairs.iter().map(|[score, ..]| (score - mean).powi(2)).sum::<f64>() / (self.pairs as f64 - 1.0);
        println!(
            "{:.1}% ±{:.1} in {} games, in {:.3} of the time; about {:.1}% at equal time",
            100.0 * mean,
            196.0 * (variance / self.pairs as f64).sqrt(),
            2 * self.pairs,
            first / second,
            100.0 * (mean - DOUBLING * (first / second).log2()),
        );
        Ok(())
    }

    /// The first player's score, its seconds and the second's.
    fn pair(&self, players: [&Player; 2], rules: &Rules, pair: u64) -> [f64; 3] {
        let nodes = [self.nodes, self.against.unwrap_or(self.nodes)];
        let [as_white, as_black] = Color::ALL.map(|first| {
            let entrants = Color::ALL.map(|color| usize::from(color != first));
            let mut seats = entrants.map(|entrant| Timed(Seat::new(players[entrant], rules, nodes[entrant]), 0.0));
            let Ok(game) = play_game(rules.start_numbered(pair as u32), &mut seats, Opening::new(pair));
            [f64::from(game.outcome.result.quarters(first)) / 8.0, seats[first as usize].1, seats[!first as usize].1]
        });
        [0, 1, 2].map(|field| as_white[field] + as_black[field])
    }
}
