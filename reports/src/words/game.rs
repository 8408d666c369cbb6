//! What a game is: its rules in plain words, its start, its new pieces, its new rules at work, and its rule file.

use std::collections::BTreeMap;

use rulesmith_rules::keys::Start;
use rulesmith_rules::{RuleSet, Rules};

use super::Labels;
use super::moves::Drawn;
use super::rule_file::rule_file;
use crate::charts::slug;
use crate::document::{Block, Section};
use crate::scene::{Captioned, ExampleGames, Line, View, illustrations};
use crate::shorten;
use crate::study::{Experiment, Sample, Study};
use crate::tally::Tally;
use crate::unit::count;

/// In rules.
const SHORT_TEXT: usize = 5;
const AS_IN_CHESS: &str = "All else is as in chess, except that draws need not be claimed.";

/// Presents the rule sets of a study in turn, and does not repeat what it has shown.
pub(super) struct Presenter<'a> {
    study: &'a Study,
    tally: &'a Tally,
    games: &'a ExampleGames,
    labels: &'a Labels,
    drawn: Drawn,
    /// The first point of each sweep, by the name of what it varies.
    first_points: BTreeMap<&'a str, &'a RuleSet>,
}

impl<'a> Presenter<'a> {
    pub fn new(study: &'a Study, tally: &'a Tally, games: &'a ExampleGames, labels: &'a Labels) -> Self {
        Self { study, tally, games, labels, drawn: Drawn::default(), first_points: BTreeMap::new() }
    }

    pub fn game(&mut self, set: &'a RuleSet, has_pictures: bool) -> Section {
        let (name, model) = (self.labels.name(&set.name), self.model_of(set));
        let compiled = Rules::new(set).ok().filter(|_| has_pictures);
        let mut words = match model {
            Some(model) => as_a_change(set, model, &self.labels.name(&model.name)),
            None => in_full(set),
        };
        let mut blocks = vec![Block::Summary(shorten::sentence(if model.is_none() { &set.description } else { "" }))];
        match &compiled {
            Some(rules) => {
                let is_new_start = model.is_none_or(|model| (&model.start, &model.board) != (&set.start, &set.board));
                let mut pictures = self.drawn.blocks(&name, rules);
                pictures.extend(model.is_none().then(|| self.rules_at_work(set)));
                if is_new_start {
                    point_to_the_board(&mut words, rules);
                }
                // Below a short text there is room beside the board.
                if set.explain_in_prose().rules.len() <= SHORT_TEXT {
                    words.append(&mut pictures);
                }
                blocks.push(Block::beside(words, Vec::from_iter(is_new_start.then(|| Block::Board(start(rules))))));
                blocks.append(&mut pictures);
            }
            None => blocks.append(&mut words),
        }

        let file =
            Block::File { name: format!("{}.toml", slug(&format!("{name} rules"))), text: rule_file(set, &name) };
        let parts = fine_points(set).filter(|_| model.is_none()).into_iter();
        Section {
            parts: parts.chain([Section::folded("The rule file", vec![file])]).collect(),
            ..Section::new("The game", blocks)
        }
    }

    /// The first point of the sweep that `set` is a later point of.
    fn model_of(&mut self, set: &'a RuleSet) -> Option<&'a RuleSet> {
        let of = &self.samples_of(set).find_map(|(_, sample)| sample.variation.as_ref())?.of;
        let first = set.name.starts_with(&format!("{of}+")).then(|| *self.first_points.entry(of).or_insert(set))?;
        (first.name != set.name).then_some(first)
    }

    /// Those with their places in the study in which a side plays under `set`, and no experiment interferes.
    fn samples_of(&self, set: &'a RuleSet) -> impl Iterator<Item = (usize, &'a Sample)> + use<'a> {
        self.study.samples.iter().enumerate().filter(|(_, sample)| {
            matches!(sample.experiment, Experiment::SelfPlay | Experiment::Match)
                && sample.sets.iter().any(|own| own.name == set.name)
        })
    }

    /// From the games that show the most, and of self-play if there is any.
    fn rules_at_work(&self, set: &'a RuleSet) -> Block {
        let merit = |&(_, sample): &(usize, &Sample)| {
            let is_pure = sample.sets.iter().all(|own| own.name == set.name || own.same_rules(&RuleSet::default()));
            let picks = self.tally.sample(&sample.id).picks.iter().count();
            (picks > 0, sample.experiment == Experiment::SelfPlay, is_pure, picks, sample.nodes)
        };
        let best = self.samples_of(set).max_by_key(merit).filter(|_| !set.same_rules(&RuleSet::default()));
        Block::Cards(
            best.map(|(index, sample)| illustrations(sample, index, self.tally, self.games)).unwrap_or_default(),
        )
    }
}

fn in_full(set: &RuleSet) -> Vec<Block> {
    match set.explain_in_prose().rules {
        none if none.is_empty() => vec![Block::text("These are the rules of chess, unchanged.")],
        rules => vec![Block::List(rules), Block::Hint(AS_IN_CHESS.into())],
    }
}

/// What `set` says and `model` does not. If it only says less, that instead.
fn as_a_change(set: &RuleSet, model: &RuleSet, name: &str) -> Vec<Block> {
    let [own, known] = [set, model].map(RuleSet::explain_in_prose).map(|words| [words.rules, words.rulings].concat());
    let [added, dropped] = [(&own, &known), (&known, &own)]
        .map(|(these, others)| Vec::from_iter(these.iter().filter(|rule| !others.contains(rule)).cloned()));
    match (added.is_empty(), dropped.is_empty()) {
        (true, true) => vec![Block::text(format!("The rules are those of {name}."))],
        (true, false) => vec![Block::text(format!("As {name}, but without this:")), Block::List(dropped)],
        (false, _) => vec![Block::text(format!("As {name}, except:")), Block::List(added)],
    }
}

/// Has the words speak of the picture of the start, in place of its FEN.
fn point_to_the_board(words: &mut [Block], rules: &Rules) {
    let Start::Fen(fen) = &rules.set().start else { return };
    for block in words.iter_mut().filter(|_| rules.start_count() == 1) {
        let Block::List(sentences) = block else { continue };
        sentences.iter_mut().for_each(|sentence| *sentence = sentence.replace(fen.as_str(), "shown here"));
    }
}

fn fine_points(set: &RuleSet) -> Option<Section> {
    let rulings = Some(set.explain_in_prose().rulings).filter(|rulings| !rulings.is_empty())?;
    let introduction = Block::Hint("Where the wording of a rule leaves a question open, this is the ruling.".into());
    Some(Section::folded("Fine points", vec![introduction, Block::List(rulings)]))
}

fn start(rules: &Rules) -> Captioned {
    let position = rules.start_numbered(0);
    let view = View::of(&position).naming(&rules.general().new_letters());
    let which = match rules.start_count() {
        1 => "The start position".to_owned(),
        u32::MAX => "One of billions of start positions".to_owned(),
        starts => format!("One of {} start positions", count(starts.into())),
    };
    Captioned { caption: format!("{which}, {}. {}", Line::turn(&position), view.legend()).trim_end().into(), view }
}
