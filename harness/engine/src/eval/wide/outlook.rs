//! What one side's kinds are good for, judged from their moves on its board alone.

use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;
use rulesmith_rules::general::{Diagram, Size};
use rulesmith_rules::wide::{BitBoard, Color, Piece, Rules, Square};
use rulesmith_rules::{Advice, Feature};

use crate::eval::terms::{ADVANCE, CENTRE, FEATURE, IN_HAND, KIND, KING_HITS, REACH, SAFETY, TACTICS, Term};
use crate::eval::weights::{Tapered, Weights};

/// Scatters of pieces, each on a quarter of the squares, that show how far a kind gets.
const SCATTERS: usize = 4;
/// A kind that reaches `n` squares is worth this times `n`, and the second times `n` squared, in centipawns. That gives
/// about 3, 3, 5 and 10 pawns for the officers of chess.
const WORTH: [i32; 2] = [50, 2];
/// A piece is worth one part in so many of what its best promotion would add.
const PROMOTION_SHARE: i32 = 24;
/// How near a piece is to promoting, by the ranks that it has yet to go.
const NEARNESS: [i32; 6] = [8, 8, 4, 2, 1, 0];

pub struct Outlook {
    color: Color,
    size: Size,
    /// By index. A kind that is not in the game has the default.
    kinds: Vec<KindOutlook>,
    /// The kinds that are in the game, but for the pawn.
    pub officers: Vec<Piece>,
    /// Each rank's distance from the promotion zone.
    ranks_to_go: Vec<usize>,
}

#[derive(Clone, Copy, Default)]
struct KindOutlook {
    /// The squares that it reaches, on average, in sixteenths.
    reach: i32,
    worth: i32,
    /// What its best promotion would add.
    promotion_gain: i32,
    is_vital: bool,
    at_start: i32,
}

impl Outlook {
    pub fn new(rules: &Rules, color: Color) -> Self {
        let (set, mut random) = (rules.set(), SplitMix64::seed_from_u64(1));
        let mut half = || u128::from(random.next_u64()) << 64 | u128::from(random.next_u64());
        let scatters = [(); SCATTERS].map(|()| BitBoard(half() & half()) | !rules.squares());
        let (size, declared, start) = (set.board.size(), set.kinds(color), rules.start_diagram());
        let mut kinds = vec![KindOutlook::default(); declared.len()];
        for piece in rules.kinds() {
            let (reach, letter) = (mean_reach(rules, color, piece, &scatters), declared[piece as usize].letter);
            kinds[piece as usize] = KindOutlook {
                reach,
                worth: WORTH[0] * reach / 16 + WORTH[1] * reach * reach / 256,
                promotion_gain: 0,
                is_vital: piece == rules.king(color) && !rules.may_lose_king(color),
                at_start: count_in(&start, color, letter),
            };
        }
        for piece in rules.kinds() {
            let best = rules.promotions(color, piece).1.into_iter().map(|result| kinds[result as usize].worth).max();
            kinds[piece as usize].promotion_gain = best.map_or(0, |best| (best - kinds[piece as usize].worth).max(0));
        }
        let zone = rules.promotions(color, Piece::Pawn).0;
        let ranks_to_go = |rank: usize| {
            zone.into_iter().map(|square| rank.abs_diff(square.rank() as usize)).min().unwrap_or(usize::MAX)
        };
        let officers = rules.kinds().filter(|&piece| piece != Piece::Pawn).collect();
        Self { color, size, kinds, officers, ranks_to_go: (0..size.ranks.into()).map(ranks_to_go).collect() }
    }

    pub fn kind_count(&self) -> usize {
        self.kinds.len()
    }

    /// What a piece adds to the phase.
    #[inline(always)]
    pub fn force(&self, piece: Piece) -> i32 {
        let kind = &self.kinds[piece as usize];
        if piece == Piece::Pawn || kind.is_vital { 0 } else { kind.worth }
    }

    pub fn force_at_start(&self) -> i32 {
        Piece::ALL.into_iter().zip(&self.kinds).map(|(piece, kind)| kind.at_start * self.force(piece)).sum()
    }

    /// The terms that depend on one piece alone, with their amounts.
    pub fn terms(&self, piece: Piece, square: Square) -> [(Term, i32); 3] {
        let (kind, Size { files, ranks }) = (piece as usize, self.size);
        if !self.size.has(square) {
            return [(KIND.at(kind), 1), (IN_HAND.at(kind), 1), (CENTRE.at(kind), 0)];
        }
        let from_edge = |index: u8, count: u8| i32::from(index.min(count - 1 - index).min(3));
        let centrality = from_edge(square.file() as u8, files) + from_edge(square.rank() as u8, ranks) - 3;
        let advance = if self.kinds[kind].promotion_gain > 0 {
            NEARNESS[self.ranks_to_go[square.rank() as usize].min(NEARNESS.len() - 1)]
        } else {
            (self.size.relative(square, self.color).rank() as i32).min(4)
        };
        [(KIND.at(kind), 1), (ADVANCE.at(kind), advance), (CENTRE.at(kind), centrality)]
    }

    /// First guesses at all weights.
    pub fn guesses(&self, rules: &Rules) -> Weights {
        let (advice, mut weights) = (rules.advice(), Weights::default());
        let mut guess = |term, middlegame, endgame| weights.0[term] = Tapered::new(middlegame, endgame);
        Feature::all().for_each(|feature| guess(FEATURE.at(feature.index()), feature.prior(), feature.prior()));
        if !advice.values_material {
            return weights;
        }
        for (index, kind) in self.kinds.iter().enumerate() {
            let KindOutlook { reach, promotion_gain: gain, .. } = *kind;
            let worth = kind.worth + gain / PROMOTION_SHARE;
            if kind.is_vital {
                guess(ADVANCE.at(index), -25, 4);
                guess(CENTRE.at(index), -10, 10);
                continue;
            }
            guess(KIND.at(index), worth, worth);
            // A piece that can be dropped is flexible. One that cannot must take its chance to come in.
            let in_hand = if rules.set().side(self.color).hand.drops { worth.min(400) / 10 } else { -worth / 8 };
            guess(IN_HAND.at(index), in_hand, in_hand);
            if gain > 0 {
                guess(ADVANCE.at(index), gain / 120, gain / 60);
            } else {
                guess(ADVANCE.at(index), 2, 2);
            }
            // One more square matters less to a piece that has many.
            let per_square = (384 / reach.max(1)).clamp(1, 4);
            guess(REACH.at(index), per_square, per_square);
            guess(CENTRE.at(index), per_square + 2, per_square);
            guess(KING_HITS.at(index), 6, 2);
        }
        let trust = |weight: i32| weight * (Advice::AKIN + advice.kinship) / (2 * Advice::AKIN);
        for (index, (middlegame, endgame)) in [(3, 0), (10, 0), (6, 4), (-6, 0)].into_iter().enumerate() {
            guess(SAFETY.at(index), middlegame, endgame);
        }
        for (index, weight) in [30, 50, 12, 30, 6, -10, 12].into_iter().enumerate() {
            guess(TACTICS.at(index), trust(weight), trust(weight));
        }
        weights
    }
}

/// In sixteenths of a square, over the squares from which it can move at all. Captures count twice as much as steps.
fn mean_reach(rules: &Rules, color: Color, piece: Piece, scatters: &[BitBoard]) -> i32 {
    let of_square = |square| {
        let reach = |&blockers: &BitBoard| {
            let [steps, attacks] = [Rules::steps, Rules::attacks]
                .map(|ways| (ways(rules, color, piece, square, blockers) & rules.squares()).len());
            steps + 2 * attacks
        };
        scatters.iter().map(reach).sum::<u32>()
    };
    let is_reachable = |&square: &Square| {
        [BitBoard::EMPTY, scatters[0]].iter().any(|&blockers| !rules.origins(color, piece, square, blockers).is_empty())
    };
    let totals = Vec::from_iter(rules.squares().into_iter().filter(is_reachable).map(of_square));
    (16 * totals.iter().sum::<u32>() / (3 * scatters.len() * totals.len()).max(1) as u32) as i32
}

/// How many pieces with this letter a side has on the board and in hand.
fn count_in(start: &Diagram, color: Color, letter: Option<rulesmith_rules::general::Letter>) -> i32 {
    let all = start.figures.iter().map(|(_, figure)| figure).chain(start.hands.iter().flatten());
    all.filter(|figure| figure.color == color && Some(figure.letter) == letter).count() as i32
}
