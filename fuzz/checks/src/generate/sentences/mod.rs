//! Rule sets with random sentences, written as text from the whole grammar.

mod clauses;
mod conditions;
mod hands;
mod sets;
mod shapes;

use std::collections::BTreeSet;

use arbitrary::Unstructured;
use rulesmith_rules::RuleSet;
use rulesmith_rules::keys::{Role, Start};

use super::Dice;
use super::vocabulary::Vocabulary;

const NAMES: [&str; 5] = ["one", "two", "rule-3", "x4", "poison"];
const COUNTERS: [&str; 2] = ["fuel", "tally"];
const MARKS: [&str; 2] = ["zone", "badge"];
const TABLES: [&str; 6] = ["rule", "rule", "rule", "rule", "white.rule", "black.rule"];
/// How many sets, tests and effects a sentence may have before it keeps to the plainest, so that it is seldom too long.
const PARTS: usize = 24;

/// A rule file of sentences, counters and marks.
pub(crate) struct Draft {
    /// The keys that declare what the sentences name, with their values.
    declarations: Vec<(String, String)>,
    /// By key, such as `white.rule.one`.
    pub sentences: Vec<(String, String)>,
}

/// Which of the spellings that mean the same are used. The same bytes give the same rules in both.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Spelling {
    Plain,
    Any,
}

/// A valid rule set that has sentences, or now and then only marks. Half have random keys too.
pub(crate) fn rule_set_with_sentences(u: &mut Unstructured<'_>) -> RuleSet {
    let text = Draft::new(u, Spelling::Any).text();
    let written = RuleSet::from_toml(&text).unwrap_or_else(|error| {
        assert!(is_about_a_limit(&error.to_string()), "a valid file is refused: {error}\n{text}");
        RuleSet::default()
    });
    let mut set = if u.one_in(2) { super::rule_set(u) } else { RuleSet::default() };
    if set == RuleSet::default() && u.one_in(6) {
        u.subset(&[0, 1], 1).into_iter().for_each(|side| set.sides[side].king.role = Role::Capturable);
    }
    // Under sentences more pawns could have made the double step, and a FEN must then say which did.
    if let Start::Fen(fen) = &mut set.start {
        let fields = fen.split(' ').enumerate().map(|(index, field)| if index == 3 { "-" } else { field });
        *fen = Vec::from_iter(fields).join(" ");
    }
    for (side, written) in set.sides.iter_mut().zip(written.sides) {
        side.sentences = written.sentences;
    }
    (set.counters, set.marks) = (written.counters, written.marks);
    set
}

/// Whether a refusal is that of a sentence which is too long or too deep.
pub(crate) fn is_about_a_limit(message: &str) -> bool {
    ["is too long", "is too deep"].iter().any(|limit| message.contains(limit))
}

impl Draft {
    pub fn new(u: &mut Unstructured<'_>, spelling: Spelling) -> Self {
        Self::in_words(u, spelling, &Vocabulary::chess())
    }

    /// For the board of chess with hands, gates, a zone and one more kind.
    pub fn with_hands(u: &mut Unstructured<'_>, spelling: Spelling) -> Self {
        let mut words = Vocabulary {
            zones: &["camp"],
            has_hands: true,
            has_gates: true,
            is_for_any_board: true,
            ..Vocabulary::chess()
        };
        words.kinds.push("hawk");
        let mut draft = Self::in_words(u, spelling, &words);
        let keys =
            [("hand.gating", "true"), ("zones.camp", "'rank 1-3'"), ("kinds.hawk", "{ letter = 'H', moves = 'BN' }")];
        draft.declarations.extend(keys.map(|(key, value)| (key.into(), value.into())));
        draft
    }

    /// For a file that has these `words`. The sentences that the fast code knows may name what it lacks.
    pub(super) fn in_words(u: &mut Unstructured<'_>, spelling: Spelling, words: &Vocabulary) -> Self {
        // The fast code may take its hand-written paths only where it knows every sentence.
        let has_only_shapes = u.one_in(5);
        let mut amount = || if has_only_shapes { 0 } else { u.pick(&[0, 0, 0, 1, 1, 2]) };
        let (counters, marks) = (&COUNTERS[..amount()], &MARKS[..amount()]);
        let mut declarations = Vec::from_iter(counters.iter().map(|name| counter(u, name)));
        declarations.extend(marks.iter().map(|name| mark(u, name, words)));

        // A `can play` after each way of choosing would cost the square of their number.
        let looks_ahead = u.one_in(5);
        let count = if !marks.is_empty() && u.one_in(24) { 0 } else { u.pick(&[1, 1, 2, 2, 2, 3, 3, 4]) };
        let mut taken = BTreeSet::new();
        let mut sentences = Vec::new();
        for _ in 0..count {
            let key = format!("{}.{}", u.pick(&TABLES), u.pick(&NAMES));
            let text = match has_only_shapes || u.one_in(12) {
                true => shapes::sentence(u),
                false => Writer::new(u, words, spelling, counters, marks, looks_ahead).sentence(),
            };
            sentences.extend(taken.insert(key.clone()).then_some((key, text)));
        }
        Self { declarations, sentences }
    }

    pub fn text(&self) -> String {
        self.entries().map(|(key, value)| format!("{key} = {value}\n")).collect()
    }

    /// Each key with its value in TOML.
    pub(super) fn entries(&self) -> impl Iterator<Item = (String, String)> {
        let sentences = self.sentences.iter().map(|(key, text)| (key.clone(), format!("'''{text} '''")));
        self.declarations.iter().cloned().chain(sentences)
    }

    /// The file with the same declarations and one sentence for both colours.
    pub fn with_only(&self, sentence: &str) -> String {
        Self { declarations: self.declarations.clone(), sentences: vec![("rule.only".into(), sentence.into())] }.text()
    }
}

fn counter(u: &mut Unstructured<'_>, name: &str) -> (String, String) {
    let max = u.pick(&[1, 2, 3, 3, 10, 255]);
    (format!("counters.{name}"), format!("{{ max = {max}, start = {} }}", u.pick(&[0, 0, 1, max])))
}

fn mark(u: &mut Unstructured<'_>, name: &str, words: &Vocabulary) -> (String, String) {
    let squares = Vec::from_iter(words.grid.squares);
    let start = u.several(&squares, squares.len().min(3)).into_iter().skip(u.below(4)).map(|square| square.to_string());
    let (start, shared, blocks, travels) = (Vec::from_iter(start), u.one_in(2), u.one_in(3), u.one_in(3));
    (
        format!("marks.{name}"),
        format!("{{ start = {start:?}, shared = {shared}, blocks = {blocks}, travels = {travels} }}"),
    )
}

/// Writes one sentence, and knows what may stand at each place in it.
struct Writer<'a, 'data> {
    u: &'a mut Unstructured<'data>,
    words: &'a Vocabulary,
    spelling: Spelling,
    counters: &'static [&'static str],
    marks: &'static [&'static str],
    /// Whether the rule set is one that may have a `can play`, and so keeps its choices small.
    looks_ahead: bool,
    has_each: bool,
    chosen: &'static [&'static str],
    place: Place,
    parts_left: usize,
}

#[derive(Clone, Copy, Default)]
struct Place {
    /// Those of the four names that may be used.
    names: &'static [&'static str],
    is_before_move: bool,
    is_in_can_play: bool,
}

impl<'a, 'data> Writer<'a, 'data> {
    fn new(
        u: &'a mut Unstructured<'data>,
        words: &'a Vocabulary,
        spelling: Spelling,
        counters: &'static [&'static str],
        marks: &'static [&'static str],
        looks_ahead: bool,
    ) -> Self {
        let (has_each, chosen, place) = (false, &[], Place::default());
        Self { u, words, spelling, counters, marks, looks_ahead, has_each, chosen, place, parts_left: PARTS }
    }

    /// The plain words, or now and then another way to write them.
    fn either<T>(&mut self, plain: T, other: T) -> T {
        if self.u.one_in(3) && self.spelling == Spelling::Any { other } else { plain }
    }

    /// True one time in `rarity`, while there is room for another part.
    fn adds(&mut self, rarity: usize) -> bool {
        let adds = self.parts_left > 0 && self.u.one_in(rarity);
        self.parts_left -= usize::from(adds);
        adds
    }

    /// One time in `rarity`, these words and what `write` gives.
    fn optional(&mut self, rarity: usize, words: &str, write: impl FnOnce(&mut Self) -> String) -> String {
        if self.adds(rarity) { format!(" {words} {}", write(self)) } else { String::new() }
    }

    fn at<T>(&mut self, place: Place, write: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.place, place);
        let written = write(self);
        self.place = outer;
        written
    }
}
