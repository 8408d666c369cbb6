//! Tags: the names of the rules that a move uses.

use std::fmt;

use super::named::named;

/// A kind of move that chess does not have, such as `rebirth` or `torpedo`.
///
/// The name of a sentence is a tag too. Such a tag belongs to the [`Rules`](crate::Rules) that gave it, and only they
/// know its [name](crate::Rules::tag_name).
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Tag(u8);

named! {
    /// Each tag's name, and a phrase for a move that carries it.
    TAGS: Tag, &str {
        REBIRTH = ("rebirth", "a move that ends by fusing a formation into a new piece"),
        PASS_THROUGH = ("pass-through", "a move over pieces of the mover's own colour"),
        POISON = ("poison", "a capture that destroys the capturer too"),
        TORPEDO = ("torpedo", "a double step from beyond the pawn's second rank"),
        PAWN_SIDEWAYS = ("pawn-sideways", "a pawn's step along its rank"),
        PAWN_BACK = ("pawn-back", "a pawn's step backward"),
        SELF_CAPTURE = ("self-capture", "a capture of the mover's own piece"),
        KING_GOAL = ("king-goal", "a king's move onto a square that wins"),
        NEW_MOVEMENT = ("new-movement", "a move that this kind of piece does not have in chess"),
        PAWN_FIRST_RANK = ("pawn-first-rank", "a pawn's move from its first rank"),
        FILE_PROMOTION = ("file-promotion", "a promotion on a file that has its own choice of pieces"),
        KING_PROMOTION = ("king-promotion", "a promotion to a king"),
        KING_CAPTURE = ("king-capture", "the capture of a king"),
        BLAST = ("blast", "a capture that destroys the pieces around it"),
        FORCED_CAPTURE = ("forced-capture", "a capture that is compulsory"),
        COUNTED_CHECK = ("counted-check", "a check that counts toward the win"),
        EXTINCTION = ("extinction", "a move after which a side has none left of the pieces that count"),
        LAST_WORD = ("last-word", "a reply to the opponent's win"),
        TAKES_DRAWS = ("takes-draws", "a move that earns its side the win of a drawn game"),
        BARE_KING = ("bare-king", "a move that leaves the enemy a lone king"),
        DROP = ("drop", "a drop of a piece from the hand"),
        GATING = ("gating", "a move that brings a piece from the hand onto the square that it leaves"),
        PASS = ("pass", "a pass"),
        FIRST_MOVE = ("first-move", "a move that only a piece which has not moved has"),
        NEW_PROMOTION = ("new-promotion", "a promotion that chess does not have"),
    }
}

/// The name and the phrase of every tag that stands for a sentence.
const OF_SENTENCE: (&str, &str) = ("sentence", "a move that a sentence gives or changes");

impl Tag {
    /// The tag with this place among those of one rule set's sentences.
    pub(crate) fn of_sentence(index: usize) -> Self {
        Self((TAGS.len() + index) as u8)
    }

    pub(crate) fn sentence_index(self) -> Option<usize> {
        usize::from(self.0).checked_sub(TAGS.len())
    }

    /// Every tag that does not stand for a sentence.
    pub fn all() -> impl ExactSizeIterator<Item = Self> {
        (0..TAGS.len() as u8).map(Self)
    }

    /// The name in JSON and reports. For a sentence's tag this is `sentence`, and
    /// [`Rules::tag_name`](crate::Rules::tag_name) gives its own.
    pub fn name(self) -> &'static str {
        TAGS.get(self.0 as usize).unwrap_or(&OF_SENTENCE).0
    }

    /// The tag with this [`name`](Self::name).
    pub fn parse(name: &str) -> Option<Self> {
        Self::all().find(|tag| tag.name() == name)
    }

    /// Whether a position can offer both moves with this tag and moves without.
    pub fn is_choice(self) -> bool {
        ![Self::FORCED_CAPTURE, Self::LAST_WORD].contains(&self)
    }

    /// Whether a move with this tag is one that chess lacks, or that does something else there. Other tags mark a move
    /// of chess that counts toward some ending.
    pub fn is_new_move(self) -> bool {
        let only_counts =
            [Self::COUNTED_CHECK, Self::EXTINCTION, Self::TAKES_DRAWS, Self::BARE_KING, Self::FILE_PROMOTION];
        self.is_choice() && !only_counts.contains(&self)
    }

    /// A noun phrase for a move with this tag, such as "a pawn's step backward". For a sentence's tag,
    /// [`Rules::tag_description`](crate::Rules::tag_description) says more.
    pub fn description(self) -> &'static str {
        TAGS.get(self.0 as usize).unwrap_or(&OF_SENTENCE).1
    }
}

impl fmt::Debug for Tag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A set of tags. It prints as their names joined by `, `, with `sentence` for that of a sentence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Tags(u128);

impl Tags {
    /// Whether there are no tags.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether `tag` is one of them.
    pub fn contains(self, tag: Tag) -> bool {
        self.0 >> tag.0 & 1 == 1
    }

    /// The tags, in the order of [`Tag::all`], and then those of sentences.
    pub fn iter(self) -> impl Iterator<Item = Tag> {
        (0..(u128::BITS - self.0.leading_zeros()) as u8).map(Tag).filter(move |&tag| self.contains(tag))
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
