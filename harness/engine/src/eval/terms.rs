//! The terms of the linear evaluation: what is counted, and where its weight is kept.

use rulesmith_rules::{Feature, Piece, Placed};

/// The place of one weight.
pub type Term = usize;

/// Terms of one kind, such as the mobility of each piece.
#[derive(Clone, Copy)]
pub struct Group {
    pub name: &'static str,
    start: Term,
    pub len: usize,
    /// How far a change of rules may be expected to move one of these weights, in centipawns.
    pub spread: f64,
}

impl Group {
    const fn then(self, name: &'static str, len: usize, spread: f64) -> Self {
        Self { name, start: self.start + self.len, len, spread }
    }

    #[inline(always)]
    pub const fn at(self, index: usize) -> Term {
        self.start + index
    }
}

/// Knights, bishops, rooks and queens.
pub const OFFICERS: [Piece; 4] = [Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen];

/// By kind.
pub const MATERIAL: Group = Group { name: "material", start: 0, len: Piece::NUM, spread: 60.0 };
/// By kind, and then by rank from the owner's side.
pub const RANK: Group = MATERIAL.then("rank", Piece::NUM * 8, 15.0);
/// By kind, and then by files from the nearer edge.
pub const FILE: Group = RANK.then("file", Piece::NUM * 4, 6.0);
/// By kind, and then by king's steps from the edge of the board.
pub const RING: Group = FILE.then("ring", Piece::NUM * 4, 10.0);
/// By officer: each square that it can move to and that no enemy pawn attacks.
pub const MOBILITY: Group = RING.then("mobility", OFFICERS.len(), 1.5);
/// By officer: each square that it attacks beside the enemy king.
pub const KING_ATTACK: Group = MOBILITY.then("king-attack", OFFICERS.len(), 8.0);
/// The square of the number of those attacks, since they work together.
pub const KING_PRESSURE: Group = KING_ATTACK.then("king-pressure", 1, 1.0);
/// A stronger piece attacked by a pawn, by a minor piece and by a rook; for the waiting side, then for the mover.
pub const THREAT: Group = KING_PRESSURE.then("threat", 6, 8.0);
/// By rank from the owner's side.
pub const PASSED_PAWN: Group = THREAT.then("passed-pawn", 8, 30.0);
/// The distance of the owner's king and of the enemy king from the square ahead of a passed pawn, times its advance.
pub const PASSER_KING: Group = PASSED_PAWN.then("passer-king", 2, 1.0);
/// Isolated, doubled and defended pawns, and pawns in front of their king.
pub const PAWN_SHAPE: Group = PASSER_KING.then("pawn-shape", 4, 6.0);
pub const ROOK_ON_OPEN_FILE: Group = PAWN_SHAPE.then("rook-on-open-file", 1, 8.0);
pub const BISHOP_PAIR: Group = ROOK_ON_OPEN_FILE.then("bishop-pair", 1, 15.0);
pub const TEMPO: Group = BISHOP_PAIR.then("tempo", 1, 3.0);
/// What the mechanics offer, by index.
pub const FEATURE: Group = TEMPO.then("feature", Feature::COUNT, 100.0);

pub const GROUPS: [Group; 15] = [
    MATERIAL,
    RANK,
    FILE,
    RING,
    MOBILITY,
    KING_ATTACK,
    KING_PRESSURE,
    THREAT,
    PASSED_PAWN,
    PASSER_KING,
    PAWN_SHAPE,
    ROOK_ON_OPEN_FILE,
    BISHOP_PAIR,
    TEMPO,
    FEATURE,
];
pub const TERM_COUNT: usize = FEATURE.at(FEATURE.len);

/// The phase of the start position, and of any with more officers.
pub const FULL_PHASE: i32 = 24;

/// What a piece adds to the phase, which falls as officers leave the board.
#[inline]
pub fn phase(piece: Piece) -> i32 {
    [0, 1, 1, 2, 4, 0][piece as usize]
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
