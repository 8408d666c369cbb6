//! Compiled rules.

use cozy_chess::Color;

use super::Layout;
use crate::layouts::{narrow, wide};
use crate::spec::{Advice, Fault, RuleSet, Tag, Tags};

/// A [`RuleSet`] that has been checked and made ready to play. Every [`Position`](crate::Position) borrows one.
#[derive(Clone, Debug)]
pub struct Rules {
    pub(super) inner: Layout<Box<narrow::Rules>, wide::Rules>,
}

impl Rules {
    /// All but the check of the start, which needs a position.
    pub(crate) fn compile(mut set: RuleSet, has_shortcuts: bool) -> Result<Self, Fault> {
        set.settle()?;
        let inner = if set.is_narrow() {
            Layout::Narrow(Box::new(narrow::Rules::compile(set, has_shortcuts)?))
        } else {
            Layout::Wide(Box::new(wide::Rules::compile(set, has_shortcuts)?))
        };
        Ok(Self { inner })
    }

    /// The same rules in the wide layout whatever they need, so that tests can hold the two layouts to each other.
    #[doc(hidden)]
    pub fn widened(&self) -> Option<Self> {
        Some(Self { inner: Layout::Wide(Box::new(wide::Rules::compile(self.set().clone(), true).ok()?)) })
    }

    /// Whether they have the board and the kinds of chess, and no hands. Only then do [`Piece`](crate::Piece),
    /// [`Square`](crate::Square) and [`BitBoard`](crate::BitBoard) describe their positions.
    #[inline]
    pub fn is_narrow(&self) -> bool {
        self.narrow().is_some()
    }

    #[doc(hidden)]
    #[inline]
    pub fn narrow(&self) -> Option<&narrow::Rules> {
        if let Layout::Narrow(rules) = &self.inner { Some(rules) } else { None }
    }

    #[doc(hidden)]
    #[inline]
    pub fn wide(&self) -> Option<&wide::Rules> {
        if let Layout::Wide(rules) = &self.inner { Some(rules) } else { None }
    }

    passed_on! {
        /// The rule set that was compiled, with its lists in their standard order.
        pub fn set(&self) -> &RuleSet;

        /// Whether castling and its notation are those of Chess960.
        pub fn is_chess960(&self) -> bool;

        /// Whether it matters which side completes a repetition.
        pub fn repetition_decides(&self) -> bool;

        /// Whether giving stalemate has an award of its own, and is not scored like any draw.
        pub fn stalemate_decides(&self) -> bool;

        /// Whether a king of `color` can be captured, and so is material like any other piece.
        pub fn may_lose_king(&self, color: Color) -> bool;

        /// How far what is known about playing chess holds under these rules.
        pub fn advice(&self) -> Advice;

        /// The tags that a move can carry under these rules.
        pub fn tags(&self) -> Tags;

        /// The name of one of these rules' tags, which unlike [`Tag::name`] is that of its sentence.
        pub fn tag_name(&self, tag: Tag) -> &str;

        /// The [names](Self::tag_name) of some tags.
        pub fn tag_names(&self, tags: Tags) -> Vec<&str>;

        /// The tag with this [name](Self::tag_name).
        pub fn tag_named(&self, name: &str) -> Option<Tag>;

        /// A noun phrase for a move with this tag, which unlike [`Tag::description`] names its sentence.
        pub fn tag_description(&self, tag: Tag) -> String;

        /// Whether moves may be many that differ only in a sentence's choice.
        pub fn has_choices(&self) -> bool;

        /// Whether a position can recur after a capture or a pawn's move.
        pub(super) fn positions_recur_freely(&self) -> bool;
    }
}
