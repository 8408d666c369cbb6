//! Sets of squares as English: as things, and as what is said of a thing.

use super::super::syntax::{Filter, Kind, Mark, Relation, Role, Set, Side};
use super::{Teller, chess_piece_with, piece_with};
use crate::board::grid::{Rank, Square};
use crate::spelling::{any_of, list};

const ORDINALS: [&str; 10] =
    ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];

/// How many of a set are meant.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Amount {
    All,
    Any,
    /// One, after "no".
    None,
}

impl Amount {
    fn conjunction(self) -> &'static str {
        if self == Self::All { "and" } else { "or" }
    }

    /// Of a noun that takes an `s`.
    fn of(self, noun: &str) -> String {
        match self {
            Self::All => format!("{noun}s"),
            Self::Any => any_of(&[noun]),
            Self::None => noun.into(),
        }
    }
}

impl Set {
    /// Whether it speaks of pieces, and not of squares whatever stands there.
    pub(super) fn is_of_pieces(&self) -> bool {
        match self {
            Self::Pieces { .. } | Self::Named(Role::Mover | Role::Victim) | Self::Chosen(_) => true,
            Self::Filtered(base, _) => base.is_of_pieces(),
            Self::Union(parts) => parts.iter().all(Self::is_of_pieces),
            _ => false,
        }
    }
}

impl Mark {
    pub(super) fn in_words(&self) -> String {
        format!("{} “{}” mark", self.side.either("the", "your opponent's"), self.name)
    }
}

impl Teller {
    pub(super) fn things(self, set: &Set, amount: Amount) -> String {
        match set {
            Set::Pieces { side, unmoved, kinds } => self.pieces(*side, *unmoved, kinds.as_deref(), amount),
            _ if amount == Amount::None && (set.is_proper() || matches!(set, Set::Ranks(..) | Set::Files(..))) => {
                self.those_that_are("square", set, amount)
            }
            Set::Square(..) => self.squares(std::slice::from_ref(set), amount),
            Set::Union(parts) if parts.iter().all(|part| matches!(part, Set::Square(..))) => {
                self.squares(parts, amount)
            }
            Set::Union(parts) => list(parts.iter().map(|part| self.things(part, amount)), amount.conjunction()),
            Set::Named(role) => {
                ["the moving piece", "the captured piece", "the square moved from", "the square moved to"]
                    [*role as usize]
                    .into()
            }
            Set::Chosen(name) => format!("“{name}”"),
            Set::Ranks(side, first, last) if first == last => {
                format!("{} {} rank", side.owner(), ORDINALS[usize::from(*first) - 1])
            }
            Set::Ranks(side, first, last) => format!("{} ranks {first} to {last}", side.owner()),
            Set::Files(first, last) if first == last => format!("the {first}-file"),
            Set::Files(first, last) => format!("the files {first} to {last}"),
            Set::All => amount.of("square"),
            Set::Empty => amount.of("empty square"),
            Set::Light => amount.of("light square"),
            Set::Dark => amount.of("dark square"),
            Set::Gates => amount.of("gate"),
            Set::Filtered(base, filters) if base.is_proper() && amount != Amount::None => {
                format!("{} (if it is {})", self.things(base, amount), self.filters(filters))
            }
            Set::Filtered(base, filters) if base.is_of_pieces() || matches!(**base, Set::All | Set::Empty) => {
                format!("{} {}", self.things(base, amount), self.filters(filters))
            }
            _ => self.those_that_are("square", set, amount),
        }
    }

    /// Likewise where pieces are meant, even by a set of squares.
    pub(super) fn pieces_of(self, set: &Set, amount: Amount) -> String {
        if set.is_of_pieces() { self.things(set, amount) } else { self.those_that_are("piece", set, amount) }
    }

    fn those_that_are(self, noun: &str, set: &Set, amount: Amount) -> String {
        format!("{} that {} {}", amount.of(noun), if amount == Amount::All { "are" } else { "is" }, self.predicate(set))
    }

    /// The pieces that an effect acts on.
    pub(super) fn occupants(self, set: &Set) -> String {
        let on = if set.is_of_pieces() { "" } else { "whatever stands on " };
        format!("{on}{}", self.things(set, Amount::All))
    }

    fn pieces(self, side: Option<Side>, is_unmoved: bool, kinds: Option<&[Kind]>, amount: Amount) -> String {
        let mut names =
            kinds.map_or(vec!["piece".into()], |kinds| kinds.iter().map(|&kind| self.kind(kind).to_string()).collect());
        // A side has one king.
        let is_one = side.is_some() && names == ["king"] && amount != Amount::None;
        let is_plural = !is_one && (amount == Amount::All || amount == Amount::Any && side == Some(Side::Mine));
        names
            .iter_mut()
            .filter(|_| is_plural)
            .for_each(|name| name.push_str(if name.ends_with('s') { "es" } else { "s" }));
        let conjunction = amount.conjunction();
        let nouns = format!("{}{}", if is_unmoved { "unmoved " } else { "" }, list(names, conjunction));
        match (side, amount) {
            (Some(Side::Enemy), _) if is_one => format!("the enemy {nouns}"),
            (Some(Side::Mine), Amount::Any) if !is_one => format!("one of your {nouns}"),
            (Some(Side::Mine), Amount::None) => format!("{nouns} of yours"),
            (Some(Side::Mine), _) => format!("your {nouns}"),
            (Some(Side::Enemy), Amount::All) => format!("all enemy {nouns}"),
            (Some(Side::Enemy), _) => amount.of(&format!("enemy {nouns}")),
            (None, Amount::All) => format!("all {nouns}"),
            (None, _) => amount.of(&nouns),
        }
    }

    /// Each is a [`Set::Square`].
    fn squares(self, squares: &[Set], amount: Amount) -> String {
        let [white, black] = [Side::Mine, Side::Enemy].map(|below| {
            let real = squares.iter().filter_map(|set| match *set {
                Set::Square(side, square) if side == below => Some(square),
                Set::Square(_, square) => Some(Square::new(
                    square.file(),
                    Rank::index(usize::from(self.size.ranks) - 1 - square.rank() as usize),
                )),
                _ => None,
            });
            Vec::from_iter(real)
        });
        let (is_alike, conjunction) = (white.iter().all(|square| black.contains(square)), amount.conjunction());
        let [white, black] = [white, black].map(|squares| list(squares, conjunction));
        if is_alike { white } else { format!("{white} (for Black, {black})") }
    }

    /// What follows "is".
    pub(super) fn predicate(self, set: &Set) -> String {
        let any = |set| self.operand(set);
        match set {
            Set::Pieces { .. } | Set::Named(Role::Mover | Role::Victim) => self.things(set, Amount::Any),
            Set::Empty => "empty".into(),
            Set::Mark(mark) => format!("under {}", mark.in_words()),
            Set::Zone(side, name) => format!("in {} zone “{name}”", side.owner()),
            Set::Reach(moves, from) => match (moves.as_str(), chess_piece_with(moves)) {
                (_, Some(piece)) => format!("{piece}'s move from {}", any(from)),
                ("F", _) => format!("one diagonal step from {}", any(from)),
                ("W", _) => format!("one straight step from {}", any(from)),
                ("fW", _) => format!("one step further from you than {}", any(from)),
                ("bW", _) => format!("one step nearer to you than {}", any(from)),
                _ => format!("one move from {} for {}", any(from), piece_with(moves)),
            },
            Set::Home(side, kind, from) => {
                format!("the home of {} {}, judged from {}", side.owner(), self.kind(*kind), any(from))
            }
            Set::FileOf(inner) => format!("on the file of {}", any(inner)),
            Set::RankOf(inner) => format!("on the rank of {}", any(inner)),
            Set::ColourOf(inner) => format!("on the same colour as {}", any(inner)),
            Set::Between(first, second) => format!("between {} and {}", any(first), any(second)),
            Set::Shifted { set, from, to } if set == to => format!("next in line after {} and {}", any(from), any(to)),
            Set::Shifted { set, from, to } => {
                format!("as far from {}, and in the same direction, as {} is from {}", any(set), any(to), any(from))
            }
            Set::Union(parts) if !parts.iter().all(|part| matches!(part, Set::Square(..))) => {
                list(parts.iter().map(|part| self.predicate(part)), "or")
            }
            Set::Filtered(base, filters) if **base == Set::All => self.filters(filters),
            Set::Filtered(base, _) if base.is_of_pieces() => self.things(set, Amount::Any),
            Set::Filtered(base, filters) => format!("{} and {}", self.predicate(base), self.filters(filters)),
            _ => format!("on {}", self.things(set, Amount::Any)),
        }
    }

    /// Its own filters are in brackets, so that they do not seem to belong to what it is the operand of.
    fn operand(self, set: &Set) -> String {
        match set {
            Set::Filtered(base, filters) if base.is_of_pieces() && !base.is_proper() => {
                format!("{} (that is {})", self.things(base, Amount::Any), self.filters(filters))
            }
            _ => self.things(set, Amount::Any),
        }
    }

    fn filters(self, filters: &[Filter]) -> String {
        let words = |Filter { relation, negated, operand }: &Filter| {
            let not = if *negated { "not " } else { "" };
            match relation {
                Relation::On if *negated && operand.is_of_pieces() => format!("other than {}", self.operand(operand)),
                Relation::On if operand.is_of_pieces() && !operand.is_proper() => {
                    format!("on the square of {}", self.operand(operand))
                }
                Relation::On => format!("{not}{}", self.predicate(operand)),
                Relation::NextTo => format!("{not}next to {}", self.operand(operand)),
                Relation::AttackedBy => format!("{not}attacked by {}", self.operand(operand)),
                Relation::SeenBy => format!("{not}in sight of {}", self.operand(operand)),
            }
        };
        let append = |text: String, next: String| {
            format!("{text}{} {next}", if next.starts_with("other") { "," } else { " and" })
        };
        filters.iter().map(words).reduce(append).unwrap_or_default()
    }
}
