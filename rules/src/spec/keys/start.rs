//! `start`: the position that games begin from.

use toml::de::DeValue;

use crate::spec::{Explanation, Item, one_of};

pub(crate) const CHESS960_STARTS: u32 = 960;
/// The number of the orthodox array among them.
pub(crate) const ORTHODOX_START: u32 = 518;

/// The value of `start`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Start {
    /// The orthodox array.
    #[default]
    Standard,
    /// Any of the 960 arrays, with Chess960's castling and notation.
    Chess960,
    /// This position.
    Fen(String),
}

impl Item for Start {
    fn parse(toml: &DeValue<'_>) -> Result<Self, String> {
        match toml.as_str() {
            Some(fen) if fen.contains('/') => Ok(Self::Fen(fen.split_whitespace().collect::<Vec<_>>().join(" "))),
            _ => match one_of(toml, &["standard", "chess960"]).map_err(|help| format!("{help}, or a FEN"))? {
                0 => Ok(Self::Standard),
                _ => Ok(Self::Chess960),
            },
        }
    }

    fn to_toml(&self) -> toml::Value {
        match self {
            Self::Standard => "standard".into(),
            Self::Chess960 => "chess960".into(),
            Self::Fen(fen) => fen.as_str().into(),
        }
    }
}

impl Start {
    pub(crate) fn fen(&self, number: u32) -> String {
        let back_rank = match self {
            Self::Standard => "rnbqkbnr".into(),
            Self::Chess960 => scharnagl((number % CHESS960_STARTS) as usize),
            Self::Fen(fen) => return fen.clone(),
        };
        format!("{back_rank}/pppppppp/8/8/8/8/PPPPPPPP/{} w KQkq - 0 1", back_rank.to_uppercase())
    }

    pub(crate) fn explain(&self, out: &mut Explanation) {
        match self {
            Self::Standard => {}
            Self::Chess960 => out.rules.push(
                "Each game starts from one of the 960 shuffled back ranks of Chess960, and castling follows its rules."
                    .into(),
            ),
            Self::Fen(fen) => out.rules.push(format!("Games start from the position {fen}.")),
        }
    }
}

/// The back rank with this number: its digits in mixed radix place the bishops, the queen and the knights, and the
/// king goes between the rooks on what is left.
fn scharnagl(number: usize) -> String {
    let knight_pairs = (0..5).flat_map(|first| (first + 1..5).map(move |second| [second, first]));
    let knights = knight_pairs.into_iter().nth(number / 96).expect("five squares hold ten pairs");
    let mut rank = [None; 8];
    rank[number % 4 * 2 + 1] = Some('b');
    rank[number / 4 % 4 * 2] = Some('b');
    for (piece, free) in [('q', number / 16 % 6), ('n', knights[0]), ('n', knights[1]), ('r', 0), ('k', 0), ('r', 0)] {
        *rank.iter_mut().filter(|square| square.is_none()).nth(free).expect("a square is free") = Some(piece);
    }
    rank.iter().flatten().collect()
}
