//! Betza's notation for the squares that a designer has clicked.

use serde::Deserialize;

/// One square that a piece goes to, as its owner sees it.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Leap {
    pub right: i8,
    pub forward: i8,
    pub purpose: Purpose,
    /// Whether it goes on in the same line over empty squares.
    pub repeats: bool,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "kebab-case")]
pub enum Purpose {
    MoveOrCapture,
    OnlyMove,
    OnlyCapture,
}

/// Each leap's longer and shorter side, its letter, and its rider.
const ATOMS: [(i8, i8, &str, &str); 9] = [
    (1, 0, "W", "R"),
    (1, 1, "F", "B"),
    (2, 0, "D", "DD"),
    (2, 1, "N", "NN"),
    (2, 2, "A", "AA"),
    (3, 0, "H", "HH"),
    (3, 1, "C", "CC"),
    (3, 2, "Z", "ZZ"),
    (3, 3, "G", "GG"),
];

/// Whether a prefix holds the leap that goes so far right and so far forward.
type Holds = fn(i8, i8) -> bool;

/// The prefixes that hold more leaps come first. Straight leaps are all taken before those of two letters.
const DIRECTIONS: [(&str, Holds); 17] = [
    ("", |_, _| true),
    ("v", |x, y| y.abs() >= x.abs()),
    ("s", |x, y| x.abs() > y.abs()),
    ("f", |x, y| y >= x.abs()),
    ("b", |x, y| -y >= x.abs()),
    ("r", |x, y| y == 0 && x > 0),
    ("l", |x, y| y == 0 && x < 0),
    ("fs", |x, y| y > 0 && x.abs() > y),
    ("bs", |x, y| y < 0 && x.abs() > -y),
    ("fr", |x, y| x > 0 && y >= x),
    ("fl", |x, y| x < 0 && y >= -x),
    ("br", |x, y| x > 0 && -y >= x),
    ("bl", |x, y| x < 0 && y <= x),
    ("rf", |x, y| y > 0 && x > y),
    ("lf", |x, y| y > 0 && -x > y),
    ("rb", |x, y| y < 0 && x > -y),
    ("lb", |x, y| y < 0 && x < y),
];

/// `None` if a leap goes nowhere, or further than three squares.
pub fn notation(leaps: &[Leap]) -> Option<String> {
    if leaps.iter().any(|leap| !(1..=3).contains(&leap.right.unsigned_abs().max(leap.forward.unsigned_abs()))) {
        return None;
    }
    let mut terms = Vec::new();
    for (purpose, mode) in [(Purpose::MoveOrCapture, ""), (Purpose::OnlyMove, "m"), (Purpose::OnlyCapture, "c")] {
        for (repeats, (long, short, leaper, rider)) in
            [true, false].into_iter().flat_map(|repeats| ATOMS.map(|atom| (repeats, atom)))
        {
            // Of two leaps to one square the first counts, so no two terms run together into a rider.
            let is_wanted = |x, y| {
                let leap = leaps.iter().find(|leap| (leap.right, leap.forward) == (x, y));
                leap.is_some_and(|leap| (leap.purpose, leap.repeats) == (purpose, repeats))
            };
            let letters = if repeats { rider } else { leaper };
            terms.extend(prefixes(long, short, is_wanted).into_iter().map(|prefix| format!("{mode}{prefix}{letters}")));
        }
    }
    for (first, second, both) in [("R", "B", "Q"), ("W", "F", "K")] {
        if let Some(at) = terms.windows(2).position(|pair| pair == [first, second]) {
            terms.splice(at..at + 2, [both.into()]);
        }
    }
    Some(terms.concat())
}

/// Prefixes that between them hold each wanted leap of one atom once, and no other.
fn prefixes(long: i8, short: i8, is_wanted: impl Fn(i8, i8) -> bool) -> Vec<&'static str> {
    let all = [(long, short), (short, long)].into_iter().flat_map(|(x, y)| [(x, y), (-x, y), (x, -y), (-x, -y)]);
    let (mut left, mut prefixes) = (Vec::from_iter(all.clone().filter(|&(x, y)| is_wanted(x, y))), Vec::new());
    for (prefix, holds) in DIRECTIONS {
        let held = Vec::from_iter(all.clone().filter(|&(x, y)| holds(x, y)));
        if !held.is_empty() && held.iter().all(|leap| left.contains(leap)) {
            left.retain(|leap| !held.contains(leap));
            prefixes.push(prefix);
        }
    }
    prefixes
}
