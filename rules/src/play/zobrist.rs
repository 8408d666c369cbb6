//! The random keys whose exclusive-or is a position's hash.

use super::layout::bitboards::{DoubleStep, Edit, Extras, Placed};
use super::layout::compile::Memory;
use super::layout::{BitBoard, Color, HAND, Piece, Square};

const PIECE_TABLES: usize = Color::NUM * Piece::NUM;
const CASTLING_TABLE: usize = PIECE_TABLES;
const EN_PASSANT_TABLE: usize = PIECE_TABLES + 1;

const TURN_INDEX: usize = (EN_PASSANT_TABLE + 1) * Square::NUM;
/// Where the keys start that are worked out when they are needed.
const DIAGONAL_STEP_INDEX: usize = TURN_INDEX + 1;
const COUNTS_INDEX: usize = DIAGONAL_STEP_INDEX + Square::NUM;
const MEMORY_INDEX: usize = COUNTS_INDEX + (1 << 24);
const EXTRAS_INDEX: usize = MEMORY_INDEX + (1 << 8);

pub(super) const BLACK_TO_MOVE: u64 = key(TURN_INDEX);

static KEYS: [[u64; Square::NUM]; PIECE_TABLES + 2] = {
    let mut keys = [[0; Square::NUM]; PIECE_TABLES + 2];
    let mut index = 0;
    while index < keys.len() * Square::NUM {
        // The hands are hashed by their counts.
        let is_hand = matches!(HAND, Some(hand) if hand as usize == index % Square::NUM);
        keys[index / Square::NUM][index % Square::NUM] = if is_hand { 0 } else { key(index) };
        index += 1;
    }
    keys
};

/// The output of the `SplitMix64` generator at this index.
const fn key(index: usize) -> u64 {
    mixed((index as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15))
}

const fn mixed(state: u64) -> u64 {
    let state = (state ^ state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let state = (state ^ state >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    state ^ state >> 31
}

#[inline(always)]
pub(super) fn piece(placed: Placed) -> u64 {
    KEYS[placed.color as usize * Piece::NUM + placed.piece as usize][placed.square as usize]
}

#[inline]
pub(super) fn castling(rooks: BitBoard) -> u64 {
    rooks.into_iter().fold(0, |hash, rook| hash ^ KEYS[CASTLING_TABLE][rook as usize])
}

#[inline]
pub(super) fn en_passant(step: Option<DoubleStep>) -> u64 {
    step.map_or(0, |DoubleStep { skipped, pawn }| {
        let diagonal = if skipped.file() == pawn.file() { 0 } else { key(DIAGONAL_STEP_INDEX + pawn as usize) };
        KEYS[EN_PASSANT_TABLE][skipped as usize] ^ diagonal
    })
}

/// Zero until something has been counted.
#[inline]
pub(super) fn counts([white, black]: [u8; Color::NUM], holder: Option<Color>) -> u64 {
    match u32::from_le_bytes([white, black, holder.map_or(0, |color| 1 + color as u8), 0]) {
        0 => 0,
        counts => key(COUNTS_INDEX + counts as usize),
    }
}

/// Zero for a blank memory. Each word of it that is not zero adds a key that depends on its place and its value.
pub(super) fn memory(memory: &Memory) -> u64 {
    let turn = [memory.step - 1, memory.extra_move, memory.ended.map_or(0, |index| index + 1), 0, 0, 0, 0, 0];
    let bytes = memory.counters.as_chunks().0.iter().chain([&turn]).map(|&bytes| u64::from_le_bytes(bytes));
    let words = memory.marks.iter().chain([&memory.unmoved]).map(|&squares| folded(squares)).chain(bytes);
    let keys =
        words.enumerate().filter(|&(_, word)| word != 0).map(|(place, word)| mixed(word ^ key(MEMORY_INDEX + place)));
    keys.fold(0, |hash, key| hash ^ key)
}

/// A set in one word, which is zero if it is empty.
#[inline]
fn folded(squares: BitBoard) -> u64 {
    squares.0.to_le_bytes().as_chunks().0.iter().fold(0, |hash, &bytes| mixed(hash) ^ u64::from_le_bytes(bytes))
}

/// What turns the hash of one into that of the other.
#[inline]
pub(super) fn change_of_extras(before: &Extras, after: &Extras) -> u64 {
    let change = |place: usize, old: u64, new: u64| {
        mixed(old ^ key(EXTRAS_INDEX + place)) ^ mixed(new ^ key(EXTRAS_INDEX + place))
    };
    let ([old, new], mut hash) = ([before, after].map(|extras| extras.hands.as_flattened().as_chunks().0), 0);
    for (place, (&old, &new)) in old.iter().zip(new).enumerate().filter(|(_, (old, new))| old != new) {
        hash ^= change(place, u64::from_le_bytes(old), u64::from_le_bytes(new));
    }
    for (place, old, new) in [(old.len(), before.promoted, after.promoted), (old.len() + 1, before.gates, after.gates)]
    {
        if old != new {
            hash ^= change(place, folded(old), folded(new));
        }
    }
    hash
}

/// A hash that follows square changes.
pub(super) struct Rehash(pub u64);

impl Edit for Rehash {
    #[inline(always)]
    fn remove(&mut self, placed: Placed) {
        self.0 ^= piece(placed);
    }

    #[inline(always)]
    fn add(&mut self, placed: Placed) {
        self.0 ^= piece(placed);
    }
}
