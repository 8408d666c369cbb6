//! Asking the rules where a piece goes by its keys, with and without other pieces around it.

use std::cmp::Reverse;

use rulesmith_rules::general::{BitBoard, Figure, Piece, Square};
use rulesmith_rules::{Color, Rules};

use super::{MoveDiagram, Scene, Sign};

/// A piece on a square, whose moves can be asked for.
#[derive(Clone, Copy)]
pub(super) struct Probe<'r> {
    pub rules: &'r Rules,
    pub color: Color,
    pub piece: Piece,
    pub is_first_move: bool,
    pub zone: BitBoard,
    pub origin: Square,
}

impl Probe<'_> {
    /// One on an empty board, and one more each for the hops and the lame leaps among the Betza `terms`.
    pub fn diagrams(&self, terms: &str) -> Vec<MoveDiagram> {
        let hurdles = terms.contains(['p', 'g']).then(|| self.hurdles()).filter(|all| !all.is_empty());
        let obstacle = terms.contains('n').then(|| self.obstacle()).flatten();
        let only_hops = hurdles.is_some() && self.reach(BitBoard::EMPTY).is_empty();
        let scenes = [
            (!only_hops).then_some((Scene::Empty, BitBoard::EMPTY)),
            hurdles.map(|hurdles| (Scene::Hurdles, hurdles)),
            obstacle.map(|obstacle| (Scene::Obstacle, obstacle.bitboard())),
        ];
        scenes.into_iter().flatten().map(|(scene, others)| self.diagram(scene, others)).collect()
    }

    fn holes(&self) -> BitBoard {
        self.rules.general().size().squares() - self.rules.general().squares()
    }

    /// The squares that it moves to and those that it attacks, were there only these `blockers` and no holes.
    fn among(&self, blockers: BitBoard) -> [BitBoard; 2] {
        let (general, Self { color, piece, origin, .. }) = (self.rules.general(), *self);
        [general.steps(color, piece, origin, blockers), general.attacks(color, piece, origin, blockers)]
    }

    /// Likewise on the game's board with the `others` on it, but for their squares.
    pub fn steps_and_attacks(&self, others: BitBoard) -> [BitBoard; 2] {
        self.among(others | self.holes()).map(|squares| (squares & self.rules.general().squares()) - others)
    }

    fn reach(&self, others: BitBoard) -> BitBoard {
        let [steps, attacks] = self.steps_and_attacks(others);
        steps | attacks
    }

    /// Of those `squares` from which it has the most moves, the nearest to the centre. A hop over a hole would pass
    /// for a leap, so squares with none come first.
    pub fn best_origin(&self, squares: BitBoard) -> Option<Square> {
        let merit = |&origin: &Square| {
            let probe = Self { origin, ..*self };
            let (reach, [steps, attacks]) = (probe.reach(BitBoard::EMPTY), probe.among(BitBoard::EMPTY));
            (reach.is_subset(steps | attacks), reach.len(), probe.centrality())
        };
        squares.iter().max_by_key(merit)
    }

    /// It is the greater, the nearer its square is to the centre, and then to its own corner.
    pub fn centrality(&self) -> Reverse<(i32, Square)> {
        let size = self.rules.general().size();
        let off_centre = |index: u8, count: u8| i32::from((2 * index + 1).abs_diff(count)).pow(2);
        let seen = size.relative(self.origin, self.color);
        Reverse((off_centre(seen.file() as u8, size.files) + off_centre(seen.rank() as u8, size.ranks), seen))
    }

    fn other_squares(&self) -> Vec<Square> {
        (self.rules.general().squares() - self.origin.bitboard()).iter().collect()
    }

    /// The files and the ranks between it and a square.
    pub fn offset(&self, square: Square) -> (u8, u8) {
        let origin = self.origin;
        ((square.file() as u8).abs_diff(origin.file() as u8), (square.rank() as u8).abs_diff(origin.rank() as u8))
    }

    /// A piece in each line along which it hops. Two squares away shows best that the way there must be clear.
    fn hurdles(&self) -> BitBoard {
        let gained = |hurdles: BitBoard| {
            let ([steps, attacks], [old_steps, old_attacks]) =
                (self.steps_and_attacks(hurdles), self.steps_and_attacks(BitBoard::EMPTY));
            (steps - old_steps) | (attacks - old_attacks)
        };
        let mut candidates = self.other_squares();
        candidates.sort_by_key(|&square| self.offset(square).0.max(self.offset(square).1).abs_diff(2));
        candidates.into_iter().fold(BitBoard::EMPTY, |hurdles, square| {
            let more = hurdles | square.bitboard();
            let (old, new) = (gained(hurdles), gained(more));
            if old.is_subset(new) && old != new { more } else { hurdles }
        })
    }

    /// Where a piece bars a leap. One on a square that it moves to might only be ending a slide, so others come first.
    fn obstacle(&self) -> Option<Square> {
        let (free, size) = (self.reach(BitBoard::EMPTY), self.rules.general().size());
        let bars = |square: &Square| self.reach(square.bitboard()) != free - square.bitboard();
        let clarity = |&square: &Square| {
            let (files, ranks) = self.offset(square);
            (!free.has(square), Reverse(files + ranks), size.relative(square, self.color))
        };
        self.other_squares().into_iter().filter(bars).max_by_key(clarity)
    }

    fn diagram(&self, scene: Scene, others: BitBoard) -> MoveDiagram {
        self.diagram_of(scene, others, self.steps_and_attacks(others))
    }

    pub fn diagram_of(&self, scene: Scene, others: BitBoard, [steps, attacks]: [BitBoard; 2]) -> MoveDiagram {
        let general = self.rules.general();
        let lost = self.reach(BitBoard::EMPTY) - steps - attacks - others;
        let sets = [
            (Sign::MoveOrCapture, steps & attacks),
            (Sign::Move, steps - attacks),
            (Sign::Capture, attacks - steps),
            (Sign::OtherPiece, others),
            (Sign::Barred, if scene == Scene::Obstacle { lost } else { BitBoard::EMPTY }),
            (Sign::OutsideZone, general.squares() - self.zone - others),
            (Sign::Hole, self.holes()),
        ];
        MoveDiagram {
            scene,
            is_first_move: self.is_first_move,
            size: general.size(),
            holes: self.holes(),
            name: general.name(self.piece),
            figure: Figure::new(self.color, general.letter(self.piece)),
            origin: self.origin,
            signs: sets.into_iter().flat_map(|(sign, all)| all.iter().map(move |square| (sign, square))).collect(),
        }
    }
}
