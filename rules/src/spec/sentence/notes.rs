//! What a sentence means that its author may not expect.

use super::syntax::{Action, Choice, Clause, Condition, Effect, Set, Verb};
use super::{Part, Sentence};
use crate::board::Size;

impl Sentence {
    /// Its name and its reading.
    pub(crate) fn explanation(&self) -> String {
        format!("`{}`: {}.", self.name, self.tree.reading())
    }

    /// Its name and its meaning in everyday English.
    pub(crate) fn prose(&self, size: Size) -> String {
        format!("`{}`: {}", self.name, self.tree.prose(size))
    }

    /// The rulings of the language that bear on it.
    pub(crate) fn rulings(&self) -> impl Iterator<Item = String> {
        self.notes_by(ruling)
    }

    /// Those, and how its words are to be read.
    pub(crate) fn notes(&self) -> impl Iterator<Item = String> {
        self.notes_by(|part| ruling(part).or(note_on_wording(part)))
    }

    fn notes_by(&self, note: fn(Part<'_>) -> Option<&'static str>) -> impl Iterator<Item = String> {
        let mut notes = Vec::from_iter(Part::Clause(&self.tree.clause).walk().filter_map(note));
        notes.sort_unstable();
        notes.dedup();
        notes.into_iter().map(|note| format!("In `{}`, {note}.", self.name))
    }
}

fn ruling(part: Part<'_>) -> Option<&'static str> {
    Some(match part {
        Part::Clause(Clause::Cannot { verb: Verb::Move | Verb::Capture, .. } | Clause::Immune { .. }) => {
            "a piece does not attack where it cannot capture, so it gives no check there"
        }
        Part::Clause(Clause::Can { verb: Verb::Move | Verb::Capture, condition: None, .. }) => {
            "the new captures attack too, and so give check"
        }
        Part::Clause(Clause::Forbid { .. }) => "attacks and checks stay as they are, even by a move that is forbidden",
        Part::Clause(Clause::Again { .. }) | Part::Effect(Effect::MoveAgain) => "a move that gives check ends the turn",
        Part::Clause(Clause::After { action: Action::Choice(Choice { must: true, .. }), .. }) => {
            "a move with nothing to choose from is played without the choice"
        }
        _ => return None,
    })
}

fn note_on_wording(part: Part<'_>) -> Option<&'static str> {
    Some(match part {
        Part::Set(Set::Ranks(..) | Set::Square(..)) => {
            "`my` ranks and squares are counted from the side that has the sentence, whoever's piece stands there, and \
             `their` ones from the other side"
        }
        Part::Condition(Condition::Meets(subject, _)) if !subject.is_proper() => {
            "`any of … is` asks for one such piece or square; `all … are` asks for all"
        }
        _ => return None,
    })
}
