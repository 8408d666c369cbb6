//! Betza's notation: reading it, writing it in one form, and saying it in words.

use std::fmt;

use super::Size;
use crate::spelling::{excerpt, list};

/// A leap or a step, with its longer distance first.
type Atom = (i8, i8);

/// The range of a slide that only the edge of the board ends.
pub(crate) const UNLIMITED: u8 = u8::MAX;
const MODIFIERS: &str = "mcfbsvhlrpgni";
const SLIDES: &str = "QRB";

/// Each letter, in the order in which they are written, with its atoms and its words.
const LETTERS: [(char, &[Atom], &str); 13] = [
    ('Q', &[(1, 0), (1, 1)], "slides as a queen"),
    ('R', &[(1, 0)], "slides as a rook"),
    ('B', &[(1, 1)], "slides as a bishop"),
    ('K', &[(1, 0), (1, 1)], "steps as a king"),
    ('W', &[(1, 0)], "steps one square along a rank or file"),
    ('F', &[(1, 1)], "steps one square diagonally"),
    ('D', &[(2, 0)], "leaps two squares along a rank or file"),
    ('N', &[(2, 1)], "leaps as a knight"),
    ('A', &[(2, 2)], "leaps two squares diagonally"),
    ('H', &[(3, 0)], "leaps three squares along a rank or file"),
    ('C', &[(3, 1)], "leaps three squares by one"),
    ('Z', &[(3, 2)], "leaps three squares by two"),
    ('G', &[(3, 3)], "leaps three squares diagonally"),
];

/// Older letters for the camel and the zebra, each with the letter that is written in its place.
const OTHER_LETTERS: [(char, char); 2] = [('L', 'C'), ('J', 'Z')];

/// A direction: how it is written, its words, and which moves of so many files to the right and ranks ahead it selects.
type Heading = (&'static str, &'static str, fn(i8, i8) -> bool);

/// The pairs come first. Which of them are one direction depends on the atom: see `is_one_direction`.
const HEADINGS: [Heading; 20] = [
    ("fs", "sideways and forward", |files, ranks| ranks > 0 && files.abs() > ranks),
    ("bs", "sideways and backward", |files, ranks| ranks < 0 && files.abs() > -ranks),
    ("fl", "forward and left", |files, ranks| files < 0 && ranks >= -files),
    ("fr", "forward and right", |files, ranks| files > 0 && ranks >= files),
    ("bl", "backward and left", |files, ranks| files < 0 && ranks <= files),
    ("br", "backward and right", |files, ranks| files > 0 && -ranks >= files),
    ("lf", "left and forward", |files, ranks| ranks > 0 && -files >= ranks),
    ("rf", "right and forward", |files, ranks| ranks > 0 && files >= ranks),
    ("lb", "left and backward", |files, ranks| ranks < 0 && files <= ranks),
    ("rb", "right and backward", |files, ranks| ranks < 0 && files >= -ranks),
    ("lh", "to any file on the left", |files, _| files < 0),
    ("rh", "to any file on the right", |files, _| files > 0),
    ("fh", "to any rank ahead", |_, ranks| ranks > 0),
    ("bh", "to any rank behind", |_, ranks| ranks < 0),
    ("f", "forward", |files, ranks| ranks >= files.abs()),
    ("b", "backward", |files, ranks| -ranks >= files.abs()),
    ("v", "forward or backward", |files, ranks| ranks.abs() >= files.abs()),
    ("s", "sideways", |files, ranks| files.abs() > ranks.abs()),
    ("l", "to the left", |files, ranks| -files >= ranks.abs()),
    ("r", "to the right", |files, ranks| files >= ranks.abs()),
];

/// Places in `HEADINGS`. The two are written as the one.
const FORWARD_AND_BACKWARD: [usize; 2] = [14, 15];
const VERTICAL: usize = 16;

/// What the pieces on the way mean to a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Passage {
    /// A leap ignores them, and a slide or a ride ends at the first.
    Plain,
    /// The move hops over exactly one, and goes on as a slide.
    Cannon,
    /// The move hops over exactly one, and ends right behind it.
    Grasshopper,
    /// Any of them bars the leap.
    Lame,
}

const PASSAGES: [(char, Passage, &str); 3] = [
    ('p', Passage::Cannon, "only over exactly one piece"),
    ('g', Passage::Grasshopper, "only over one piece, to land right behind it"),
    ('n', Passage::Lame, "unless a piece is in the way"),
];

/// One capital letter with all that is written around it. The order of the fields is that in which terms are written.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Term {
    letter: usize,
    only: Option<Mode>,
    /// Places in `HEADINGS`. None stands for all directions.
    headings: Vec<usize>,
    pub passage: Passage,
    /// Whether only a piece that has not moved has it.
    pub is_first_move: bool,
    /// How often its atom may be repeated in one line. It is last, since `NN` after `iN` would read as `iNN` and `N`.
    pub range: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Mode {
    Move,
    Capture,
}

/// The terms of a string for a board of this size, in their standard order. An error continues a sentence that starts with the key.
pub(crate) fn parse(mut text: &str, size: Size) -> Result<Vec<Term>, String> {
    let mut terms: Vec<Term> = Vec::new();
    while !text.is_empty() {
        let term = Term::parse(&mut text, size)?;
        if term.offsets().is_empty() {
            return Err(format!("has `{term}`, which leaves no move: a diagonal is never sideways"));
        }
        if terms.iter().any(|other| Term { range: term.range, ..other.clone() } == term) {
            return Err(format!("has the letter `{}` twice", term.capital()));
        }
        terms.push(term);
    }
    terms.sort();
    if terms.is_empty() {
        Err(format!("is empty; it needs at least one of the letters {}", capitals()))
    } else {
        Ok(terms)
    }
}

/// The terms of a string that [`write`] has given.
pub(crate) fn settled(text: &str) -> Vec<Term> {
    parse(text, Size::LARGEST).unwrap_or_default()
}

/// The one form of a string with these terms.
pub(crate) fn write(terms: &[Term]) -> String {
    terms.iter().map(Term::to_string).collect()
}

fn capitals() -> String {
    list(LETTERS.map(|(letter, ..)| letter), "and")
}

impl Term {
    /// Takes one term off the front of `text`.
    fn parse(text: &mut &str, size: Size) -> Result<Self, String> {
        let (modifiers, rest) = text.split_at(text.find(|letter| !MODIFIERS.contains(letter)).unwrap_or(text.len()));
        let capital = rest
            .chars()
            .next()
            .ok_or_else(|| format!("ends with `{}`, which must come before a capital", excerpt(modifiers)))?;
        let usual = OTHER_LETTERS.iter().find(|&&(other, _)| other == capital).map_or(capital, |&(_, usual)| usual);
        let letter = LETTERS.iter().position(|&(known, ..)| known == usual).ok_or_else(|| {
            let (unknown, modifiers) = (excerpt(&capital.to_string()), list(MODIFIERS.chars(), "and"));
            format!(
                "has the unknown letter `{unknown}`; the letters are the capitals {}, after any of {modifiers}",
                capitals()
            )
        })?;
        let only = match (modifiers.contains('m'), modifiers.contains('c')) {
            (true, false) => Some(Mode::Move),
            (false, true) => Some(Mode::Capture),
            _ => None,
        };
        let directions = headings(&modifiers.replace(['m', 'c', 'p', 'g', 'n', 'i'], ""), letter)?;
        if headings(&written(&directions), letter).as_ref() != Ok(&directions) {
            let modifiers = excerpt(modifiers);
            return Err(format!(
                "has `{modifiers}`, which could be read in two ways; repeat `{capital}` for each direction"
            ));
        }

        let (is_slide, rest) = (SLIDES.contains(capital), &rest[1..]);
        let doubled = rest.strip_prefix(capital);
        if is_slide && doubled.is_some() {
            return Err(format!("has the letter `{capital}` twice; it slides already, so it is no rider"));
        }
        let rest = doubled.unwrap_or(rest);
        let (digits, rest) = rest.split_at(rest.find(|digit: char| !digit.is_ascii_digit()).unwrap_or(rest.len()));
        let longest = size.longest_slide().max(Size::CHESS.longest_slide());
        let range = match digits.parse() {
            _ if digits.is_empty() && (is_slide || doubled.is_some()) => UNLIMITED,
            _ if digits.is_empty() => 1,
            _ if digits == "0" || digits == longest.to_string() => UNLIMITED,
            Ok(range) if range < longest && !digits.starts_with('0') => range,
            _ => {
                return Err(format!(
                    "has the range {}, and a range is 1 to {longest}, or 0 for no limit",
                    excerpt(digits)
                ));
            }
        };
        *text = rest;
        let passage = passage(modifiers, letter, range)?;
        Ok(Self { letter, only, headings: directions, range, passage, is_first_move: modifiers.contains('i') })
    }

    fn capital(&self) -> char {
        LETTERS[self.letter].0
    }

    fn natural_range(&self) -> u8 {
        if SLIDES.contains(self.capital()) { UNLIMITED } else { 1 }
    }

    /// Whether it is its capital alone.
    pub fn is_plain(&self) -> bool {
        let has_modifier = self.only.is_some() || self.passage != Passage::Plain || self.is_first_move;
        !has_modifier && self.is_in_all_directions() && self.range == self.natural_range()
    }

    pub fn is_in_all_directions(&self) -> bool {
        self.headings.is_empty()
    }

    pub fn moves(&self) -> bool {
        self.only != Some(Mode::Capture)
    }

    pub fn captures(&self) -> bool {
        self.only != Some(Mode::Move)
    }

    /// Its steps, each as files to the right and ranks ahead.
    pub fn offsets(&self) -> Vec<(i8, i8)> {
        let turned = LETTERS[self.letter].1.iter().flat_map(|&(long, short)| [(long, short), (short, long)]);
        let all =
            turned.flat_map(|(files, ranks)| [(files, ranks), (files, -ranks), (-files, ranks), (-files, -ranks)]);
        let mut offsets = Vec::from_iter(all.filter(|&(files, ranks)| {
            self.headings.is_empty() || self.headings.iter().any(|&heading| HEADINGS[heading].2(files, ranks))
        }));
        offsets.sort_unstable();
        offsets.dedup();
        offsets
    }

    /// A phrase that continues "The knight".
    pub fn words(&self) -> String {
        let range = match self.range {
            range if range == self.natural_range() => None,
            UNLIMITED => Some("any number of times in one line".into()),
            1 => Some("one square".into()),
            range if self.natural_range() == 1 => Some(format!("up to {range} times in one line")),
            range => Some(format!("up to {range} squares")),
        };
        let headings = list(self.headings.iter().map(|&heading| HEADINGS[heading].1), "or");
        let headings = (!headings.is_empty()).then(|| format!("only {headings}"));
        let only = self.only.map(|mode| if mode == Mode::Move { "never to capture" } else { "only to capture" }.into());
        let passage = PASSAGES.iter().find(|known| known.1 == self.passage).map(|known| known.2.into());
        let first_move = self.is_first_move.then(|| "only as its first move".into());
        let limits: Vec<String> = [range, headings, passage, only, first_move].into_iter().flatten().collect();
        let words = LETTERS[self.letter].2;
        if limits.is_empty() { words.into() } else { format!("{words} ({})", limits.join(", ")) }
    }
}

fn passage(modifiers: &str, letter: usize, range: u8) -> Result<Passage, String> {
    let (capital, atoms, _) = LETTERS[letter];
    let mut given = PASSAGES.iter().filter(|known| modifiers.contains(known.0));
    match (given.next(), given.next()) {
        (None, _) => Ok(Passage::Plain),
        (Some((first, ..)), Some((second, ..))) => Err(format!("has both `{first}` and `{second}` before `{capital}`")),
        (Some((_, Passage::Lame, _)), _) if range > 1 || atoms[0].0 == 1 => {
            Err(format!("has `n` before `{capital}`, and only a single leap over squares can be lame"))
        }
        (Some(&(hop, passage, _)), _) if passage != Passage::Lame && range == 1 => {
            Err(format!("has `{hop}` before `{capital}`, and only a slide or a ride can hop, as in `{hop}R`"))
        }
        (Some(&(_, passage, _)), _) => Ok(passage),
    }
}

/// Whether the heading that is `written` so is one direction for the atoms of a letter, and not two.
fn is_one_direction(written: &str, letter: usize) -> bool {
    let atoms = || LETTERS[letter].1.iter();
    match written {
        "fs" | "bs" => atoms().all(|&(long, short)| short != 0 && short != long),
        _ if written.len() == 2 && !written.ends_with('h') => atoms().all(|&(_, short)| short != 0),
        _ => true,
    }
}

/// The places in `HEADINGS` of what `text` says, from the last to the first.
fn headings(mut text: &str, letter: usize) -> Result<Vec<usize>, String> {
    let mut headings = Vec::new();
    while !text.is_empty() {
        let mut known = HEADINGS.iter().enumerate().filter(|(_, (written, ..))| is_one_direction(written, letter));
        let found = known.find_map(|(index, (written, ..))| Some((index, text.strip_prefix(written)?)));
        let (heading, rest) = found.ok_or("has an `h` that does not follow `f`, `b`, `l` or `r`")?;
        headings.push(heading);
        text = rest;
    }
    if headings.contains(&VERTICAL) || FORWARD_AND_BACKWARD.iter().all(|half| headings.contains(half)) {
        headings.retain(|heading| !FORWARD_AND_BACKWARD.contains(heading));
        headings.push(VERTICAL);
    }
    headings.sort_unstable_by(|first, second| second.cmp(first));
    headings.dedup();
    Ok(headings)
}

fn written(headings: &[usize]) -> String {
    headings.iter().map(|&heading| HEADINGS[heading].0).collect()
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let only = self.only.map_or("", |mode| if mode == Mode::Move { "m" } else { "c" });
        let passage = String::from_iter(PASSAGES.iter().filter(|known| known.1 == self.passage).map(|known| known.0));
        let first_move = if self.is_first_move { "i" } else { "" };
        write!(f, "{first_move}{only}{}{passage}{}", written(&self.headings), self.capital())?;
        match self.range {
            range if range == self.natural_range() => Ok(()),
            UNLIMITED => write!(f, "{}", self.capital()),
            range => write!(f, "{range}"),
        }
    }
}
