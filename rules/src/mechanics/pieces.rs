//! `[pieces]`: how knights, bishops, rooks and queens move, in Betza's letters.

use cozy_chess::{BitBoard, Piece, Square, get_bishop_moves, get_knight_moves, get_rook_moves};

use super::{Mechanic, Tag, tags_where};
use crate::board::{Board, Kinds};
use crate::moves::Move;
use crate::position::Position;
use crate::ruleset::{Explanation, Fault, Key};
use crate::spelling::{excerpt, list, piece_name};

/// The kinds whose movement a rule set may change.
pub(crate) const OFFICERS: [Piece; 4] = [Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen];

/// Each letter, in the order in which they are written: the leaps and slides that it stands for, and its words.
const LETTERS: [(char, &str, &str); 13] = [
    ('Q', "RB", "slides as a queen"),
    ('R', "R", "slides as a rook"),
    ('B', "B", "slides as a bishop"),
    ('K', "WF", "steps as a king"),
    ('W', "W", "steps one square along a rank or file"),
    ('F', "F", "steps one square diagonally"),
    ('D', "D", "leaps two squares along a rank or file"),
    ('N', "N", "leaps as a knight"),
    ('A', "A", "leaps two squares diagonally"),
    ('H', "H", "leaps three squares along a rank or file"),
    ('C', "C", "leaps three squares by one"),
    ('Z', "Z", "leaps three squares by two"),
    ('G', "G", "leaps three squares diagonally"),
];

/// Each leap, with its longer distance first.
const LEAPS: [(char, (u8, u8)); 9] = [
    ('W', (1, 0)),
    ('F', (1, 1)),
    ('D', (2, 0)),
    ('N', (2, 1)),
    ('A', (2, 2)),
    ('H', (3, 0)),
    ('C', (3, 1)),
    ('Z', (3, 2)),
    ('G', (3, 3)),
];

/// The table `[pieces]`: a string of Betza letters for each kind.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pieces {
    /// `N` in chess.
    pub knight: String,
    /// `B` in chess.
    pub bishop: String,
    /// `R` in chess.
    pub rook: String,
    /// `Q` in chess.
    pub queen: String,
}

impl Default for Pieces {
    fn default() -> Self {
        Self { knight: "N".into(), bishop: "B".into(), rook: "R".into(), queen: "Q".into() }
    }
}

impl Pieces {
    /// In the order of `OFFICERS`.
    fn letters(&self) -> [&String; 4] {
        [&self.knight, &self.bishop, &self.rook, &self.queen]
    }
}

impl Mechanic for Pieces {
    fn table(&self) -> &'static str {
        "pieces"
    }

    fn keys(&mut self) -> Vec<Key<'_>> {
        let Self { knight, bishop, rook, queen } = self;
        vec![("knight", knight), ("bishop", bishop), ("rook", rook), ("queen", queen)]
    }

    fn settle(&mut self) -> Result<(), Fault> {
        let Self { knight, bishop, rook, queen } = self;
        for (piece, letters) in OFFICERS.into_iter().zip([knight, bishop, rook, queen]) {
            *letters = in_standard_order(letters).map_err(|cause| Fault::new(piece_name(piece), cause))?;
        }
        Ok(())
    }

    fn explain(&self, out: &mut Explanation) {
        for ((piece, letters), orthodox) in OFFICERS.into_iter().zip(self.letters()).zip(Self::default().letters()) {
            if letters != orthodox {
                let ways = LETTERS.iter().filter(|(letter, ..)| letters.contains(*letter)).map(|(.., words)| words);
                out.rules.push(format!("The {} {}, to move and to capture.", piece_name(piece), list(ways, "or")));
            }
        }
    }

    fn tags(&self) -> Vec<Tag> {
        tags_where([(*self != Self::default(), Tag::NEW_MOVEMENT)]).collect()
    }
}

fn in_standard_order(letters: &str) -> Result<String, String> {
    let known = LETTERS.map(|(letter, ..)| letter);
    if let Some(unknown) = letters.chars().find(|letter| !known.contains(letter)) {
        let unknown = excerpt(&unknown.to_string());
        return Err(format!("has the unknown letter `{unknown}`; the letters are the capitals {}", list(known, "and")));
    }
    if let Some(repeated) = known.iter().find(|&&letter| letters.matches(letter).count() > 1) {
        return Err(format!("has the letter `{repeated}` twice"));
    }
    if letters.is_empty() {
        return Err(format!("is empty; it needs at least one of the letters {}", list(known, "and")));
    }
    Ok(known.iter().filter(|&&letter| letters.contains(letter)).collect())
}

/// One colour's officers, as tables. Every leap and slide can be retraced, so a table that gives the squares which a
/// piece attacks also gives the squares from which it would attack.
#[derive(Clone, Debug)]
pub(crate) struct Movement {
    /// By square, then in the order of `OFFICERS`.
    leaps: [[BitBoard; OFFICERS.len()]; Square::NUM],
    orthogonal: Kinds,
    diagonal: Kinds,
    is_orthodox: bool,
}

impl Movement {
    pub fn new(keys: &Pieces) -> Self {
        let atoms = keys.letters().map(|letters| {
            let used = LETTERS.iter().filter(|(letter, ..)| letters.contains(*letter));
            used.map(|(_, atoms, _)| *atoms).collect::<String>()
        });
        let sliding = |slide| {
            let kinds = OFFICERS.into_iter().zip(&atoms).filter(|(_, atoms)| atoms.contains(slide));
            Kinds::new(&kinds.map(|(piece, _)| piece).collect::<Vec<_>>())
        };
        let leaps = atoms.each_ref().map(|atoms| Vec::from_iter(LEAPS.iter().filter(|leap| atoms.contains(leap.0))));
        Self {
            leaps: Square::ALL.map(|from| {
                leaps
                    .each_ref()
                    .map(|leaps| leaps.iter().fold(BitBoard::EMPTY, |all, leap| all | landings(from, leap.1)))
            }),
            orthogonal: sliding('R'),
            diagonal: sliding('B'),
            is_orthodox: *keys == Pieces::default(),
        }
    }

    /// The squares that an officer attacks.
    #[inline(always)]
    pub fn attacks(&self, piece: Piece, square: Square, blockers: BitBoard) -> BitBoard {
        let mut attacks = self.leaps[square as usize][piece as usize - OFFICERS[0] as usize];
        if self.orthogonal.has(piece) {
            attacks |= get_rook_moves(square, blockers);
        }
        if self.diagonal.has(piece) {
            attacks |= get_bishop_moves(square, blockers);
        }
        attacks
    }

    /// The pieces whose kind slides along ranks and files, and those whose kind slides along diagonals. The caller
    /// picks out its own colour.
    #[inline(always)]
    pub fn sliders(&self, board: &Board) -> (BitBoard, BitBoard) {
        if self.is_orthodox {
            let queens = board.kind(Piece::Queen);
            return (board.kind(Piece::Rook) | queens, board.kind(Piece::Bishop) | queens);
        }
        (self.orthogonal.on(board), self.diagonal.on(board))
    }

    /// The officers whose kind leaps to `square` from where they stand. The caller picks out its own colour.
    #[inline(always)]
    pub fn leapers(&self, board: &Board, square: Square) -> BitBoard {
        if self.is_orthodox {
            return get_knight_moves(square) & board.kind(Piece::Knight);
        }
        let leaps = OFFICERS.iter().zip(&self.leaps[square as usize]);
        leaps.fold(BitBoard::EMPTY, |all, (&piece, &origins)| all | origins & board.kind(piece))
    }

    /// Whether the knight and the bishop have exactly their moves in chess, however those are spelled.
    pub fn has_orthodox_minors(&self) -> bool {
        // From this square every leap lands on the board, and a full board cuts every slide to one step.
        let centre = Square::D4;
        [Piece::Knight, Piece::Bishop].into_iter().all(|piece| {
            let is_same = |blockers| self.attacks(piece, centre, blockers) == orthodox_attacks(piece, centre, blockers);
            is_same(BitBoard::EMPTY) && is_same(BitBoard::FULL)
        })
    }
}

fn landings(from: Square, (long, short): (u8, u8)) -> BitBoard {
    let (long, short) = (long as i8, short as i8);
    let turns = [(long, short), (short, long)].into_iter().flat_map(|(x, y)| [(x, y), (-x, y), (x, -y), (-x, -y)]);
    turns
        .filter_map(|(files, ranks)| from.try_offset(files, ranks))
        .fold(BitBoard::EMPTY, |all, to| all | to.bitboard())
}

fn orthodox_attacks(officer: Piece, square: Square, blockers: BitBoard) -> BitBoard {
    match officer {
        Piece::Knight => get_knight_moves(square),
        Piece::Bishop => get_bishop_moves(square, blockers),
        Piece::Rook => get_rook_moves(square, blockers),
        _ => get_rook_moves(square, blockers) | get_bishop_moves(square, blockers),
    }
}

/// Whether a legal move is beyond the chess piece of its kind, even with the same pass-through.
pub(super) fn is_new_movement(position: &Position<'_>, mv: Move) -> bool {
    let (us, piece) = (position.turn(), mv.piece());
    let side = position.rules().side(us);
    !side.movement.is_orthodox
        && OFFICERS.contains(&piece)
        && !orthodox_attacks(piece, mv.from(), side.passing.obstacles(position.board(), us, piece)).has(mv.to())
}
