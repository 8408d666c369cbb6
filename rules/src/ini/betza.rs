//! Betza's notation as Fairy-Stockfish reads it, and moves in a form that both dialects can be compared in.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::board::Size;
use crate::board::betza::{self, Passage, Term, UNLIMITED};
use crate::spelling::excerpt;

/// Files to the right and ranks ahead.
pub(super) type Offset = (i8, i8);

/// One way for a piece to go, in one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Way {
    pub captures: bool,
    pub passage: Passage,
    pub offset: Offset,
}

/// All ways of a piece, each with how often it may be repeated.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Moves(BTreeMap<Way, u8>);

/// What Fairy-Stockfish makes of a string.
#[derive(Default)]
pub(super) struct Reading {
    pub moves: Moves,
    /// The quiet moves that a piece has only from the region of double steps.
    pub first_moves: Moves,
    /// The terms that it does not support, and which give no move.
    idle_terms: Vec<String>,
    unknown_letters: String,
    /// Whether such a term changes what the others give.
    pub is_tangled: bool,
}

const LEAPS: [(char, &[Offset]); 12] = [
    ('K', &[(0, 1), (1, 1)]),
    ('W', &[(0, 1)]),
    ('F', &[(1, 1)]),
    ('D', &[(0, 2)]),
    ('N', &[(1, 2)]),
    ('A', &[(2, 2)]),
    ('H', &[(0, 3)]),
    ('C', &[(1, 3)]),
    ('Z', &[(2, 3)]),
    ('G', &[(3, 3)]),
    ('L', &[(1, 3)]),
    ('J', &[(2, 3)]),
];
/// Each slide, with the step that it repeats.
const SLIDES: [(char, char); 3] = [('Q', 'K'), ('R', 'W'), ('B', 'F')];

/// How to turn a leap that goes ahead and to the right, and the pairs of letters that select the result.
type Image = (fn(Offset) -> Offset, &'static str);

const IMAGES: [Image; 8] = [
    (|(short, long)| (short, long), "ff vv rf rv fh rh hr"),
    (|(short, long)| (long, short), "rr ss fr fs fh rh hl"),
    (|(short, long)| (long, -short), "rr ss br bs bh rh hr"),
    (|(short, long)| (short, -long), "bb vv rb rv bh rh hl"),
    (|(short, long)| (-short, -long), "bb vv lb lv bh lh hr"),
    (|(short, long)| (-long, -short), "ll ss bl bs bh lh hl"),
    (|(short, long)| (-long, short), "ll ss fl fs fh lh hr"),
    (|(short, long)| (-short, long), "ff vv lf lv fh lh hl"),
];

/// The directions that [`Moves::terms`] tries, those that select more first.
const HEADINGS: [&str; 21] = [
    "", "fh", "bh", "lh", "rh", "v", "s", "f", "b", "l", "r", "fs", "bs", "fl", "fr", "bl", "br", "lf", "rf", "lb",
    "rb",
];

/// One direction of one term, before the terms have acted on each other.
struct Part {
    way: Way,
    range: u8,
    /// Whether it is a slide, a ride or a hop, even one of a single step.
    is_line: bool,
    is_first_move: bool,
    is_supported: bool,
}

impl Reading {
    pub fn of(text: &str) -> Self {
        let (mut reading, mut parts, mut start) = (Self::default(), Vec::<Part>::new(), 0);
        let mut letters = text.char_indices().peekable();
        while let Some((index, letter)) = letters.next() {
            let step = SLIDES.iter().find(|slide| slide.0 == letter).map_or(letter, |slide| slide.1);
            let Some(&(_, leaps)) = LEAPS.iter().find(|leap| leap.0 == step) else {
                reading.unknown_letters.extend(Some(letter).filter(|&letter| !"mcpgniefbvhrls \t".contains(letter)));
                continue;
            };
            let repeat = letters.next_if(|&(_, next)| next == letter || next.is_ascii_digit()).map(|(_, next)| next);
            let (modifiers, end) = (&text[start..index], index + 1 + usize::from(repeat.is_some()));
            let new =
                term(modifiers, leaps, step != letter || repeat.is_some(), repeat.and_then(|digit| digit.to_digit(10)));
            if new.iter().any(|part| !part.is_supported) {
                reading.idle_terms.push(text[start..end].into());
            }
            // A later slide or hop in one direction takes the place of an earlier one.
            parts.retain(|old| !new.iter().any(|part| part.replaces(old)));
            parts.extend(new);
            start = end;
        }
        reading.combine(&parts);
        reading
    }

    /// A slide or a hop is tried along its whole axis, and reaches whatever any term could reach on an empty board.
    fn combine(&mut self, parts: &[Part]) {
        for part in parts {
            let is_beside =
                |other: &&Part| (other.is_first_move, other.way.captures) == (part.is_first_move, part.way.captures);
            let on_axis =
                || parts.iter().filter(is_beside).filter(|other| axis(other.way.offset) == axis(part.way.offset));
            let lines = || on_axis().filter(|other| other.is_supported && other.is_line);
            let moves = if part.is_first_move { &mut self.first_moves } else { &mut self.moves };
            if !part.is_supported {
                self.is_tangled |=
                    on_axis().any(|other| other.is_supported && (other.is_line || other.way.passage != Passage::Plain));
            } else if part.is_line {
                lines().for_each(|line| moves.add(Way { passage: line.way.passage, ..part.way }, part.range));
            } else {
                self.is_tangled |= part.way.passage == Passage::Lame
                    && lines().any(|line| line.way.passage != Passage::Plain || axis(part.way.offset) == (1, 2));
                moves.add(part.way, 1);
            }
        }
        self.first_moves.0.retain(|way, _| !way.captures);
        // A hop of one step has nothing to hop over.
        for moves in [&mut self.moves, &mut self.first_moves] {
            moves.0.retain(|way, range| *range > 1 || !way.hops());
        }
    }
}

/// The parts of a term. `digit` is the one after its capital.
fn term(modifiers: &str, leaps: &[Offset], is_repeated: bool, digit: Option<u32>) -> Vec<Part> {
    let has = |letters: &[char]| modifiers.contains(letters);
    let is_lame = has(&['n']) && !is_repeated;
    let limit = digit.unwrap_or(has(&['g']).into()) as u8;
    let (passage, range) = match (has(&['p', 'g']), limit) {
        (true, 1) => (Passage::Grasshopper, UNLIMITED),
        (true, _) => (Passage::Cannon, if limit == 0 { UNLIMITED } else { limit }),
        _ if is_repeated => (Passage::Plain, if limit == 0 { UNLIMITED } else { limit }),
        _ => (if is_lame { Passage::Lame } else { Passage::Plain }, 1),
    };
    let (mut parts, is_line) = (Vec::new(), is_repeated || has(&['p', 'g']));
    for &leap in leaps {
        let is_supported = match passage {
            Passage::Lame => [(0, 2), (1, 2), (2, 2), (2, 3)].contains(&leap),
            Passage::Plain => !is_repeated || leap.1 == 1 || leap == (1, 2),
            _ => leap.1 == 1 && !is_lame,
        };
        let pairs = pairs(modifiers, leaps.len() == 1 && leap.0 == 0);
        let images = IMAGES
            .iter()
            .filter(|(_, selectors)| pairs.is_empty() || pairs.iter().any(|pair| selectors.contains(pair)));
        for (offset, captures) in images.flat_map(|(image, _)| [false, true].map(|captures| (image(leap), captures))) {
            if has(&[if captures { 'c' } else { 'm' }]) || !has(&['m', 'c']) {
                parts.push(Part {
                    way: Way { captures, passage, offset },
                    range,
                    is_line,
                    is_first_move: has(&['i']),
                    is_supported,
                });
            }
        }
    }
    parts
}

/// The directions of a term as pairs of letters. For a leap along a rank or a file, a pair of two letters is two directions.
fn pairs(modifiers: &str, is_straight: bool) -> Vec<String> {
    let (is_vertical, is_level) = (|letter| "fbvh".contains(letter), |letter| "rlsh".contains(letter));
    let (mut pairs, mut letters) = (Vec::new(), modifiers.chars().peekable());
    while let Some(first) = letters.find(|&letter| is_vertical(letter) || is_level(letter)) {
        let joins = |&next: &char| {
            next == first || is_vertical(first) && is_level(next) || is_level(first) && is_vertical(next)
        };
        match letters.next_if(joins).unwrap_or(first) {
            second if is_straight => pairs.extend([first, second].map(|letter| format!("{letter}{letter}"))),
            second => pairs.push(format!("{first}{second}")),
        }
    }
    pairs
}

/// The ranks, the files, the diagonals, or all leaps of one oblique shape.
fn axis((files, ranks): Offset) -> Offset {
    match (files.abs(), ranks.abs()) {
        (files, ranks) if files == 0 || ranks == 0 || files == ranks => (files.min(1), ranks.min(1)),
        (files, ranks) => (files.min(ranks), files.max(ranks)),
    }
}

impl Way {
    pub fn hops(self) -> bool {
        matches!(self.passage, Passage::Cannon | Passage::Grasshopper)
    }
}

impl Part {
    fn replaces(&self, old: &Self) -> bool {
        let sort =
            |part: &Self| (part.way.offset, part.way.captures, part.is_first_move, part.way.hops(), part.is_line);
        sort(self) == sort(old)
    }
}

/// Where Fairy-Stockfish reads a string otherwise than its author is likely to.
pub(super) fn traps(text: &str) -> Vec<String> {
    let (reading, shown) = (Reading::of(text), excerpt(text.trim()));
    let mut traps =
        Vec::from_iter(reading.idle_terms.iter().map(|term| format!("`{term}` gives no move in Fairy-Stockfish")));
    traps.extend(
        reading
            .unknown_letters
            .chars()
            .map(|letter| format!("the `{}` in `{shown}` is ignored", letter.escape_debug())),
    );
    let ours = betza::parse(&text.replace(['e', ' '], ""), Size::LARGEST).map(|terms| Moves::of(&terms));
    if text.trim().is_empty() {
        traps.push("the piece has no moves; write them after a colon, as in `p:mfWcfF`".into());
    } else if traps.is_empty() && ours.ok().is_none_or(|ours| ours != reading.moves) {
        let played = reading.moves.ours(Size::LARGEST).unwrap_or("none".into());
        traps.push(format!(
            "Fairy-Stockfish reads `{shown}` as the moves that rulesmith writes `{played}`, which are played"
        ));
    }
    traps
}

impl Moves {
    /// Those of our own terms, without first moves.
    pub fn of(terms: &[Term]) -> Self {
        let mut moves = Self::default();
        for term in terms.iter().filter(|term| !term.is_first_move) {
            let modes = [(false, term.moves()), (true, term.captures())];
            for (captures, _) in modes.into_iter().filter(|mode| mode.1) {
                term.offsets()
                    .into_iter()
                    .for_each(|offset| moves.add(Way { captures, passage: term.passage, offset }, term.range));
            }
        }
        moves
    }

    pub fn add(&mut self, way: Way, range: u8) {
        let longest = self.0.entry(way).or_default();
        *longest = range.max(*longest);
    }

    pub fn ways(&self) -> impl Iterator<Item = Way> {
        self.0.keys().copied()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Those of the ways for which `keep` holds.
    pub fn only(&self, keep: impl Fn(Way) -> bool) -> Self {
        Self(self.0.iter().filter(|&(&way, _)| keep(way)).map(|(&way, &range)| (way, range)).collect())
    }

    /// How far they go on an empty board, with a hop taken as a slide.
    pub fn offsets(&self) -> Vec<Offset> {
        let line = |(way, &range): (&Way, &u8)| {
            let (files, ranks) = way.offset;
            (1..=range.min(Size::LARGEST.longest_slide()) as i8).map(move |times| (files * times, ranks * times))
        };
        self.0.iter().flat_map(line).collect()
    }

    /// In our notation, for a board of this size. `None` if there is no move.
    pub fn ours(&self, size: Size) -> Option<String> {
        let longest = size.longest_slide().max(Size::CHESS.longest_slide());
        let fitted = self.0.iter().map(|(&way, &range)| (way, if range >= longest { UNLIMITED } else { range }));
        let read = |text: &str| betza::parse(text, size).ok().map(|terms| Self::of(&terms));
        Self(fitted.collect()).terms(read).map(|terms| terms.concat()).filter(|text| !text.is_empty())
    }

    /// In Fairy-Stockfish's notation, with `prefix` before each term. `None` if that has no way to say them.
    pub fn theirs(&self, prefix: &str) -> Option<String> {
        let read =
            |text: &str| Some(Reading::of(text)).filter(|reading| !reading.is_tangled).map(|reading| reading.moves);
        self.terms(read).map(|terms| terms.iter().map(|term| format!("{prefix}{term}")).collect())
    }

    /// Terms that give these moves together, in the dialect of `read`. It takes the term that adds the most,
    /// and of those the plainest, in turn.
    fn terms(&self, read: impl Fn(&str) -> Option<Self>) -> Option<Vec<String>> {
        let mut fitting = Vec::from_iter(self.candidates().into_iter().filter_map(|text| Some((read(&text)?, text))));
        fitting.retain(|(moves, _)| moves.0.iter().all(|(way, range)| self.0.get(way).is_some_and(|own| own >= range)));
        let (mut left, mut terms) = (self.0.clone(), Vec::new());
        while !left.is_empty() {
            let gain = |moves: &Self| moves.0.iter().filter(|&(way, range)| left.get(way) == Some(range)).count();
            let merit = |(moves, text): &&(Self, String)| {
                (gain(moves), Reverse((moves.0.len(), text.len(), text.contains(['K', 'Q']))))
            };
            let (moves, text) = fitting.iter().rev().max_by_key(merit).filter(|(moves, _)| gain(moves) > 0)?;
            left.retain(|way, range| moves.0.get(way) != Some(range));
            terms.push(text.clone());
        }
        terms.sort_by_key(|term| term.starts_with(char::is_lowercase));
        Some(terms).filter(|terms| terms.is_empty() || read(&terms.concat()).as_ref() == Some(self))
    }

    /// Each term that could give some of these moves.
    fn candidates(&self) -> Vec<String> {
        let mut bodies = Vec::new();
        for (way, &range) in &self.0 {
            let (files, ranks) = (way.offset.0.abs(), way.offset.1.abs());
            let passage = ["", "p", "g", "n"][way.passage as usize];
            for &(letter, _) in
                LEAPS[..10].iter().filter(|(_, leaps)| leaps.contains(&(files.min(ranks), files.max(ranks))))
            {
                let body = match (SLIDES.iter().find(|slide| slide.1 == letter), range) {
                    (_, 1) => format!("{passage}{letter}"),
                    (Some((slide, _)), UNLIMITED) => format!("{passage}{slide}"),
                    (Some((slide, _)), _) => format!("{passage}{slide}{range}"),
                    (None, UNLIMITED) => format!("{passage}{letter}{letter}"),
                    (None, _) => format!("{passage}{letter}{range}"),
                };
                bodies.extend((!bodies.contains(&body)).then_some(body));
            }
        }
        let modifiers = Vec::from_iter(
            ["", "m", "c"].into_iter().flat_map(|mode| HEADINGS.map(|heading| format!("{mode}{heading}"))),
        );
        modifiers.iter().flat_map(|modifier| bodies.iter().map(move |body| format!("{modifier}{body}"))).collect()
    }
}
