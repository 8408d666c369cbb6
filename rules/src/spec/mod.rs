//! What a rule file says, as plain data: its keys and sentences, how layers of them combine, and their text.

mod advice;
mod declarations;
mod error;
mod explained;
mod feature;
pub(crate) mod keys;
mod kinds;
mod layer;
mod named;
mod parameters;
mod rule_table;
pub(crate) mod sentence;
mod tag;
mod value;
mod wider;
mod write;
mod zones;

use std::sync::Arc;

use cozy_chess::Color;

pub use self::advice::Advice;
pub use self::declarations::{Counter, Mark};
pub(crate) use self::declarations::{MAX_COUNTERS, MAX_MARKS};
pub(crate) use self::error::{Fault, Place, Source};
pub use self::error::{MoveError, PositionError, RulesError};
pub use self::explained::{Explained, NearMiss};
pub use self::feature::Feature;
pub use self::keys::SideRules;
use self::keys::board::Board;
use self::keys::draws::Draws;
use self::keys::notation::Notation;
use self::keys::shuffle::Shuffle;
use self::keys::start::Start;
use self::keys::{Matchup, Mechanic};
pub(crate) use self::kinds::NO_MOVES;
pub use self::kinds::{Kind, Royalty};
pub(crate) use self::layer::{Draft, Entry, Layer};
use self::sentence::{MAX_SENTENCES, Sentence, Vocabulary};
pub use self::tag::{Tag, Tags};
pub(crate) use self::value::{Item, Key, as_piece_set, as_set, key, one_of, words};
pub(crate) use self::wider::Wider;
pub use self::write::Setting;
pub use self::zones::Zone;
use crate::board::{Diagram, KindName, grid};
use crate::spelling::color_name;

/// Every key of a rule file, after all layers have been applied. The default is chess.
///
/// ```
/// use rulesmith_rules::{Color, RuleSet};
///
/// let set = RuleSet::load("torpedo+black.castling.allowed=false")?;
/// assert_eq!(set.side(Color::White).pawn.double_step_ranks, [2, 3, 4, 5, 6]);
/// assert!(set.side(Color::White).castling.allowed && !set.side(Color::Black).castling.allowed);
/// # Ok::<(), rulesmith_rules::RulesError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RuleSet {
    /// What reports call it: the text that it was loaded from, with a file's `name` in place of its path.
    pub name: String,
    /// One line for a report. May be empty.
    pub description: String,
    /// `start`
    pub start: Start,
    /// `[draws]`
    pub draws: Draws,
    /// White's rules, then Black's.
    pub sides: [SideRules; Color::NUM],
    /// `[counters]`, by name.
    pub counters: Vec<Counter>,
    /// `[marks]`, by name.
    pub marks: Vec<Mark>,
    /// `[board]`
    pub board: Board,
    /// `[zones]`, by name.
    pub zones: Vec<(String, Zone)>,
    /// `[shuffle]`
    pub shuffle: Shuffle,
    /// The rules of the game as people play it that these rules lack, in words. May be empty.
    pub leaves_out: String,
    /// `notation`
    pub notation: Notation,
    /// What was found doubtful in the `variants.ini` that it was read from, a message for each line.
    pub ini_warnings: Vec<String>,
    /// The game of the first section of a `variants.ini` among its layers.
    pub(crate) section: Option<Arc<Self>>,
}

/// How a rule set differs from chess, in plain words.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// The rules, a sentence or two each. Empty for chess.
    pub rules: Vec<String>,
    /// Our answers to questions that the rules leave open.
    pub rulings: Vec<String>,
}

impl Default for RuleSet {
    fn default() -> Self {
        Self {
            name: "chess".into(),
            description: String::new(),
            start: Start::default(),
            draws: Draws::default(),
            sides: Default::default(),
            counters: Vec::new(),
            marks: Vec::new(),
            board: Board::default(),
            zones: Vec::new(),
            shuffle: Shuffle::default(),
            leaves_out: String::new(),
            notation: Notation::Standard,
            ini_warnings: Vec::new(),
            section: None,
        }
    }
}

impl RuleSet {
    /// One colour's rules.
    #[inline]
    pub fn side(&self, color: Color) -> &SideRules {
        &self.sides[color as usize]
    }

    /// Whether the game is under sentences: whether either side has one.
    pub fn has_sentences(&self) -> bool {
        self.sides.iter().any(|side| !side.sentences.is_empty())
    }

    /// Whether pieces can be in hand: by a key, at the start or by a sentence.
    pub fn has_hands(&self) -> bool {
        let speaks_of_hands = |sentence: &Sentence| sentence.tree().speaks_of_hands();
        self.sides.iter().any(|side| side.hand != Default::default() || side.sentences.iter().any(speaks_of_hands))
            || self.start_diagram().hands.is_some_and(|hands| !hands.is_empty())
    }

    /// Whether the game has the board and the kinds of chess, and no hands. Only then do [`Piece`](crate::Piece),
    /// [`Square`](crate::Square) and [`BitBoard`](crate::BitBoard) describe its positions.
    pub fn is_narrow(&self) -> bool {
        let is_plain = |side: &SideRules| {
            side.kinds.is_empty() && side.castling.has_squares_of_chess() && side.pawn.triple_step_zone.is_none()
        };
        self.board == Board::default() && self.sides.iter().all(is_plain) && !self.has_hands()
    }

    /// The pieces of the start before any shuffle. Empty if its FEN is malformed.
    pub(crate) fn start_diagram(&self) -> Diagram {
        let fen = self.start.fen(keys::start::ORTHODOX_START);
        Diagram::read(fen.split(' ').next().unwrap_or_default(), self.board.size()).unwrap_or_default()
    }

    /// Where `color` has its pieces of a kind at the start, before any shuffle.
    pub(crate) fn squares_at_start(&self, color: Color, name: KindName) -> grid::BitBoard {
        let letter = self.kinds(color).into_iter().find(|kind| kind.name == name).and_then(|kind| kind.letter);
        let figures = self.start_diagram().figures.into_iter();
        figures.filter(|(_, figure)| figure.color == color && Some(figure.letter) == letter).map(|(at, _)| at).collect()
    }

    /// A message for each sentence that seldom means what its author thought, unless its file accepts that.
    pub fn warnings(&self) -> Vec<String> {
        let [white, black] = self.sides.each_ref().map(|SideRules { sentences, .. }| {
            Vec::from_iter(sentences.iter().flat_map(|sentence| sentence.warnings(sentences)))
        });
        attributed(&white, &black)
    }

    /// The keys of [`mixed`](Self::mixed), not yet checked together. An error is the cause.
    pub(crate) fn meeting(white: &Self, black: &Self) -> Result<Self, String> {
        if white.start != black.start {
            return Err("they differ in `start`, which holds for the whole game".into());
        }
        let tables = [
            ("draws", white.draws == black.draws),
            ("board", white.board == black.board),
            ("shuffle", white.shuffle == black.shuffle),
        ];
        if let Some((table, _)) = tables.into_iter().find(|&(_, is_same)| !is_same) {
            return Err(format!("they differ in `[{table}]`, which holds for the whole game"));
        }
        let mut set = white.clone();
        if white != black {
            set.name = format!("{} against {}", white.name, black.name);
            set.description.clear();
            set.sides[Color::Black as usize] = black.side(Color::Black).clone();
            declarations::merge(&mut set.counters, &black.counters)?;
            declarations::merge(&mut set.marks, &black.marks)?;
            for zone in black.zones.iter().filter(|zone| !white.zones.contains(zone)) {
                if white.zones.iter().any(|(name, _)| *name == zone.0) {
                    return Err(format!("they declare `{}` differently", zone.0));
                }
                set.zones.push(zone.clone());
            }
            set.leaves_out = white.leaves_out.clone().max(black.leaves_out.clone());
            set.notation = white.notation.max(black.notation);
        }
        Ok(set)
    }

    /// Whether two rule sets are the same game, whatever they are called and however they write their moves.
    pub fn same_rules(&self, other: &Self) -> bool {
        (&self.start, &self.draws, &self.sides) == (&other.start, &other.draws, &other.sides)
            && (&self.counters, &self.marks) == (&other.counters, &other.marks)
            && (&self.board, &self.zones, &self.shuffle) == (&other.board, &other.zones, &other.shuffle)
    }

    /// How this rule set differs from chess, in plain words. Each sentence is read back in its own language, with its
    /// grouping made plain.
    pub fn explain(&self) -> Explanation {
        self.explain_with(&|sentence| (sentence.explanation(), sentence.notes().collect()))
    }

    /// Likewise, for a reader who does not know that language.
    #[doc(hidden)]
    pub fn explain_in_prose(&self) -> Explanation {
        self.explain_with(&|sentence| (sentence.prose(self.board.size()), sentence.rulings().collect()))
    }

    /// `tell` gives the rule and the rulings of a sentence.
    fn explain_with(&self, tell: &dyn Fn(&Sentence) -> (String, Vec<String>)) -> Explanation {
        let mut all = Explanation::default();
        self.board.explain(self.matchup(Color::White), &mut all);
        all.rules.extend(
            self.zones.iter().map(|(name, zone)| format!("`{name}` is {zone}, counted from each side's own end.")),
        );
        self.start.explain(&mut all);
        self.shuffle.explain(self.matchup(Color::White), &mut all);
        self.draws.explain(self.matchup(Color::White), &mut all);
        all.rules
            .extend(self.counters.iter().map(Counter::explanation).chain(self.marks.iter().map(Mark::explanation)));
        let [white, black] = Color::ALL.map(|color| self.explain_side(color, tell));
        all.rules.extend(attributed(&white.rules, &black.rules));
        all.rulings.extend(attributed(&white.rulings, &black.rulings));
        self.notation.explain(&mut all);
        all.rules.extend((!self.leaves_out.is_empty()).then(|| format!("This game leaves out {}.", self.leaves_out)));
        all
    }

    fn explain_side(&self, color: Color, tell: &dyn Fn(&Sentence) -> (String, Vec<String>)) -> Explanation {
        let mut explanation = Explanation::default();
        self.side(color).kinds.iter().for_each(|kind| kind.explain(&mut explanation));
        self.side(color)
            .mechanics()
            .iter()
            .for_each(|mechanic| mechanic.explain(self.matchup(color), &mut explanation));
        for (rule, rulings) in self.side(color).sentences.iter().map(tell) {
            explanation.rules.push(rule);
            explanation.rulings.extend(rulings);
        }
        explanation
    }

    /// The mark whose squares Fairy-Stockfish's notation writes as `*`, if that is the notation.
    pub(crate) fn written_wall(&self) -> Option<&Mark> {
        self.marks.iter().find(|mark| mark.blocks && mark.shared && self.notation.is_fairy())
    }

    /// The names of the sentences of both sides, each once, in alphabetical order.
    pub(crate) fn sentence_names(&self) -> Vec<&str> {
        let mut names = Vec::from_iter(self.sides.iter().flat_map(|side| &side.sentences).map(Sentence::name));
        names.sort_unstable();
        names.dedup();
        names
    }

    pub(crate) fn vocabulary(&self) -> Vocabulary {
        Vocabulary {
            counters: self.counters.iter().map(|counter| counter.name.clone()).collect(),
            marks: self.marks.iter().map(|mark| mark.name.clone()).collect(),
            zones: self.zones.iter().map(|(name, _)| name.clone()).collect(),
            kinds: self.kinds(Color::White).iter().filter(|kind| kind.letter.is_some()).map(|kind| kind.name).collect(),
            size: self.board.size(),
            has_gates: self.sides.iter().any(|side| side.hand.gating),
        }
    }

    pub(crate) fn matchup(&self, color: Color) -> Matchup<'_> {
        Matchup { color, own: self.side(color), enemy: self.side(!color), set: self }
    }

    /// The tables that hold for both colours, in the order of their settings.
    fn game_mechanics_mut(&mut self) -> [&mut dyn Mechanic; 3] {
        [&mut self.draws, &mut self.board, &mut self.shuffle]
    }

    /// Checks the constraints on the keys, and gives equal rules one form.
    pub(crate) fn settle(&mut self) -> Result<(), Fault> {
        let vocabulary = self.vocabulary();
        let settle = |mechanic: &mut dyn Mechanic, color| {
            let fit = |(key, mut value): Key<'_>| value.fit(&vocabulary).map_err(|cause| Fault::new(key, cause));
            let fitted = mechanic.settle(vocabulary.size).and_then(|()| mechanic.keys().into_iter().try_for_each(fit));
            fitted.map_err(|fault| fault.in_table(color, mechanic.table()))
        };
        self.game_mechanics_mut().into_iter().try_for_each(|mechanic| settle(mechanic, None))?;
        self.leaves_out = crate::spelling::one_line(&self.leaves_out);
        self.settle_zones()?;
        self.settle_kinds()?;
        self.settle_declarations()?;
        let too_many = format!("has more than {MAX_SENTENCES} sentences, which is the limit");
        Fault::unless(self.sentence_names().len() <= MAX_SENTENCES, "rule", &too_many)?;
        for (side, color) in self.sides.iter_mut().zip(Color::ALL) {
            side.mechanics_mut().into_iter().try_for_each(|mechanic| settle(mechanic, Some(color)))?;
        }
        self.shuffle.fit(self.matchup(Color::White)).map_err(|fault| fault.in_table(None, self.shuffle.table()))?;
        for color in Color::ALL {
            for Kind { name, promotions, .. } in &self.kinds(color) {
                let checked = keys::promotion::check_results("promotions", promotions, self.matchup(color));
                checked.map_err(|fault| Fault::new("kinds", format!("has `{name}`, whose {}", fault.message())))?;
            }
            for mechanic in self.side(color).mechanics() {
                mechanic.fit(self.matchup(color)).map_err(|fault| fault.in_table(Some(color), mechanic.table()))?;
            }
        }
        Ok(())
    }
}

/// The sentences that hold for both colours, and then each colour's own under its name.
fn attributed(white: &[String], black: &[String]) -> Vec<String> {
    let mut sentences: Vec<String> = white.iter().filter(|sentence| black.contains(sentence)).cloned().collect();
    for (color, own, other) in [(Color::White, white, black), (Color::Black, black, white)] {
        let only_own = own.iter().filter(|sentence| !other.contains(sentence));
        sentences.extend(only_own.map(|sentence| format!("{} only: {sentence}", color_name(color))));
    }
    sentences
}
