//! From a rule set to a section.
//!
//! Nothing is trusted to mean the same in both programs. A draft is made from the keys, read back as any section would be,
//! and compared with the rule set fact by fact. Edits that could remove a difference are tried until none is left, or none
//! helps, and then the rule set is refused for what still differs.

mod as_sentences;
mod draft;
mod edits;
mod facts;
mod game;
mod keys;
mod lettered;
mod meaning;
mod types;

use self::draft::Draft;
use self::facts::{Difference, Facts};
pub use self::game::IniGame;
use self::types::Letters;
use super::read::{self, Form};
use super::{File, Translation};
use crate::spec::{RuleSet, RulesError};
use crate::spelling::one_line;

/// Loads a translation, which a later stage must do.
pub(crate) type Reader<'a> = &'a dyn Fn(Translation) -> Result<RuleSet, RulesError>;

/// A draft that plays the game of `set`, or the words for a rule that none states.
fn fitting_draft(set: &RuleSet, letters: &Letters, start: &str, read: Reader<'_>) -> Result<Draft, String> {
    let wanted = Facts::of_original(set, letters)?;
    let read_back = |draft: &Draft| {
        let variant = File::new("section", draft.text("draft"), false).variant("draft");
        variant.and_then(|variant| read::translate(&variant, Form::Sentences)).and_then(read)
    };
    let differences = |draft: &Draft| match read_back(draft) {
        Ok(back) => wanted.differences(&Facts::of_copy(&back, set, letters)),
        Err(error) => wanted.unmet(error.cause()),
    };
    let mut draft = keys::draft(set, letters, start)?;
    let mut left: Vec<Difference> = differences(&draft);
    // What differs after edits that led nowhere says less than why the first draft was refused.
    let refusal = read_back(&draft).err().and(left.first().map(|first| first.words.clone()));
    while let Some(first) = left.first() {
        let edited = edits::that_could_remove(&left, set, letters).into_iter().map(|edits| draft.edited(&edits));
        let better = edited
            .filter(|edited| *edited != draft)
            .map(|edited| (differences(&edited), edited))
            .find(|(now, _)| now.len() < left.len());
        (left, draft) = better.ok_or_else(|| refusal.clone().unwrap_or(first.words.clone()))?;
    }
    let theirs = read_back(&draft).map(|back| back.leaves_out).unwrap_or_default();
    draft.comments.extend((!theirs.is_empty()).then(|| format!("Unlike rulesmith, Fairy-Stockfish has {theirs}.")));
    draft
        .comments
        .extend((!set.leaves_out.is_empty()).then(|| format!("This game leaves out {}.", one_line(&set.leaves_out))));
    Ok(draft)
}
