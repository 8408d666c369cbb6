//! A rule set as a list of facts that do not depend on how it was written, so that two can be compared.

use std::collections::BTreeMap;
use std::fmt::Debug;

use cozy_chess::Color;

use super::as_sentences::{check_exceptions, sentences_of_keys};
use super::lettered::Lettered;
use super::types::{Letters, men};
use crate::spec::sentence::syntax::{self, Clause, Set, Side};
use crate::spec::sentence::{Part, Sentence};
use crate::spec::{Royalty, RuleSet};

/// The keys that [`Facts`] states in its own way, or that change no game. Any other must be the same in both rule sets.
const RESTATED: [&str; 26] = [
    "start",
    "notation",
    "leaves_out",
    "shuffle.",
    "zones.",
    "kinds.",
    "rule.",
    "pawn.",
    "pieces.",
    "king.",
    "extinction.",
    "check.",
    "blast.immune",
    "castling.allowed",
    "castling.partners",
    "castling.rank",
    "castling.queenside",
    "castling.kingside",
    "promotion.zone",
    "promotion.optional",
    "promotion.leaving",
    "goal.king_squares",
    "goal.last_word",
    "scoring.perpetual_check",
    "hand.",
    "marks.",
];

pub(super) struct Facts {
    /// By what a refusal calls them.
    values: BTreeMap<String, String>,
    sentences: Vec<Said>,
}

/// A sentence of one colour.
struct Said {
    color: Color,
    sentence: Sentence,
    /// What a refusal calls it.
    words: String,
    meaning: String,
}

/// Something that a rule set has and its copy lacks, or the other way round.
pub(super) struct Difference {
    pub words: String,
    /// The rule set's sentence, if that is what the copy lacks.
    pub sentence: Option<(Color, Sentence)>,
}

impl Facts {
    /// An error is a rule that no section has.
    pub fn of_original(set: &RuleSet, letters: &Letters) -> Result<Self, String> {
        let lettered = Lettered { set, letter: &|color, name| letters.of(color, name) };
        let mut facts = lettered.facts(&lettered);
        for color in Color::ALL {
            check_exceptions(set, color)?;
            let restated = sentences_of_keys(set, color).into_iter().map(|(key, text)| {
                let sentence = Sentence::parse("key", &text, &set.vocabulary()).map_err(|_| key.clone())?;
                Ok(Said {
                    color,
                    meaning: lettered.meaning(color, Part::Clause(&sentence.tree().clause)),
                    sentence,
                    words: key,
                })
            });
            facts.sentences.splice(..0, restated.collect::<Result<Vec<_>, String>>()?);
        }
        Ok(facts)
    }

    /// Those of the section that was written for `original`, once it is read back.
    pub fn of_copy(set: &RuleSet, original: &RuleSet, letters: &Letters) -> Self {
        let letter = |color, name| {
            let letter = men(set, color).find(|man| man.kind.name == name)?.kind.letter;
            letter.filter(|&letter| men(original, color).any(|man| letters.of(color, man.kind.name) == Some(letter)))
        };
        let mut facts = Lettered { set, letter: &letter }
            .facts(&Lettered { set: original, letter: &|color, name| letters.of(color, name) });
        // Both colours get the sentences of a type, though only one may have it.
        let is_idle = |said: &Said| {
            let subject = Part::Clause(&said.sentence.tree().clause).walk().find_map(|part| match part {
                Part::Set(Set::Pieces { side: Some(Side::Mine), kinds, .. }) => Some(kinds.as_deref()),
                _ => None,
            });
            let is_of_type = said.sentence.name().starts_with("custom") || said.sentence.name().starts_with("pawn-");
            is_of_type
                && matches!(subject, Some(Some(&[syntax::Kind::Fixed(name)])) if letter(said.color, name).is_none())
        };
        facts.sentences.retain(|said| !is_idle(said));
        // These say the same as keys that `check_exceptions` has found to fit.
        let has_last_word = original.sides.iter().any(|side| side.goal.last_word);
        let is_guarded = |color| men(original, color).any(|man| man.kind.royal == Royalty::WhileLast);
        facts.sentences.retain(|said| match said.sentence.name() {
            "royal" | "royal-castling" | "royal-mate" => !is_guarded(said.color),
            "flag" | "enemy-flag" | "both-flags" => !has_last_word,
            _ => true,
        });
        facts
    }

    pub fn differences(&self, copy: &Self) -> Vec<Difference> {
        let lacks = |facts: &Self, said: &Said| {
            !facts.sentences.iter().any(|own| (own.color, &own.meaning) == (said.color, &said.meaning))
        };
        let missing = self.sentences.iter().filter(|said| lacks(copy, said));
        let mut all =
            Vec::from_iter(missing.map(|said| Difference {
                words: said.words.clone(),
                sentence: Some((said.color, said.sentence.clone())),
            }));
        let changed = self
            .values
            .iter()
            .filter(|&(label, value)| copy.values.get(label) != Some(value))
            .map(|(label, _)| label.clone());
        let added = copy.values.keys().filter(|label| !self.values.contains_key(*label)).cloned();
        let surplus = copy.sentences.iter().filter(|said| lacks(self, said));
        let surplus = surplus.map(|said| format!("these rules without its own rule `{}`", said.sentence.text()));
        all.extend(changed.chain(added).chain(surplus).map(|words| Difference { words, sentence: None }));
        if all.is_empty() && Color::ALL.into_iter().any(|color| self.endings(color) != copy.endings(color)) {
            all.push(Difference { words: "the order of the sentences that end the game".into(), sentence: None });
        }
        all
    }

    /// The differences from a section that is refused for this cause.
    pub fn unmet(&self, cause: &str) -> Vec<Difference> {
        let mut all = self.differences(&Self { values: BTreeMap::new(), sentences: Vec::new() });
        all.insert(0, Difference { words: format!("these rules together, since {cause}"), sentence: None });
        all
    }

    /// The results of a colour's endings, in their order and without repeats. Among equal results the order is moot.
    fn endings(&self, color: Color) -> Vec<syntax::Ending> {
        let own = self.sentences.iter().filter(|said| said.color == color);
        let mut endings = Vec::from_iter(own.filter_map(|said| match said.sentence.tree().clause {
            Clause::End { ending, .. } => Some(ending),
            _ => None,
        }));
        endings.dedup();
        endings
    }
}

impl Lettered<'_> {
    /// The `original` decides which facts matter, and gives the kinds their names.
    fn facts(&self, original: &Self) -> Facts {
        let (set, mut values, mut sentences) = (self.set, BTreeMap::new(), Vec::new());
        for setting in set.settings() {
            let key =
                ["white.", "black."].iter().find_map(|color| setting.key.strip_prefix(color)).unwrap_or(&setting.key);
            if !RESTATED.iter().any(|restated| key == *restated || restated.ends_with('.') && key.starts_with(restated))
            {
                values.insert(format!("`{}`", setting.key), setting.value);
            }
        }
        values.extend(set.marks.iter().map(|mark| {
            (format!("the mark `{}`", mark.name), format!("{:?}", (mark.shared, mark.blocks, mark.travels)))
        }));
        for color in Color::ALL {
            let mut state = |label: String, value: &dyn Debug| {
                _ = values.insert(format!("{color:?}'s {label}"), format!("{value:?}"));
            };
            self.state_side(color, original.set, &mut |key, value| state(format!("`{key}`"), value));
            for theirs in
                men(original.set, color).filter(|man| !man.is_king() || original.set.side(color).king.exists())
            {
                let letter = (original.letter)(color, theirs.kind.name);
                if let Some(man) = men(set, color).find(|man| (self.letter)(color, man.kind.name) == letter) {
                    self.state_kind(&man, &mut |what, value| {
                        state(format!("{} and its {what}", theirs.kind.name), value);
                    });
                }
            }
            sentences.extend(set.side(color).sentences.iter().map(|sentence| {
                let meaning = format!(
                    "{}{}",
                    sentence.tree().for_each.as_ref().map_or("", |_| "each "),
                    self.meaning(color, Part::Clause(&sentence.tree().clause))
                );
                Said {
                    color,
                    sentence: sentence.clone(),
                    words: format!("the sentence `{}`", sentence.name()),
                    meaning,
                }
            }));
        }
        Facts { values, sentences }
    }
}
