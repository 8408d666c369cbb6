//! Building sets and tests in their simplest form, with the cheapest part first.

use super::layout::bitboards::Kinds;
use super::layout::{BitBoard, Color};
use super::program::{Amount, Men, Squares, Test};

impl Squares {
    pub const NONE: Self = Self::Fixed(BitBoard::EMPTY);
    pub const FULL: Self = Self::Fixed(BitBoard::FULL);

    pub fn men(men: Men) -> Self {
        if Color::ALL.into_iter().any(|color| men.has_color(color)) { Self::Men(men) } else { Self::NONE }
    }

    pub fn pieces_of(color: Color) -> Self {
        Self::Men(Men::of(color, Kinds::ALL))
    }

    pub fn complement(self) -> Self {
        match self {
            Self::Fixed(squares) => Self::Fixed(!squares),
            Self::Not(inner) => *inner,
            other => Self::Not(Box::new(other)),
        }
    }

    pub fn and(self, other: Self) -> Self {
        Self::all([self, other])
    }

    /// The intersection. Fixed squares, pieces and the pieces that are left out of those become one part.
    pub fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        let (mut fixed, mut men, mut others) = (BitBoard::FULL, None, Vec::new());
        for part in parts.into_iter().flat_map(|part| if let Self::All(inner) = part { inner } else { vec![part] }) {
            match part {
                Self::Fixed(squares) => fixed &= squares,
                Self::Men(more) => men = Some(more.combined(men.unwrap_or(Men::ALL), |first, second| first & second)),
                other => others.push(other),
            }
        }
        if let Some(men) = &mut men {
            men.kinds = men.kinds.combined(Kinds([fixed; _]), |first, second| first & second);
            others.retain(|other| !men.leave_out(other));
        }
        match men.map_or(Self::Fixed(fixed), Self::men) {
            Self::Fixed(BitBoard::EMPTY) => return Self::NONE,
            Self::Fixed(BitBoard::FULL) => {}
            first => others.insert(0, first),
        }
        others.sort_by_key(Self::cost);
        joined(others, Self::FULL, Self::All)
    }

    /// The union. Fixed squares become one part, and so do pieces of the same colours.
    pub fn any(parts: impl IntoIterator<Item = Self>) -> Self {
        let (mut fixed, mut others) = (BitBoard::EMPTY, Vec::new());
        for part in parts.into_iter().flat_map(|part| if let Self::Any(inner) = part { inner } else { vec![part] }) {
            match (part, others.last_mut()) {
                (Self::Fixed(squares), _) => fixed |= squares,
                (Self::Men(more), Some(Self::Men(men))) if men.colors == more.colors => {
                    *men = men.combined(more, |first, second| first | second);
                }
                (other, _) => others.push(other),
            }
        }
        others.extend((!fixed.is_empty()).then_some(Self::Fixed(fixed)));
        others.sort_by_key(Self::cost);
        joined(others, Self::NONE, Self::Any)
    }

    /// A rough measure of the time that it takes.
    fn cost(&self) -> u32 {
        let own = match self {
            Self::Fixed(_) | Self::Role(_) | Self::Chosen(_) | Self::Not(_) | Self::All(_) | Self::Any(_) => 0,
            Self::Men(_) | Self::Unmoved | Self::Empty | Self::Gates | Self::Mark(_) => 1,
            Self::AttackedBy(_) | Self::SeenBy(_) => 20,
            _ => 4,
        };
        own + self.parts().iter().map(Self::cost).sum::<u32>()
    }
}

impl Men {
    /// Applies `filter` if it leaves out pieces in a way that these masks can hold.
    fn leave_out(&mut self, filter: &Squares) -> bool {
        let Squares::Not(left_out) = filter else { return false };
        let Squares::Men(left_out) = **left_out else { return false };
        if left_out.kinds == Kinds::ALL {
            self.colors = [0, 1].map(|color| self.colors[color] - left_out.colors[color]);
        } else if self.colors.iter().zip(left_out.colors).all(|(own, other)| own.is_subset(other)) {
            self.kinds = self.kinds.combined(left_out.kinds, |own, other| own - other);
        } else {
            return false;
        }
        true
    }
}

impl Test {
    pub const TRUE: Self = Self::Always(true);

    #[inline(always)]
    pub fn is_true(&self) -> bool {
        matches!(self, Self::Always(true))
    }

    /// Whether the set has any of the squares of the `board`.
    pub fn exists(squares: Squares, board: BitBoard) -> Self {
        if let Squares::Fixed(fixed) = squares {
            Self::Always(!fixed.is_disjoint(board))
        } else {
            Self::Exists(squares)
        }
    }

    pub fn negated(self) -> Self {
        match self {
            Self::Always(holds) => Self::Always(!holds),
            Self::Not(inner) => *inner,
            other => Self::Not(Box::new(other)),
        }
    }

    pub fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        let parts = parts.into_iter().flat_map(|part| if let Self::All(inner) = part { inner } else { vec![part] });
        Self::deciding(parts.collect(), false, Self::All)
    }

    pub fn any(parts: impl IntoIterator<Item = Self>) -> Self {
        let parts = parts.into_iter().flat_map(|part| if let Self::Any(inner) = part { inner } else { vec![part] });
        Self::deciding(parts.collect(), true, Self::Any)
    }

    /// Joins `parts`, of which one with the `decisive` value decides for all.
    fn deciding(mut parts: Vec<Self>, decisive: bool, join: fn(Vec<Self>) -> Self) -> Self {
        if parts.contains(&Self::Always(decisive)) {
            return Self::Always(decisive);
        }
        parts.retain(|part| !matches!(part, Self::Always(_)));
        parts.sort_by_key(Self::cost);
        joined(parts, Self::Always(!decisive), join)
    }

    /// The tests that must all hold.
    pub fn conjuncts(&self) -> &[Self] {
        if let Self::All(parts) = self { parts } else { std::slice::from_ref(self) }
    }

    fn cost(&self) -> u32 {
        match self {
            Self::Always(_) | Self::ToMove(_) => 0,
            Self::Exists(squares) => squares.cost(),
            Self::Compare(amounts, _) => amounts.iter().flat_map(Amount::sets).map(Squares::cost).sum(),
            Self::InCheck(_) => 15,
            Self::CanPlay(..) => 1000,
            Self::Not(inner) => inner.cost(),
            Self::All(parts) | Self::Any(parts) => parts.iter().map(Self::cost).sum(),
        }
    }
}

fn joined<T>(mut parts: Vec<T>, neutral: T, join: fn(Vec<T>) -> T) -> T {
    if parts.len() > 1 { join(parts) } else { parts.pop().unwrap_or(neutral) }
}
