//! What tagged moves bring about.

use rulesmith_rules::{Example, Move, Position, Reason, Tag};

use super::checks::{named_checkers, show_check};
use super::difference::Ending;
use crate::case::{after, squares};
use crate::example::{self, article, color_name, list, reason_name, result_name};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Consequence {
    /// A move with this tag ends the game.
    Ends(Tag, Ending),
    /// A move with this tag gives check, and the game goes on.
    Checks(Tag),
    /// One move carries these two tags.
    Combines(Tag, Tag),
}

impl Consequence {
    /// The consequences of `mv`, which is one of the `legal` moves.
    pub fn all(position: &Position<'_>, mv: Move, legal: &[Move]) -> impl Iterator<Item = Self> {
        let tags = position.tags(mv);
        let mut found = Vec::new();
        for tag in tags.iter() {
            // A tag gets no credit for what the same step does without it.
            let is_untagged_twin = |other: &&Move| {
                squares(mv).is_some() && other.general() == mv.general() && !position.tags(**other).contains(tag)
            };
            let effect = Self::effect(position, mv, tag);
            let mut twins = legal.iter().filter(is_untagged_twin);
            found.extend(effect.filter(|_| twins.all(|&twin| Self::effect(position, twin, tag) != effect)));
            found.extend(tags.iter().filter(|&other| other > tag).map(|other| Self::Combines(tag, other)));
        }
        found.into_iter()
    }

    fn effect(position: &Position<'_>, mv: Move, tag: Tag) -> Option<Self> {
        let next = after(position, mv);
        // Any quiet move ends the game once the clock has run out.
        next.outcome(1)
            .filter(|outcome| outcome.reason != Reason::QuietMoves)
            .map(|outcome| Self::Ends(tag, Ending::new(&next, outcome.reason)))
            .or(next.in_check().then_some(Self::Checks(tag)))
    }

    pub fn describe(self, position: &Position<'_>, mv: Move) -> Example {
        let next = after(position, mv);
        let mut example = example::at(position, Some(mv));
        example.command = Some(example::command(position.rules().set(), &example.fen, &[position.san(mv)]));
        show_check(&mut example, &next, true);
        let (rules, opponent) = (position.rules(), color_name(next.turn()));
        (example.kind, example.caption) = match self {
            Self::Ends(tag, Ending { reason, .. }) => {
                let deed = match reason {
                    Reason::Checkmate => "checkmates".into(),
                    Reason::Stalemate => "stalemates".into(),
                    Reason::TooManyChoices => "leaves too many ways of choosing".into(),
                    _ => format!("ends the game by {}", reason_name(&next, reason)),
                };
                let result = result_name(next.outcome(1).expect("the move was found to end the game").result);
                let result = if reason == Reason::TooManyChoices { "a fault in a run".into() } else { result };
                (
                    format!("{} that {deed}", move_with(rules.tag_name(tag))),
                    format!("This is {}. It {deed}, which is {result}.", rules.tag_description(tag)),
                )
            }
            Self::Checks(tag) => (
                format!("{} that gives check", move_with(rules.tag_name(tag))),
                format!(
                    "This is {}. It puts {opponent} in check from {}.",
                    rules.tag_description(tag),
                    named_checkers(&next)
                ),
            ),
            Self::Combines(first, second) => (
                format!("Two rules in one move: {} and {}", rules.tag_name(first), rules.tag_name(second)),
                format!("This is {}.", described(position, mv)),
            ),
        };
        example
    }
}

/// Such as "A rebirth move".
fn move_with(tag: &str) -> String {
    format!("{} {tag} move", article(tag).replace('a', "A"))
}

/// What a move is by its tags, as a noun phrase.
pub(super) fn described(position: &Position<'_>, mv: Move) -> String {
    list(position.tags(mv).iter().map(|tag| position.rules().tag_description(tag)), "and also")
}
