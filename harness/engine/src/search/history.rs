//! What the search remembers about moves and evaluations in general, whatever the position.

use super::layout::{BitBoard, Color, Move, Piece, Position, Square, WIDE};

/// A colour's piece arriving on a square. The wide layout has too many, so several share a record.
const ARRIVALS: usize = if WIDE { 1021 } else { Color::NUM * Piece::NUM * Square::NUM };
/// Every record stays within this of zero.
const LIMIT: i32 = 8192;
const CORRECTION_BITS: u32 = 10;
/// Corrections are kept in this fraction of a centipawn.
const CORRECTION_GRAIN: i32 = 64;

/// Identifies a move well enough to remember it by.
#[derive(Clone, Copy, Debug, Default)]
pub struct Arrival(u16);

impl Arrival {
    #[inline]
    pub fn of(color: Color, mv: Move) -> Self {
        let index = (color as usize * Piece::NUM + mv.piece() as usize) * Square::NUM + mv.to() as usize;
        Self(if WIDE { index % ARRIVALS } else { index } as u16)
    }

    #[inline]
    fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// The last move and the one before it. The default stands for no move: a white pawn never arrives on a1.
pub type Context = [Arrival; 2];

pub struct History {
    quiet: Box<[[[i16; Square::NUM]; Square::NUM]; Color::NUM]>,
    /// By an earlier move, and then by the move that followed it.
    follow_up: Vec<[i16; ARRIVALS]>,
    /// By the move, and then by the kind of its victim.
    capture: Box<[[i16; Piece::NUM]; ARRIVALS]>,
    /// How far searches have differed from the evaluation: by the side to move, and then by a hash of the pawns, of
    /// White's other pieces or of Black's.
    correction: Box<[[[i16; 1 << CORRECTION_BITS]; 3]; Color::NUM]>,
}

impl History {
    pub fn new() -> Self {
        Self {
            quiet: Box::new([[[0; Square::NUM]; Square::NUM]; Color::NUM]),
            follow_up: vec![[0; ARRIVALS]; ARRIVALS],
            capture: Box::new([[0; Piece::NUM]; ARRIVALS]),
            correction: Box::new([[[0; 1 << CORRECTION_BITS]; 3]; Color::NUM]),
        }
    }

    /// How well a quiet move has done, within three times the limit.
    #[inline(always)]
    pub fn quiet(&self, color: Color, mv: Move, context: Context) -> i32 {
        let arrival = Arrival::of(color, mv).index();
        let follow_up = |earlier: Arrival| i32::from(self.follow_up[earlier.index()][arrival]);
        i32::from(self.quiet[color as usize][mv.from() as usize][mv.to() as usize])
            + follow_up(context[0])
            + follow_up(context[1])
    }

    #[inline]
    pub fn capture(&self, color: Color, mv: Move, victim: Piece) -> i32 {
        self.capture[Arrival::of(color, mv).index()][victim as usize].into()
    }

    #[inline]
    pub fn reward_quiet(&mut self, color: Color, mv: Move, context: Context, bonus: i32) {
        self.reward_quiet_anywhere(color, mv, bonus);
        for earlier in context {
            nudge(&mut self.follow_up[earlier.index()][Arrival::of(color, mv).index()], bonus);
        }
    }

    /// Likewise, whatever moves came before.
    #[inline]
    pub fn reward_quiet_anywhere(&mut self, color: Color, mv: Move, bonus: i32) {
        nudge(&mut self.quiet[color as usize][mv.from() as usize][mv.to() as usize], bonus);
    }

    #[inline]
    pub fn reward_capture(&mut self, color: Color, mv: Move, victim: Piece, bonus: i32) {
        nudge(&mut self.capture[Arrival::of(color, mv).index()][victim as usize], bonus);
    }

    /// What to add to the evaluation of `position`, in centipawns.
    #[inline(always)]
    pub fn correction(&self, position: &Position<'_>) -> i32 {
        let (tables, keys) = (&self.correction[position.turn() as usize], correction_keys(position));
        (0..keys.len()).map(|index| i32::from(tables[index][keys[index]])).sum::<i32>() / (2 * CORRECTION_GRAIN)
    }

    /// Notes that a search found more than the corrected evaluation, by an `error` that is weighted for its depth.
    #[inline]
    pub fn correct(&mut self, position: &Position<'_>, error: i32) {
        let bonus = error.clamp(-LIMIT / 4, LIMIT / 4);
        for (table, key) in self.correction[position.turn() as usize].iter_mut().zip(correction_keys(position)) {
            nudge(&mut table[key], bonus);
        }
    }
}

#[inline(always)]
fn correction_keys(position: &Position<'_>) -> [usize; 3] {
    let key = |bits: u64| ((bits ^ bits >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - CORRECTION_BITS)) as usize;
    let [white, black] = [position.pieces(Color::White, Piece::Pawn), position.pieces(Color::Black, Piece::Pawn)];
    [
        key(word(white).wrapping_mul(0xbf58_476d_1ce4_e5b9) ^ word(black)),
        key(word(position.occupied_by(Color::White) - white)),
        key(word(position.occupied_by(Color::Black) - black)),
    ]
}

/// A set in 64 bits.
#[inline(always)]
fn word(squares: BitBoard) -> u64 {
    squares
        .0
        .to_le_bytes()
        .as_chunks()
        .0
        .iter()
        .fold(0, |word: u64, &bytes| word.rotate_left(7) ^ u64::from_le_bytes(bytes))
}

/// Moves a record by `bonus`, and by less the nearer it is to its limit.
#[inline]
fn nudge(record: &mut i16, bonus: i32) {
    let value = i32::from(*record);
    *record = (value + bonus - value * bonus.abs() / LIMIT) as i16;
}
