//! Betza's notation, read term by term.

use std::collections::BTreeSet;

use rulesmith_rules::general::Size;

use super::movement::{Hop, Movement, Ray, Step};

/// No line on any board is longer.
const FULL_RANGE: i8 = 11;

/// One letter with what is written around it.
struct Term {
    name: Name,
    rays: Vec<Ray>,
}

/// What no two terms may share.
#[derive(PartialEq)]
struct Name {
    letter: char,
    moves: bool,
    captures: bool,
    hop: Hop,
    is_lame: bool,
    is_first_move: bool,
    /// Empty for all directions.
    sectors: BTreeSet<Sector>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sector {
    Forward,
    Backward,
    Sideways,
    ForwardHalf,
    BackwardHalf,
    ForwardSideways,
    BackwardSideways,
    /// With the sign of the files, as in `l` and `r`.
    Side(i8),
    SideHalf(i8),
    /// One direction, by the signs of its files and its ranks. Whether it goes at least as far along the file.
    Single(Step, bool),
}

/// Whether a key of `[pieces]` may have this value on the board of chess.
pub fn is_betza(text: &str) -> bool {
    movement(text, Size::CHESS).is_some()
}

/// Cuts a string into its terms, whether or not they are valid.
pub fn betza_terms(text: &str) -> Vec<&str> {
    let (mut terms, mut rest) = (Vec::new(), text);
    while !rest.is_empty() {
        let mut symbols = rest.trim_start_matches(|symbol: char| symbol.is_ascii_lowercase()).chars();
        let (letter, tail) = (symbols.next(), symbols.as_str());
        let tail = letter.and_then(|letter| tail.strip_prefix(letter)).unwrap_or(tail);
        let tail = tail.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
        terms.push(&rest[..rest.len() - tail.len()]);
        rest = tail;
    }
    terms
}

pub(super) fn movement(text: &str, size: Size) -> Option<Movement> {
    let terms: Vec<Term> = betza_terms(text).into_iter().map(|term| Term::read(term, size)).collect::<Option<_>>()?;
    let is_repeated = |index: usize| terms[..index].iter().any(|earlier| earlier.name == terms[index].name);
    if terms.is_empty() || (0..terms.len()).any(is_repeated) {
        return None;
    }
    let rays = |applies: fn(&Name) -> bool| {
        terms.iter().filter(|term| applies(&term.name)).flat_map(|term| term.rays.iter().copied()).collect()
    };
    Some(Movement { moves: rays(|name| name.moves), captures: rays(|name| name.captures) })
}

impl Term {
    fn read(text: &str, size: Size) -> Option<Self> {
        let (modifiers, rest) = text.split_at(text.find(|symbol: char| !symbol.is_ascii_lowercase())?);
        let letter = rest.chars().next()?;
        let (steps, range, sectors) = (steps(letter)?, range(letter, rest, size)?, sectors(letter, modifiers)?);

        let hop = match (modifiers.contains('p'), modifiers.contains('g')) {
            (false, false) => Hop::Never,
            (true, false) if range > 1 => Hop::AndGoOn,
            (false, true) if range > 1 => Hop::AndLand,
            _ => return None,
        };
        let (is_lame, is_first_move) = (modifiers.contains('n'), modifiers.contains('i'));
        if is_lame && (range > 1 || matches!(letter, 'W' | 'F' | 'K' | 'R' | 'B' | 'Q')) {
            return None;
        }

        let is_wanted = |step: &Step| sectors.is_empty() || sectors.iter().any(|sector| sector.holds(*step));
        let rays: Vec<Ray> =
            steps.into_iter().filter(is_wanted).map(|step| Ray { step, range, hop, is_lame, is_first_move }).collect();
        let (says_move, says_capture) = (modifiers.contains('m'), modifiers.contains('c'));
        let letter = match letter {
            'L' => 'C',
            'J' => 'Z',
            other => other,
        };
        let (moves, captures) = (says_move || !says_capture, says_capture || !says_move);
        let name = Name { letter, moves, captures, hop, is_lame, is_first_move, sectors };
        (!rays.is_empty()).then_some(Self { name, rays })
    }
}

fn steps(letter: char) -> Option<BTreeSet<Step>> {
    let leaps: &[Step] = match letter {
        'W' | 'R' => &[(1, 0)],
        'F' | 'B' => &[(1, 1)],
        'K' | 'Q' => &[(1, 0), (1, 1)],
        'D' => &[(2, 0)],
        'N' => &[(2, 1)],
        'A' => &[(2, 2)],
        'H' => &[(3, 0)],
        'C' | 'L' => &[(3, 1)],
        'Z' | 'J' => &[(3, 2)],
        'G' => &[(3, 3)],
        _ => return None,
    };
    let reflections = |&(a, b): &Step| [(a, b), (-a, b), (a, -b), (-a, -b), (b, a), (-b, a), (b, -a), (-b, -a)];
    Some(leaps.iter().flat_map(reflections).collect())
}

/// `text` is the term from its letter on.
fn range(letter: char, text: &str, size: Size) -> Option<i8> {
    let (slides, is_doubled) = (matches!(letter, 'R' | 'B' | 'Q'), text.matches(letter).count() == 2);
    match text.trim_start_matches(letter).as_bytes() {
        _ if slides && is_doubled => None,
        [] if slides || is_doubled => Some(FULL_RANGE),
        [] => Some(1),
        [b'0'] => Some(FULL_RANGE),
        [b'0', ..] => None,
        _ => {
            let most = size.longest_slide().max(Size::CHESS.longest_slide()) as i8;
            text.trim_start_matches(letter).parse().ok().filter(|steps| (1..=most).contains(steps))
        }
    }
}

fn sectors(letter: char, modifiers: &str) -> Option<BTreeSet<Sector>> {
    let is_oblique = matches!(letter, 'N' | 'C' | 'L' | 'Z' | 'J');
    let has_pairs = is_oblique || matches!(letter, 'F' | 'B' | 'A' | 'G');
    let sign = |word: &u8| if matches!(word, b'f' | b'r') { 1 } else { -1 };
    let directions = modifiers.replace(['m', 'c', 'p', 'g', 'n', 'i'], "");
    let (mut sectors, mut rest) = (BTreeSet::new(), directions.as_bytes());
    while !rest.is_empty() {
        let (named, tail): (&[Sector], _) = match rest {
            [b'f', b'h', tail @ ..] => (&[Sector::ForwardHalf], tail),
            [b'b', b'h', tail @ ..] => (&[Sector::BackwardHalf], tail),
            [b'f', b's', tail @ ..] if is_oblique => (&[Sector::ForwardSideways], tail),
            [b'b', b's', tail @ ..] if is_oblique => (&[Sector::BackwardSideways], tail),
            [side @ (b'l' | b'r'), b'h', tail @ ..] => (&[Sector::SideHalf(sign(side))], tail),
            [ahead @ (b'f' | b'b'), side @ (b'l' | b'r'), tail @ ..] if has_pairs => {
                (&[Sector::Single((sign(side), sign(ahead)), true)], tail)
            }
            [side @ (b'l' | b'r'), ahead @ (b'f' | b'b'), tail @ ..] if has_pairs => {
                (&[Sector::Single((sign(side), sign(ahead)), !is_oblique)], tail)
            }
            [side @ (b'l' | b'r'), tail @ ..] => (&[Sector::Side(sign(side))], tail),
            [b'f', tail @ ..] => (&[Sector::Forward], tail),
            [b'b', tail @ ..] => (&[Sector::Backward], tail),
            [b'v', tail @ ..] => (&[Sector::Forward, Sector::Backward], tail),
            [b's', tail @ ..] => (&[Sector::Sideways], tail),
            _ => return None,
        };
        sectors.extend(named);
        rest = tail;
    }
    Some(sectors)
}

impl Sector {
    fn holds(self, (files, ranks): Step) -> bool {
        let is_sideways = files.abs() > ranks.abs();
        match self {
            Self::Forward => ranks > 0 && !is_sideways,
            Self::Backward => ranks < 0 && !is_sideways,
            Self::Sideways => is_sideways,
            Self::ForwardHalf => ranks > 0,
            Self::BackwardHalf => ranks < 0,
            Self::ForwardSideways => ranks > 0 && is_sideways,
            Self::BackwardSideways => ranks < 0 && is_sideways,
            Self::Side(sign) => files.signum() == sign && files.abs() >= ranks.abs(),
            Self::SideHalf(sign) => files.signum() == sign,
            Self::Single(signs, is_steep) => (files.signum(), ranks.signum()) == signs && is_steep != is_sideways,
        }
    }
}
