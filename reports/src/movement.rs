//! Diagrams of how a kind moves, found by asking the rules where it goes with and without other pieces around it.

use std::cmp::Reverse;

use rulesmith_rules::general::{BitBoard, Figure, KindName, Piece, Size, Square};
use rulesmith_rules::keys::{Direction, Kind, Pieces};
use rulesmith_rules::{Color, Piece as ChessPiece, RuleSet, Rules};

/// What a diagram says of a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Sign {
    MoveOrCapture,
    Move,
    Capture,
    /// One of either colour stands there.
    OtherPiece,
    /// Only that piece keeps it from going there.
    Barred,
    OutsideZone,
    Hole,
}

/// What else is on the board of a diagram.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scene {
    Empty,
    /// Pieces to hop over.
    Hurdles,
    /// A piece that bars a lame leap.
    Obstacle,
}

/// One piece on the game's board, and where it can go from there.
pub(crate) struct MoveDiagram {
    pub scene: Scene,
    /// Whether these are the further moves of a piece that has not moved.
    pub is_first_move: bool,
    pub size: Size,
    pub holes: BitBoard,
    pub name: KindName,
    pub figure: Figure,
    pub origin: Square,
    pub signs: Vec<(Sign, Square)>,
}

/// A kind whose moves are not those of chess.
#[derive(PartialEq)]
pub(crate) struct NewMoves {
    pub kind: Kind,
    /// `None` if both colours move so.
    pub only_for: Option<Color>,
    keys: Keys,
}

/// The keys that say how one colour's kind moves.
#[derive(PartialEq)]
enum Keys {
    Betza(String),
    Pawn { steps: Vec<Direction>, captures: Vec<Direction>, sideways: bool, backward: bool },
}

impl Keys {
    fn of(set: &RuleSet, color: Color, kind: &Kind) -> Self {
        let (pawn, Pieces { knight, bishop, rook, queen, king, .. }) = (&set.side(color).pawn, &set.side(color).pieces);
        match kind.name.in_chess() {
            Some(ChessPiece::Pawn) => {
                let (steps, captures) = (pawn.steps.clone(), pawn.captures.clone());
                Self::Pawn { steps, captures, sideways: pawn.sideways, backward: pawn.backward }
            }
            Some(piece) => Self::Betza([knight, bishop, rook, queen, king][piece as usize - 1].clone()),
            None => Self::Betza(kind.moves.replace("none", "")),
        }
    }

    /// The Betza terms that it always has, and those that only a piece which has not moved has.
    fn usual_and_first_moves(&self) -> (String, String) {
        let Self::Betza(moves) = self else { return Default::default() };
        // A term is its modifiers, a capital that may be doubled, and a range.
        let is_one_term =
            |&left: &u8, &right: &u8| left.is_ascii_lowercase() || right.is_ascii_digit() || left == right;
        let terms = moves.as_bytes().chunk_by(is_one_term).map(String::from_utf8_lossy);
        terms.partition(|term| !term.contains('i'))
    }
}

impl NewMoves {
    /// The new kinds, and the kinds of chess that have other moves or a zone.
    pub fn all_in(set: &RuleSet) -> Vec<Self> {
        let (chess, mut all) = (RuleSet::default(), Vec::new());
        let is_new = |Self { kind, keys, .. }: &Self| {
            kind.name.in_chess().is_none() || kind.zone.is_some() || *keys != Keys::of(&chess, Color::White, kind)
        };
        let of = |color, kind| Self { keys: Keys::of(set, color, &kind), only_for: Some(color), kind };
        for (white, black) in set.kinds(Color::White).into_iter().zip(set.kinds(Color::Black)) {
            let (white, black) = (of(Color::White, white), of(Color::Black, black));
            if (&white.keys, &white.kind.zone) == (&black.keys, &black.kind.zone) {
                all.push(Self { only_for: None, ..white });
            } else {
                all.extend([white, black]);
            }
        }
        all.retain(|moves| moves.kind.letter.is_some() && is_new(moves));
        all
    }

    /// Those of its usual moves, and then those of its first move. `rules` are those of its rule set.
    pub fn diagrams(&self, rules: &Rules) -> Vec<MoveDiagram> {
        let (usual, first) = self.keys.usual_and_first_moves();
        let mut diagrams = self.probe(rules, false).map(|probe| probe.diagrams(&usual)).unwrap_or_default();
        if !first.is_empty() {
            // Rules give only the moves that a kind always has, so these are asked of rules in which it does. The terms
            // with `i` stay, since the start may say which pieces are unmoved.
            let always = Rules::new(&self.moving_as(rules.set(), &(first.replace('i', "") + &first))).ok();
            let probe = always.as_ref().and_then(|rules| self.probe(rules, true));
            diagrams.extend(probe.iter().flat_map(|probe| probe.diagrams(&first)));
        }
        diagrams
    }

    /// The rule set with other moves for this kind.
    fn moving_as(&self, set: &RuleSet, moves: &str) -> RuleSet {
        let mut set = set.clone();
        for color in self.only_for.map_or(Color::ALL.to_vec(), |color| vec![color]) {
            let side = &mut set.sides[color as usize];
            let Pieces { knight, bishop, rook, queen, king, .. } = &mut side.pieces;
            let key = match self.kind.name.in_chess() {
                Some(piece) => [knight, bishop, rook, queen, king].into_iter().nth(piece as usize - 1),
                None => side.kinds.iter_mut().find(|kind| kind.name == self.kind.name).map(|kind| &mut kind.moves),
            };
            key.into_iter().for_each(|key| *key = moves.into());
        }
        set
    }

    /// A first move is shown from a square that the kind starts on, if it has one.
    fn probe<'r>(&self, rules: &'r Rules, is_first_move: bool) -> Option<Probe<'r>> {
        let (general, color) = (rules.general(), self.only_for.unwrap_or(Color::White));
        let piece = general.kinds().into_iter().find(|&piece| general.name(piece) == self.kind.name)?;
        let zone = self.kind.zone.as_ref().map_or(BitBoard::FULL, |zone| zone.squares(rules.set(), color));
        let probe = Probe { rules, color, piece, is_first_move, zone: zone & general.squares(), origin: Square::A1 };
        let homes = if is_first_move { rules.start().general().pieces(color, piece) } else { BitBoard::EMPTY };
        Some(Probe { origin: probe.best_origin(homes).or_else(|| probe.best_origin(probe.zone))?, ..probe })
    }
}

/// A piece on a square, whose moves can be asked for.
#[derive(Clone, Copy)]
struct Probe<'r> {
    rules: &'r Rules,
    color: Color,
    piece: Piece,
    is_first_move: bool,
    zone: BitBoard,
    origin: Square,
}

impl Probe<'_> {
    /// One on an empty board, and one more each for the hops and the lame leaps among the Betza `terms`.
    fn diagrams(&self, terms: &str) -> Vec<MoveDiagram> {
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
    fn steps_and_attacks(&self, others: BitBoard) -> [BitBoard; 2] {
        self.among(others | self.holes()).map(|squares| (squares & self.rules.general().squares()) - others)
    }

    fn reach(&self, others: BitBoard) -> BitBoard {
        let [steps, attacks] = self.steps_and_attacks(others);
        steps | attacks
    }

    /// Of those `squares` from which it has the most moves, the nearest to the centre. A hop over a hole would pass
    /// for a leap, so squares with none come first.
    fn best_origin(&self, squares: BitBoard) -> Option<Square> {
        let size = self.rules.general().size();
        let off_centre = |index: u8, count: u8| i32::from((2 * index + 1).abs_diff(count)).pow(2);
        let merit = |&origin: &Square| {
            let seen = size.relative(origin, self.color);
            let distance = off_centre(seen.file() as u8, size.files) + off_centre(seen.rank() as u8, size.ranks);
            let probe = Self { origin, ..*self };
            let (reach, [steps, attacks]) = (probe.reach(BitBoard::EMPTY), probe.among(BitBoard::EMPTY));
            (reach.is_subset(steps | attacks), reach.len(), Reverse(distance), Reverse(seen))
        };
        squares.iter().max_by_key(merit)
    }

    fn other_squares(&self) -> Vec<Square> {
        (self.rules.general().squares() - self.origin.bitboard()).iter().collect()
    }

    /// The files and the ranks between it and a square.
    fn offset(&self, square: Square) -> (u8, u8) {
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
        let (general, [steps, attacks]) = (self.rules.general(), self.steps_and_attacks(others));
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
