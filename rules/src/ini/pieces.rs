//! Fairy-Stockfish's types of piece. Each has a slot, and a game gives letters to some of the slots.

use cozy_chess::Color;

use crate::board::grid::BitBoard;

/// The keys of the named types with their moves, in the order in which a section's are read.
const NAMED: [(&str, &str); 36] = [
    ("pawn", "fmWfcF"),
    ("knight", "N"),
    ("bishop", "B"),
    ("rook", "R"),
    ("queen", "Q"),
    ("fers", "F"),
    ("alfil", "A"),
    ("fersAlfil", "FA"),
    ("silver", "FfW"),
    ("aiwok", "RNF"),
    ("bers", "RF"),
    ("archbishop", "BN"),
    ("chancellor", "RN"),
    ("amazon", "QN"),
    ("knibis", "mNcB"),
    ("biskni", "mBcN"),
    ("kniroo", "mNcR"),
    ("rookni", "mRcN"),
    ("shogiPawn", "fW"),
    ("lance", "fR"),
    ("shogiKnight", "fN"),
    ("gold", "WfF"),
    ("dragonHorse", "BW"),
    ("clobber", "cW"),
    ("breakthrough", "fmWfF"),
    ("immobile", ""),
    ("cannon", "mRcpR"),
    ("janggiCannon", "pR"),
    ("soldier", "fsW"),
    ("horse", "nN"),
    ("elephant", "nA"),
    ("janggiElephant", "nZ"),
    ("banner", "RcpRnN"),
    ("wazir", "W"),
    ("commoner", "K"),
    ("centaur", "KN"),
];
const CUSTOM_SLOTS: usize = 25;

/// A type of piece: a named one, a custom one, or the king.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Slot(usize);

/// What a game says of a slot.
#[derive(Clone, Default)]
pub(super) struct Piece {
    /// A capital. Without one the type is not in the game.
    pub letter: Option<char>,
    /// In Fairy-Stockfish's Betza notation.
    pub moves: String,
    /// For each colour, the only squares that it may go to. If there are none, it may go to all.
    pub region: [BitBoard; Color::NUM],
    /// What it turns into, as in shogi.
    pub promoted: Option<Slot>,
    /// Nothing promotes to it while its side has so many.
    pub limit: Option<u32>,
}

impl Slot {
    pub const PAWN: Self = Self(0);
    pub const KING: Self = Self(NAMED.len() + CUSTOM_SLOTS);
    /// What `*` stands for in a list of types.
    pub const ANY: Self = Self(usize::MAX);

    pub fn all() -> impl Iterator<Item = Self> {
        (0..=Self::KING.0).map(Self)
    }

    pub fn index(self) -> usize {
        self.0
    }

    /// The key that gives it a letter.
    pub fn key(self) -> String {
        match NAMED.get(self.0) {
            Some((key, _)) => (*key).into(),
            None if self == Self::KING => "king".into(),
            None => format!("customPiece{}", self.0 - NAMED.len() + 1),
        }
    }

    pub fn is(self, key: &str) -> bool {
        NAMED.get(self.0).is_some_and(|(own, _)| *own == key)
    }

    pub fn is_custom(self) -> bool {
        (NAMED.len()..Self::KING.0).contains(&self.0)
    }

    /// Its moves, unless a game gives it others.
    pub fn usual_moves(self) -> &'static str {
        NAMED.get(self.0).map_or(if self == Self::KING { "K" } else { "" }, |(_, moves)| moves)
    }

    /// The key that confines it for one colour.
    pub fn region_key(self, color: Color) -> String {
        let key = self.key();
        format!("mobilityRegion{color:?}{}{}", key[..1].to_uppercase(), &key[1..])
    }
}
