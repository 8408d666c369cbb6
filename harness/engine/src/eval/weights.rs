//! A weight for every term, in the middlegame and in the ending.

use std::fmt::Write;
use std::ops::{Add, AddAssign, Mul, Sub, SubAssign};

use super::terms::{FULL_PHASE, GROUPS, TERM_COUNT, Term};

/// No weight goes beyond this, which keeps every sum of them far from overflow.
pub const MAX_WEIGHT: i32 = 5000;

/// A middlegame and an endgame value in one integer, so that they add and multiply together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tapered(i64);

impl Tapered {
    pub const fn new(middlegame: i32, endgame: i32) -> Self {
        Self(((endgame as i64) << 32) + middlegame as i64)
    }

    /// The same in every phase.
    pub const fn even(value: i32) -> Self {
        Self::new(value, value)
    }

    #[inline]
    pub const fn middlegame(self) -> i32 {
        self.0 as i32
    }

    #[inline]
    pub const fn endgame(self) -> i32 {
        ((self.0 + (1 << 31)) >> 32) as i32
    }

    #[inline]
    pub fn at_phase(self, phase: i32) -> i32 {
        let phase = i64::from(phase.min(FULL_PHASE));
        let sum = i64::from(self.middlegame()) * phase + i64::from(self.endgame()) * (i64::from(FULL_PHASE) - phase);
        (sum / i64::from(FULL_PHASE)) as i32
    }
}

impl Add for Tapered {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Tapered {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Mul<i32> for Tapered {
    type Output = Self;

    #[inline]
    fn mul(self, amount: i32) -> Self {
        Self(self.0 * i64::from(amount))
    }
}

impl AddAssign for Tapered {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Tapered {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

/// In centipawns, by [`Term`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights(pub [Tapered; TERM_COUNT]);

impl Default for Weights {
    fn default() -> Self {
        Self([Tapered::default(); TERM_COUNT])
    }
}

impl Weights {
    pub fn plus(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|term: Term| {
            let sum = self.0[term] + other.0[term];
            let [middlegame, endgame] =
                [sum.middlegame(), sum.endgame()].map(|half| half.clamp(-MAX_WEIGHT, MAX_WEIGHT));
            Tapered::new(middlegame, endgame)
        }))
    }

    /// A line for each group that is in use: `prefix`, its name, and then `middlegame/endgame` for each of its terms.
    pub fn write(&self, prefix: &str, out: &mut String) {
        for group in GROUPS {
            let weights = &self.0[group.at(0)..group.at(group.len)];
            let used = weights.iter().rposition(|&weight| weight != Tapered::default()).map_or(0, |last| last + 1);
            if used.max(group.written) == 0 {
                continue;
            }
            _ = write!(out, "{prefix}{}", group.name);
            for weight in &weights[..used.max(group.written)] {
                _ = write!(out, " {}/{}", weight.middlegame(), weight.endgame());
            }
            out.push('\n');
        }
    }

    /// Reads one such line, after its prefix. A group may have grown since the line was written.
    pub fn read_line(&mut self, line: &str) -> Option<()> {
        let mut words = line.split_whitespace();
        let name = words.next()?;
        let group = GROUPS.iter().find(|group| group.name == name)?;
        let half = |text: &str| text.parse().ok().filter(|half| (-MAX_WEIGHT..=MAX_WEIGHT).contains(half));
        for (index, word) in words.enumerate() {
            let (middlegame, endgame) = word.split_once('/').filter(|_| index < group.len)?;
            self.0[group.at(index)] = Tapered::new(half(middlegame)?, half(endgame)?);
        }
        Some(())
    }

    pub fn read(text: &str) -> Option<Self> {
        let mut weights = Self::default();
        text.lines().try_for_each(|line| weights.read_line(line)).map(|()| weights)
    }
}
