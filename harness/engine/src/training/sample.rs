//! Positions from self-play, with their scores and their games' results.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rulesmith_rules::{BitBoard, Color, Game, Piece, Placed, Position, Rules, Setup};

use crate::learn;
use crate::player::Player;
use crate::score;
use crate::search::{Limits, Searcher};

/// A game is given up once it is this lopsided, and called a draw after this many plies that stay this level.
const HOPELESS: i32 = 1300;
const LEVEL: i32 = 12;
const LEVEL_PLIES: u32 = 16;
/// The share of the final result in a sample's outlook, per ply.
const DECAY: f32 = 0.95;

/// A quiet position of chess.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    occupied: BitBoard,
    /// Four bits for each piece in the order of the squares: its kind, and 8 for Black.
    pieces: u128,
    pub(super) turn: Color,
    /// The search's, for White.
    score: i16,
    /// White's share of the point by the later scores and the result, in 65,535ths.
    outlook: u16,
}

impl Sample {
    /// Its length in a file.
    pub const BYTES: usize = 29;

    fn new(position: &Position<'_>) -> Self {
        let codes = position.occupied().into_iter().filter_map(|square| position.piece_on(square));
        let pieces = codes
            .enumerate()
            .map(|(index, placed)| (placed.piece as u128 | (placed.color as u128) << 3) << (4 * index));
        Self { occupied: position.occupied(), pieces: pieces.sum(), turn: position.turn(), score: 0, outlook: 0 }
    }

    /// Its fields, little-endian.
    pub fn to_bytes(self) -> Vec<u8> {
        let Self { occupied, pieces, turn, score, outlook } = self;
        [
            &occupied.0.to_le_bytes()[..],
            &pieces.to_le_bytes(),
            &[turn as u8],
            &score.to_le_bytes(),
            &outlook.to_le_bytes(),
        ]
        .concat()
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    pub fn from_bytes(bytes: &[u8; Self::BYTES]) -> Self {
        fn at<const N: usize>(bytes: &[u8], start: usize) -> [u8; N] {
            std::array::from_fn(|index| bytes[start + index])
        }
        Self {
            occupied: BitBoard(u64::from_le_bytes(at(bytes, 0))),
            pieces: u128::from_le_bytes(at(bytes, 8)),
            turn: Color::index(bytes[24].into()),
            score: i16::from_le_bytes(at(bytes, 25)),
            outlook: u16::from_le_bytes(at(bytes, 27)),
        }
    }

    #[inline(always)]
    pub(super) fn pieces(&self) -> impl Iterator<Item = Placed> {
        self.occupied.into_iter().scan(self.pieces, |codes, square| {
            let code = *codes as usize & 15;
            *codes >>= 4;
            Some(Placed { color: Color::index(code >> 3), piece: Piece::index(code & 7), square })
        })
    }

    pub(super) fn position<'r>(&self, rules: &'r Rules) -> Position<'r> {
        let mut setup = Setup::default();
        self.pieces().for_each(|placed| setup.squares[placed.square as usize] = Some((placed.color, placed.piece)));
        setup.turn = self.turn;
        Position::from_setup(rules, &setup).expect("a sample comes from a game")
    }

    /// White's share of the point: a mix of what the search thought and how the game went on.
    pub(super) fn target(&self, result_share: f32) -> f32 {
        let searched = score::expectation(self.score.into()) as f32;
        searched + result_share * (f32::from(self.outlook) / f32::from(u16::MAX) - searched)
    }
}

/// The quiet positions of one game of chess. Unlike a study's games it starts with random moves, for breadth, and
/// stops once its result is clear, for speed.
pub fn play_samples(player: &Player, rules: &Rules, nodes: u64, seed: u64) -> Vec<Sample> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let (random_plies, noisy_plies) = (random.random_range(0..7), random.random_range(8..20));
    let (mut game, mut searcher) = (Game::new(rules.start()), Searcher::new(player, rules, nodes));
    let (mut plies, mut level_plies) = (Vec::new(), 0);
    let result = loop {
        if let Some(outcome) = game.outcome() {
            break f32::from(outcome.result.quarters(Color::White)) / 4.0;
        }
        let (position, ply) = (game.position(), game.moves().len());
        if ply < random_plies {
            let moves = position.legal_moves();
            game.play(moves[random.random_range(0..moves.len() as u32) as usize]);
            continue;
        }
        let noise = if ply < noisy_plies { 60 } else { 0 };
        let limits = Limits { noise, noise_seed: random.random(), ..Limits::nodes(nodes) };
        let choice = searcher.search(&game, &limits).expect("the game is not over");
        let score = score::relative(choice.score.into(), position.turn());
        level_plies = if score.abs() <= LEVEL && ply >= 60 { level_plies + 1 } else { 0 };
        if score.abs() >= HOPELESS || level_plies == LEVEL_PLIES {
            break score::expectation(f64::from(score) * 2.0) as f32;
        }
        plies.push((score, learn::is_quiet(position, choice.best).then(|| Sample::new(position))));
        game.play(choice.best);
    };

    let mut outlook = result;
    let with_outlook = |&(score, sample): &(i32, Option<Sample>)| {
        outlook = DECAY * outlook + (1.0 - DECAY) * score::expectation(score.into()) as f32;
        Some(Sample { score: score as i16, outlook: (outlook * f32::from(u16::MAX)) as u16, ..sample? })
    };
    plies.iter().rev().filter_map(with_outlook).collect()
}
