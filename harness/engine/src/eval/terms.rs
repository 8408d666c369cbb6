//! The terms of the linear evaluation: what is counted, and where its weight is kept.

use std::ops::Range;

pub use rulesmith_rules::OFFICERS;
use rulesmith_rules::{Feature, Piece, Placed};

/// The place of one weight.
pub type Term = usize;

/// Terms of one kind, such as the mobility of each piece.
#[derive(Clone, Copy)]
pub struct Group {
    pub name: &'static str,
    start: Term,
    pub len: usize,
    /// How many are written even if they are zero. A player's fingerprint is a hash of that text, so this never grows.
    pub written: usize,
    /// How far a change of rules may be expected to move one of these weights, in centipawns.
    pub spread: f64,
}

impl Group {
    const fn then(self, name: &'static str, len: usize, spread: f64) -> Self {
        Self { name, start: self.start + self.len, len, written: len, spread }
    }

    /// A player that does not use such a group has no line for it.
    const fn then_optional(self, name: &'static str, len: usize, spread: f64) -> Self {
        Self { written: 0, ..self.then(name, len, spread) }
    }

    #[inline(always)]
    pub const fn at(self, index: usize) -> Term {
        self.start + index
    }
}

/// By kind.
pub const MATERIAL: Group = Group { name: "material", start: 0, len: Piece::NUM, written: Piece::NUM, spread: 60.0 };
/// By kind, and then by rank from the owner's side.
pub const RANK: Group = MATERIAL.then("rank", Piece::NUM * 8, 7.0);
/// By kind, and then by files from the nearer edge.
pub const FILE: Group = RANK.then("file", Piece::NUM * 4, 2.5);
/// By kind, and then by king's steps from the edge of the board.
pub const RING: Group = FILE.then("ring", Piece::NUM * 4, 5.0);
/// By officer: each square that it can move to and that no enemy pawn attacks.
pub const MOBILITY: Group = RING.then("mobility", OFFICERS.len(), 1.5);
/// By officer: each square that it attacks beside the enemy king.
pub const KING_ATTACK: Group = MOBILITY.then("king-attack", OFFICERS.len(), 8.0);
/// The square of the number of those attacks, since they work together.
pub const KING_PRESSURE: Group = KING_ATTACK.then("king-pressure", 1, 1.0);
/// By officer: up to two checks from squares that nothing defends; for the waiting side, then for the mover.
pub const SAFE_CHECK: Group = KING_PRESSURE.then("safe-check", 2 * OFFICERS.len(), 12.0);
/// For a side with a queen: the undefended squares from which one would check, its nearness to the enemy king, that
/// king's room to move, and the attacked squares that the king alone defends.
pub const QUEEN_ATTACK: Group = SAFE_CHECK.then("queen-attack", 4, 6.0);
/// A dearer piece attacked by a pawn, by a knight or bishop and by a rook or queen, and an undefended officer and pawn
/// attacked; for the waiting side, then for the mover.
pub const THREAT: Group = QUEEN_ATTACK.then("threat", 10, 8.0);
/// Each enemy officer that nothing defends.
pub const LOOSE_OFFICER: Group = THREAT.then("loose-officer", 1, 5.0);
/// By rank from the owner's side.
pub const PASSED_PAWN: Group = LOOSE_OFFICER.then("passed-pawn", 8, 30.0);
/// Likewise, if the square ahead is empty and not attacked.
pub const FREE_PASSER: Group = PASSED_PAWN.then("free-passer", 8, 20.0);
/// The distance of the owner's king and of the enemy king from the square ahead of a passed pawn, times its advance.
pub const PASSER_KING: Group = FREE_PASSER.then("passer-king", 2, 1.0);
/// Isolated, doubled and defended pawns, and pawns in front of their king.
pub const PAWN_SHAPE: Group = PASSER_KING.then("pawn-shape", 4, 6.0);
pub const ROOK_ON_OPEN_FILE: Group = PAWN_SHAPE.then("rook-on-open-file", 1, 8.0);
pub const BISHOP_PAIR: Group = ROOK_ON_OPEN_FILE.then("bishop-pair", 1, 15.0);
pub const TEMPO: Group = BISHOP_PAIR.then("tempo", 1, 3.0);
/// How much more the network counts, in [parts](TRUST_PARTS) of its output. Both colours' weights add to it.
pub const TRUST: Group = TEMPO.then("trust", 1, 25.0);
/// What the mechanics offer, by index.
pub const FEATURE: Group = Group { written: 8, ..TRUST.then("feature", Feature::COUNT, 60.0) };

/// The kinds of the wide layout, whose own terms follow. It shares the features and the steps with the narrow one.
const KINDS: usize = rulesmith_rules::wide::Piece::NUM;

/// By kind, if it moves otherwise than it captures: each empty square that it can move to.
pub const STEP: Group = FEATURE.then_optional("step", KINDS, 3.0);

/// By kind: each piece, on the board or in hand.
pub const KIND: Group = STEP.then_optional("kind", KINDS, 70.0);
/// By kind: each piece in hand.
pub const IN_HAND: Group = KIND.then_optional("in-hand", KINDS, 30.0);
/// By kind: how near a piece is to promoting, or if it does not, how far it has come.
pub const ADVANCE: Group = IN_HAND.then_optional("advance", KINDS, 5.0);
/// By kind: how far a piece is from the edges.
pub const CENTRE: Group = ADVANCE.then_optional("centre", KINDS, 4.0);
/// By kind: each square that it attacks, and that neither its own side holds nor an enemy pawn attacks.
pub const REACH: Group = CENTRE.then_optional("reach", KINDS, 2.0);
/// By kind: each square that it attacks beside the enemy king.
pub const KING_HITS: Group = REACH.then_optional("king-hits", KINDS, 8.0);
/// The square of those attacks; the pieces beside the own king; the officers in hand times the weak squares beside the
/// enemy king; and the attacked squares that the own king alone defends.
pub const SAFETY: Group = KING_HITS.then_optional("safety", 4, 5.0);
/// A piece attacked by a cheaper one, and an undefended piece attacked, each for the waiting side and then for the mover;
/// defended pawns; doubled pawns; and having the move.
pub const TACTICS: Group = SAFETY.then_optional("tactics", 7, 12.0);

pub const GROUPS: [Group; 29] = [
    MATERIAL,
    RANK,
    FILE,
    RING,
    MOBILITY,
    KING_ATTACK,
    KING_PRESSURE,
    SAFE_CHECK,
    QUEEN_ATTACK,
    THREAT,
    LOOSE_OFFICER,
    PASSED_PAWN,
    FREE_PASSER,
    PASSER_KING,
    PAWN_SHAPE,
    ROOK_ON_OPEN_FILE,
    BISHOP_PAIR,
    TEMPO,
    TRUST,
    FEATURE,
    STEP,
    KIND,
    IN_HAND,
    ADVANCE,
    CENTRE,
    REACH,
    KING_HITS,
    SAFETY,
    TACTICS,
];
pub const TERM_COUNT: usize = TACTICS.at(TACTICS.len);

/// The terms of each layout.
pub const NARROW_TERMS: Range<Term> = 0..KIND.at(0);
pub const WIDE_TERMS: Range<Term> = FEATURE.at(0)..TERM_COUNT;

/// The terms that a network of the wide layout sees before the features. Player files rely on their order.
pub const SEEN_WIDE_TERMS: Range<Term> = REACH.at(0)..TERM_COUNT;
pub const MOST_SEEN: usize = SEEN_WIDE_TERMS.end - SEEN_WIDE_TERMS.start + FEATURE.len;

/// A term's place among those that a network sees.
#[inline(always)]
pub fn seen_place(term: Term, is_wide: bool) -> Option<usize> {
    let before_features = if is_wide { SEEN_WIDE_TERMS } else { 0..0 };
    if before_features.contains(&term) {
        return Some(term - before_features.start);
    }
    (FEATURE.at(0)..FEATURE.at(FEATURE.len)).contains(&term).then(|| before_features.len() + term - FEATURE.at(0))
}

pub const TRUST_PARTS: i32 = 128;

/// The phase of the start position, and of any with more officers.
pub const FULL_PHASE: i32 = 24;

/// What a piece adds to the phase, which falls as officers leave the board.
#[inline]
pub fn phase(piece: Piece) -> i32 {
    static PHASES: [u8; Piece::NUM] = [0, 1, 1, 2, 4, 0];
    PHASES[piece as usize].into()
}

/// The terms that depend on one piece alone, so that a move's square changes can update them.
pub fn of_piece(Placed { color, piece, square }: Placed) -> [Term; 4] {
    let (kind, rank) = (piece as usize, square.rank().relative_to(color) as usize);
    let file = (square.file() as usize).min(square.file().flip() as usize);
    [
        MATERIAL.at(kind),
        RANK.at(kind * 8 + rank),
        FILE.at(kind * 4 + file),
        RING.at(kind * 4 + file.min(rank).min(7 - rank)),
    ]
}
