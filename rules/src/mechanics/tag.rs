//! Tags: the names of the rules that a move uses.

use std::fmt;

use super::{capture, goal, pass_through, pawn, pieces, poison, rebirth};
use crate::moves::Move;
use crate::position::Position;

/// A kind of move that chess does not have, such as `rebirth` or `torpedo`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Tag(u8);

/// Each tag's name, and a phrase for a move that carries it.
const TAGS: [(&str, &str); 9] = [
    ("rebirth", "a move that ends by fusing a formation into a new piece"),
    ("pass-through", "a move over pieces of the mover's own colour"),
    ("poison", "a capture that destroys the capturer too"),
    ("torpedo", "a double step from beyond the pawn's second rank"),
    ("pawn-sideways", "a pawn's step along its rank"),
    ("pawn-back", "a pawn's step backward"),
    ("self-capture", "a capture of the mover's own piece"),
    ("king-goal", "a king's move onto a square that wins"),
    ("new-movement", "a move that this kind of piece does not have in chess"),
];

impl Tag {
    pub(super) const REBIRTH: Self = Self(0);
    pub(super) const PASS_THROUGH: Self = Self(1);
    pub(super) const POISON: Self = Self(2);
    pub(super) const TORPEDO: Self = Self(3);
    pub(super) const PAWN_SIDEWAYS: Self = Self(4);
    pub(super) const PAWN_BACK: Self = Self(5);
    pub(super) const SELF_CAPTURE: Self = Self(6);
    pub(super) const KING_GOAL: Self = Self(7);
    pub(super) const NEW_MOVEMENT: Self = Self(8);

    /// Every tag.
    pub fn all() -> impl ExactSizeIterator<Item = Self> {
        (0..TAGS.len() as u8).map(Self)
    }

    /// The name in JSON and reports.
    pub fn name(self) -> &'static str {
        TAGS[self.0 as usize].0
    }

    /// A noun phrase for a move with this tag, such as "a pawn's step backward".
    pub fn description(self) -> &'static str {
        TAGS[self.0 as usize].1
    }
}

impl fmt::Debug for Tag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A set of tags. It prints as their names joined by `, `.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Tags(u64);

impl Tags {
    /// Whether there are no tags.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether `tag` is one of them.
    pub fn contains(self, tag: Tag) -> bool {
        self.0 >> tag.0 & 1 == 1
    }

    /// The tags, in the order of [`Tag::all`].
    pub fn iter(self) -> impl Iterator<Item = Tag> {
        Tag::all().filter(move |&tag| self.contains(tag))
    }
}

impl FromIterator<Tag> for Tags {
    fn from_iter<I: IntoIterator<Item = Tag>>(tags: I) -> Self {
        Self(tags.into_iter().fold(0, |bits, tag| bits | 1 << tag.0))
    }
}

impl std::ops::BitOr for Tags {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl fmt::Display for Tags {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.iter().map(Tag::name).collect::<Vec<_>>().join(", "))
    }
}

impl Position<'_> {
    /// The tags of a legal move. A move of chess has none.
    pub fn tags(&self, mv: Move) -> Tags {
        let possible = self.rules().tags();
        let only = |tag: Tag, holds: &dyn Fn() -> bool| u64::from(possible.contains(tag) && holds()) << tag.0;
        Tags(
            only(Tag::REBIRTH, &|| rebirth::is_rebirth(mv))
                | only(Tag::PASS_THROUGH, &|| pass_through::passes(self, mv))
                | only(Tag::POISON, &|| poison::destroys_capturer(self, mv))
                | only(Tag::TORPEDO, &|| pawn::is_torpedo(self, mv))
                | only(Tag::PAWN_SIDEWAYS, &|| pawn::is_sideways(mv))
                | only(Tag::PAWN_BACK, &|| pawn::is_backward(self, mv))
                | only(Tag::SELF_CAPTURE, &|| capture::takes_own_piece(self, mv))
                | only(Tag::KING_GOAL, &|| goal::reaches_goal(self, mv))
                | only(Tag::NEW_MOVEMENT, &|| pieces::is_new_movement(self, mv)),
        )
    }
}
