//! Guesses at the keys that a sentence stands for. Most are wrong, and reading the section back finds that out.

use cozy_chess::Color;

use super::draft::Edit;
use super::facts::Difference;
use super::types::Letters;
use crate::board::betza;
use crate::board::grid::BitBoard;
use crate::ini::betza::Moves;
use crate::ini::squares;
use crate::spec::RuleSet;
use crate::spec::sentence::syntax::{self, Action, Clause, Ending, Number, Relation, Set};
use crate::spec::sentence::{Part, Sentence};

/// Settings that take no letters, squares or numbers.
const SWITCHES: [&[(&str, &str)]; 12] = [
    &[("immobilityIllegal", "true")],
    &[("firstRankPawnDrops", "true")],
    &[("promotionZonePawnDrops", "true")],
    &[("promotionZonePawnDrops", "true"), ("immobilityIllegal", "true")],
    &[("promotionZonePawnDrops", "true"), ("immobilityIllegal", "true"), ("firstRankPawnDrops", "true")],
    &[("sittuyinRookDrop", "true")],
    &[("mandatoryPawnPromotion", "true")],
    &[("mandatoryPawnPromotion", "false")],
    &[("mandatoryPiecePromotion", "true")],
    &[("flyingGeneral", "true")],
    &[("makpongRule", "true")],
    &[("enclosingDrop", "top")],
];
/// No key has more sets of kinds, regions or numbers in one sentence. This also bounds the guesses.
const MOST_OF_A_SORT: usize = 3;

/// Groups of edits, each of which is tried by itself.
pub(super) fn that_could_remove(differences: &[Difference], set: &RuleSet, letters: &Letters) -> Vec<Vec<Edit>> {
    let first = differences.iter().filter_map(|difference| difference.sentence.as_ref()).take(2 * MOST_OF_A_SORT);
    let guesses = first.flat_map(|(color, sentence)| Words::of(sentence, *color, set, letters).guesses(sentence));
    guesses.chain(SWITCHES.map(|switch| switch.iter().map(|&(key, value)| both(key, value)).collect())).collect()
}

fn both(key: &'static str, value: impl ToString) -> Edit {
    Edit::Set(key, None, value.to_string())
}

/// What a sentence mentions.
struct Words<'a> {
    set: &'a RuleSet,
    color: Color,
    /// The small letters of each list of kinds.
    kinds: Vec<String>,
    regions: Vec<BitBoard>,
    numbers: Vec<u32>,
    parts: Vec<Part<'a>>,
}

impl<'a> Words<'a> {
    fn of(sentence: &'a Sentence, color: Color, set: &'a RuleSet, letters: &Letters) -> Self {
        let parts = Vec::from_iter(Part::Clause(&sentence.tree().clause).walk());
        let mut words =
            Self { set, color, kinds: Vec::new(), regions: Vec::new(), numbers: Vec::new(), parts: parts.clone() };
        let fixed =
            |part: Part<'_>| if let Part::Set(squares) = part { set.fixed_squares(squares, color) } else { None };
        for part in parts {
            match part {
                Part::Set(Set::Pieces { kinds, .. }) => {
                    let names = kinds
                        .iter()
                        .flatten()
                        .filter_map(|kind| if let syntax::Kind::Fixed(name) = kind { Some(*name) } else { None });
                    add(&mut words.kinds, if kinds.is_some() { letters.listed(color, names) } else { "*".into() });
                }
                Part::Number(Number::Digits(number)) => add(&mut words.numbers, *number),
                _ => {}
            }
            let whole_regions = part.parts().into_iter().filter_map(fixed).filter(|_| fixed(part).is_none());
            whole_regions.for_each(|region| add(&mut words.regions, region));
        }
        words.regions.truncate(MOST_OF_A_SORT);
        words.numbers.truncate(MOST_OF_A_SORT);
        words
    }

    fn all_letters(&self) -> String {
        self.kinds.concat().replace(['*', '-'], "")
    }

    fn first_capital(&self) -> char {
        self.all_letters().chars().next().unwrap_or_default().to_ascii_uppercase()
    }

    /// A key of squares for this colour, and its mirror image for the other.
    fn mirrored(&self, key: &'static str, region: BitBoard) -> Vec<Edit> {
        let other = squares::seen_by(Color::Black, region, self.set.board.size());
        vec![self.squares(key, self.color, region), self.squares(key, !self.color, other)]
    }

    fn squares(&self, key: &'static str, color: Color, region: BitBoard) -> Edit {
        Edit::Set(key, Some(color), squares::write(region, self.set.board.size()))
    }

    fn guesses(&self, sentence: &Sentence) -> Vec<Vec<Edit>> {
        let (capital, letters) = (self.first_capital(), self.all_letters());
        let board = self.set.board.squares();
        match &sentence.tree().clause {
            Clause::End { ending, .. } => self.endings(*ending),
            Clause::Cannot { .. } => vec![vec![Edit::Slot(capital, "janggiCannon")]],
            Clause::Can { moves: syntax::Moves::Betza(text), .. } => {
                let quiet = Moves::of(&betza::settled(text)).only(|way| !way.captures).theirs("i").unwrap_or_default();
                let first_moves = |&region| {
                    [vec![Edit::FirstMoves(capital, quiet.clone())], self.mirrored("doubleStepRegion", region)].concat()
                };
                let ranks = (2..=self.set.board.ranks)
                    .map(|rank| vec![Edit::Slot(capital, "soldier"), both("soldierPromotionRank", rank)]);
                let without_region = vec![Edit::FirstMoves(capital, quiet.clone())];
                [without_region].into_iter().chain(self.regions.iter().map(first_moves)).chain(ranks).collect()
            }
            Clause::After { action: Action::Choice(_), .. } => {
                let walls = ["duck", "past", "arrow", "static"].map(|rule| vec![both("wallingRule", rule)]);
                let confined = |&region| {
                    vec![
                        both("wallingRule", "static"),
                        both("wallingRegion", squares::write(region, self.set.board.size())),
                    ]
                };
                walls.into_iter().chain(self.regions.iter().map(confined)).collect()
            }
            Clause::After { .. } => {
                let [petrify, survive] = ["petrifyOnCaptureTypes", "blastImmuneTypes"].map(|key| both(key, &letters));
                let royal = [
                    both("extinctionPseudoRoyal", true),
                    both("extinctionValue", "loss"),
                    both("extinctionPieceTypes", "k"),
                ];
                let king = [Edit::Slot('K', "commoner"), both("castlingKingPiece", "k"), petrify.clone()];
                vec![vec![petrify], vec![survive], [king, royal].concat()]
            }
            Clause::Forbid { .. } => {
                let mut all = vec![vec![both("mutuallyImmuneTypes", &letters)], self.royals(0, true)];
                for &number in &self.numbers {
                    all.extend([false, true].map(|is_duple| self.royals(number.saturating_sub(1), is_duple)));
                    all.push(vec![
                        both("dropNoDoubled", capital.to_ascii_lowercase()),
                        both("dropNoDoubledCount", number),
                    ]);
                    all.push(vec![Edit::Limit(capital, number)]);
                }
                all.extend(
                    self.regions
                        .iter()
                        .map(|&region| vec![self.squares("enPassantRegion", self.color, board - region)]),
                );
                all
            }
            _ => Vec::new(),
        }
    }

    fn royals(&self, count: u32, is_duple: bool) -> Vec<Edit> {
        let types = both("extinctionPieceTypes", self.all_letters());
        vec![
            types,
            both("extinctionPseudoRoyal", true),
            both("extinctionValue", "loss"),
            both("extinctionPieceCount", count),
            both("dupleCheck", is_duple),
        ]
    }

    fn endings(&self, ending: Ending) -> Vec<Vec<Edit>> {
        let (result, mut all) = (["win", "loss", "draw"][ending as usize], Vec::new());
        let has = |holds: fn(&Set) -> bool| self.parts.iter().any(|part| matches!(part, Part::Set(set) if holds(set)));
        let first_kinds = self.kinds.first().cloned().unwrap_or_default();
        if has(|set| matches!(set, Set::Reach(..))) {
            let goes =
                |step: &str| self.parts.iter().any(|part| matches!(part, Part::Set(Set::Reach(own, _)) if own == step));
            let lines = [("connectHorizontal", "rW"), ("connectVertical", "fW"), ("connectDiagonal", "frF")]
                .map(|(key, step)| both(key, goes(step)));
            let types = Vec::from_iter((first_kinds != "*").then(|| both("connectPieceTypes", &first_kinds)));
            return Vec::from_iter((2..=6).map(|length| {
                [&lines[..], &types, &[both("connectN", length), both("connectValue", result)]].concat()
            }));
        }
        for &region in &self.regions {
            let is_safe = has(
                |set| matches!(set, Set::Filtered(_, filters) if filters.iter().any(|filter| filter.relation == Relation::AttackedBy)),
            );
            let count = self.numbers.first().copied().unwrap_or(1);
            let common = [
                both("flagPieceCount", count),
                both("flagPieceSafe", is_safe),
                both("flagPieceBlockedWin", has(|set| *set == Set::Empty)),
            ];
            let piece = both("flagPiece", &first_kinds);
            let for_whom = [
                vec![
                    Edit::Set("flagPiece", Some(self.color), first_kinds.clone()),
                    self.squares("flagRegion", self.color, region),
                ],
                [self.mirrored("flagRegion", region), vec![piece.clone()]].concat(),
                [Color::ALL.map(|color| self.squares("flagRegion", color, region)).into(), vec![piece]].concat(),
            ];
            for has_reply in [false, true] {
                all.extend(for_whom.iter().map(|edits| [edits, &common[..], &[both("flagMove", has_reply)]].concat()));
            }
        }
        let types = if self.all_letters().is_empty() { "*".into() } else { self.all_letters() };
        let counts = || [0].into_iter().chain(self.numbers.iter().copied());
        for (own, theirs) in
            counts().flat_map(|own| counts().map(move |theirs| (own, theirs))).filter(|_| self.regions.is_empty())
        {
            let keys = [("extinctionPieceCount", own), ("extinctionOpponentPieceCount", theirs)]
                .map(|(key, count)| both(key, count));
            let common = [both("extinctionValue", result), both("extinctionPieceTypes", &types)];
            all.extend(
                [false, true].map(|has_claim| [&keys[..], &common, &[both("extinctionClaim", has_claim)]].concat()),
            );
        }
        all.push(vec![both("stalemateValue", result), both("stalematePieceCount", true)]);
        all
    }
}

fn add<T: PartialEq>(all: &mut Vec<T>, new: T) {
    if !all.contains(&new) {
        all.push(new);
    }
}
