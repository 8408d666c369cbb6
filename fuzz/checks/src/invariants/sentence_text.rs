//! The parser of sentences, and reading them back.

use arbitrary::Unstructured;
use rulesmith_rules::keys::Sentence;
use rulesmith_rules::{RuleSet, Rules};

use super::{Failure, Verdict, require, same};
use crate::generate::{Dice, Draft, Spelling, garble, is_about_a_limit, reworded};

/// Holds a generated rule file, and its sentences with a few words or characters changed. Gives how many were read.
pub(crate) fn generated_text_reads(u: &mut Unstructured<'_>) -> Result<usize, Failure> {
    let draw = if u.one_in(4) { Draft::with_hands } else { Draft::new };
    let same_bytes = u.peek_bytes(u.len()).unwrap_or_default();
    let plain = draw(&mut Unstructured::new(same_bytes), Spelling::Plain);
    let draft = draw(u, Spelling::Any);
    let mut accepted = 0;
    for ((_, text), (_, plain_text)) in draft.sentences.iter().zip(&plain.sentences) {
        let (sentence, plain_sentence) = match (only_sentence(&draft, text), only_sentence(&draft, plain_text)) {
            (Err(failure), _) | (_, Err(failure)) if is_about_a_limit(&failure.cause) => continue,
            (sentence, plain_sentence) => (sentence?, plain_sentence?),
        };
        same(&format!("the meaning of {text:?}"), sentence.tree().reading(), plain_sentence.tree().reading())?;
        let doubtful = if u.one_in(3) { garble(u, text) } else { reworded(u, text) };
        accepted += usize::from(reads_back(&draft, text)?) + usize::from(reads_back(&draft, &doubtful)?);
    }
    Ok(accepted)
}

/// Whether any text is accepted as a sentence. If so it must compile, and both its forms must mean the same.
pub(crate) fn reads_back(draft: &Draft, text: &str) -> Result<bool, Failure> {
    let Ok(set) = RuleSet::from_toml(&draft.with_only(text)) else { return Ok(false) };
    let check = || -> Verdict {
        require(Rules::new(&set).is_ok(), "it is accepted and does not compile")?;
        require(set.warnings().iter().all(|warning| !warning.is_empty()), "a warning says nothing")?;
        require(set.explain_in_prose().rules.len() == set.explain().rules.len(), "its prose leaves a rule out")?;
        let line = RuleSet::from_line(&set.to_line()).map_err(|error| Failure::new(error.to_string()))?;
        require(line.same_rules(&set), "its line reads back as other rules")?;
        set.sides[0].sentences.iter().try_for_each(|sentence| {
            let means_the_same = |form: &str, read: Sentence| {
                require(
                    read.tree() == sentence.tree(),
                    &format!("its {form} has another tree, {:?}", read.tree().reading()),
                )
            };
            means_the_same("text", only_sentence(draft, sentence.text())?)?;
            match only_sentence(draft, &sentence.tree().reading()) {
                // A reading has more brackets and words, and may pass a limit that the sentence keeps.
                Err(failure) if is_about_a_limit(&failure.cause) => Ok(()),
                reading => means_the_same("reading", reading?),
            }
        })
    };
    check().map(|()| true).map_err(|failure| Failure::new(format!("on reading {text:?}, {}", failure.cause)))
}

fn only_sentence(draft: &Draft, text: &str) -> Result<Sentence, Failure> {
    let set = RuleSet::from_toml(&draft.with_only(text));
    let set = set.map_err(|error| Failure::new(format!("{text:?} is refused: {error}")))?;
    set.sides[0].sentences.first().cloned().ok_or_else(|| Failure::new(format!("{text:?} gives no sentence")))
}
