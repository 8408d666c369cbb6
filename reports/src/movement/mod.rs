//! Diagrams of how a kind moves, found by asking the rules where it goes.

mod further;
mod probe;

use rulesmith_rules::general::{BitBoard, Figure, KindName, Size, Square};
use rulesmith_rules::keys::{Direction, Kind, Pieces};
use rulesmith_rules::{Color, Piece as ChessPiece, RuleSet, Rules};

use self::probe::Probe;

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

impl Sign {
    /// As the board component knows it.
    pub fn name(self) -> &'static str {
        match self {
            Self::MoveOrCapture => "move-or-capture",
            Self::Move => "only-move",
            Self::Capture => "only-capture",
            Self::OtherPiece => "other-piece",
            Self::Barred => "barred",
            Self::OutsideZone => "outside-zone",
            Self::Hole => "hole",
        }
    }
}

/// What else is on the board of a diagram.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scene {
    Empty,
    /// Pieces to hop over.
    Hurdles,
    /// A piece that bars a lame leap.
    Obstacle,
    /// Only the kings, which are not drawn. The piece stands where it has moves beyond its keys.
    Kings,
}

/// One piece on the game's board, and where it can go from there.
#[derive(Clone, PartialEq)]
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

/// A kind, for one colour or for both.
pub(crate) struct KindMoves {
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

impl KindMoves {
    /// Each kind of a rule set, once if both colours have the same rules for its moves.
    pub fn all_in(set: &RuleSet) -> Vec<Self> {
        let ([first, second], mut all) = (&set.sides, Vec::new());
        let have_same_further_moves = |kind: &Kind| {
            first.sentences == second.sentences
                && (kind.name.in_chess() != Some(ChessPiece::Pawn) || first.pawn == second.pawn)
        };
        let of = |color, kind| Self { keys: Keys::of(set, color, &kind), only_for: Some(color), kind };
        for (white, black) in set.kinds(Color::White).into_iter().zip(set.kinds(Color::Black)) {
            let (white, black) = (of(Color::White, white), of(Color::Black, black));
            if (&white.keys, &white.kind.zone) == (&black.keys, &black.kind.zone)
                && have_same_further_moves(&white.kind)
            {
                all.push(Self { only_for: None, ..white });
            } else {
                all.extend([white, black]);
            }
        }
        all.retain(|moves| moves.kind.letter.is_some());
        all
    }

    /// None if it moves as in chess. `rules` are those of its rule set.
    pub fn diagrams(&self, rules: &Rules) -> Vec<MoveDiagram> {
        let Self { kind, keys, .. } = self;
        let is_new = kind.name.in_chess().is_none()
            || kind.zone.is_some()
            || *keys != Keys::of(&RuleSet::default(), Color::White, kind);
        let mut diagrams = if is_new { self.diagrams_of_keys(rules) } else { Vec::new() };
        let is_pawn = kind.name.in_chess() == Some(ChessPiece::Pawn);
        let probe = self.probe(rules, false).filter(|_| is_pawn || rules.set().has_sentences());
        diagrams.extend(probe.and_then(|probe| probe.further_moves(is_pawn && !is_new)));
        diagrams
    }

    /// Those of its usual moves, and then those of its first move.
    fn diagrams_of_keys(&self, rules: &Rules) -> Vec<MoveDiagram> {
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
