//! A rule set as a list of facts that do not depend on how it was written, so that two can be compared.

use std::collections::BTreeMap;
use std::fmt::Debug;

use cozy_chess::Color;

use super::keys::{first_move_region, word};
use super::types::{Letters, Man, men, rank};
use crate::board::betza;
use crate::board::grid::{BitBoard, Square};
use crate::board::{KindName, Letter};
use crate::ini::betza::Moves;
use crate::ini::squares;
use crate::spec::keys::extinction::ExtinctionWhen;
use crate::spec::keys::king::Role;
use crate::spec::sentence::syntax::{self, Clause, Condition, Relation, Set, Side};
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

/// A rule set, with the letter in the section of each of its kinds.
struct Lettered<'a> {
    set: &'a RuleSet,
    letter: &'a dyn Fn(Color, KindName) -> Option<Letter>,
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

    fn letters(&self, color: Color, names: impl IntoIterator<Item = KindName>) -> Vec<Letter> {
        let mut letters = Vec::from_iter(names.into_iter().filter_map(|name| (self.letter)(color, name)));
        letters.sort();
        letters
    }

    fn state_side(&self, color: Color, original: &RuleSet, state: &mut dyn FnMut(&str, &dyn Debug)) {
        let (set, side) = (self.set, self.set.side(color));
        state("king.role", &self.letters(color, men(set, color).filter(Man::is_royal).map(|man| man.kind.name)));
        state("pawn.en_passant", &takes_en_passant(set, color));
        state("blast.immune", &side.blast.enabled.then(|| self.letters(color, side.blast.immune_kinds())));
        if men(original, color).any(|man| man.is_pawn_of_chess()) {
            let far = (0..2)
                .flat_map(|back| rank(set, color, u32::from(set.board.size().ranks) - back))
                .collect::<BitBoard>();
            state("pawn.double_step_ranks", &(first_move_region(set, color) - far - rank(set, color, 1)));
        }
        let triples = side.pawn.triple_step_zone.as_ref().map(|zone| zone.squares(set, color));
        state("pawn.triple_step_zone", &triples.is_some_and(|squares| !squares.is_empty()));
        if men(original, color).any(|man| !man.promotions().is_empty()) {
            let last = rank(set, color, set.board.size().ranks.into());
            state("promotion.zone", &side.promotion.zone.as_ref().map_or(last, |zone| zone.squares(set, color)));
            state("promotion.optional", &side.promotion.optional);
            state("promotion.leaving", &side.promotion.leaving);
        }
        if starts_with_right(original, color) {
            let (castling, king) = (&side.castling, self.letters(color, [set.king_of(color)]));
            let partners = self.letters(color, castling.partners.clone());
            state(
                "castling",
                &(starts_with_right(set, color), king, partners, castling.rank, castling.king_files(set.board.size())),
            );
        }
        let held = |names: &[KindName]| {
            let may_be_held = |man: &Man<'_>| !man.is_royal() && man.kind.letter.is_some_and(|letter| !letter.has_plus);
            self.letters(
                color,
                men(set, color).filter(may_be_held).map(|man| man.kind.name).filter(|name| names.contains(name)),
            )
        };
        if original.has_hands() {
            let hand = &side.hand;
            state("hand", &(hand.captures, hand.reverts || !hand.captures, hand.drops, hand.compulsory, hand.gating));
            state("hand.one_per_file", &held(&hand.one_per_file));
        }
        if original.side(!color).king.is_royal() {
            state("check", &side.check);
            state("scoring.perpetual_check", &side.scoring.perpetual_check);
            state("hand.no_check", &held(&side.hand.no_check));
            state("hand.no_mate", &held(&side.hand.no_mate));
        }
    }

    fn state_kind(&self, man: &Man<'_>, state: &mut dyn FnMut(&str, &dyn Debug)) {
        let (set, color, side) = (self.set, man.color, self.set.side(man.color));
        // A pawn that is not that of chess has first moves, which are compared as sentences.
        state("moves", &(man.moves(), man.is_pawn_of_chess()));
        state("zone", &man.region());
        state("promotions", &self.letters(color, man.promotions()));
        let is_result = men(set, color).any(|other| other.promotions().contains(&man.kind.name));
        state("limit", &man.kind.limit.filter(|_| is_result));
        state(
            "part in en passant",
            &(man.counts_as_pawn() && Color::ALL.into_iter().any(|color| takes_en_passant(set, color))),
        );
        let is_dropped = set.has_hands()
            && side.hand.drops
            && !man.is_royal()
            && man.kind.letter.is_some_and(|letter| !letter.has_plus);
        state("squares without a move", &(man.kind.stranded && (is_dropped || side.promotion.optional)));
        let zone = man.kind.drop_zone.as_ref().or(side.hand.zone.as_ref());
        let mut squares = zone.map_or(set.board.squares(), |zone| zone.squares(set, color));
        let ends = [(1, side.pawn.first_rank), (set.board.size().ranks.into(), man.kind.stranded)];
        ends.into_iter()
            .filter(|&(_, is_open)| man.is_pawn() && !is_open)
            .for_each(|(number, _)| squares -= rank(set, color, number));
        let offsets = man.moves().offsets();
        let turn = if color == Color::White { 1 } else { -1 };
        let has_move = |from: &Square| {
            offsets.iter().any(|&(files, ranks)| {
                from.try_offset(files * turn, ranks * turn).is_some_and(|to| man.region().has(to))
            })
        };
        squares =
            squares.into_iter().filter(|from| man.kind.stranded || offsets.is_empty() || has_move(from)).collect();
        state("drops", &is_dropped.then_some(squares));
    }

    /// A text that two parts of sentences share if they differ only in names, in the spelling of squares and moves, and in
    /// the order within `and`, `or` and lists of kinds.
    fn meaning(&self, color: Color, part: Part<'_>) -> String {
        let fixed = |set: &Set| self.set.fixed_squares(set, color);
        let inner = || part.parts().into_iter().map(|inner| self.meaning(color, inner));
        let moves = |text: &str| format!("{:?}", Moves::of(&betza::settled(text)));
        match part {
            Part::Set(set) if fixed(set).is_some() => format!("{:?}", fixed(set).map(|squares| squares.0)),
            Part::Set(Set::Pieces { side, unmoved, kinds: Some(kinds) }) => {
                let names = || {
                    kinds
                        .iter()
                        .filter_map(|kind| if let syntax::Kind::Fixed(name) = kind { Some(*name) } else { None })
                };
                let owners = [(Side::Mine, color), (Side::Enemy, !color)]
                    .into_iter()
                    .filter(|owner| side.is_none_or(|side| side == owner.0));
                format!(
                    "{:?}",
                    (unmoved, Vec::from_iter(owners.map(|(side, owner)| (side, self.letters(owner, names())))))
                )
            }
            Part::Set(Set::Filtered(base, filters)) => {
                filters.iter().fold(self.meaning(color, Part::Set(base)), |base, filter| {
                    match fixed(&filter.operand).filter(|_| filter.relation == Relation::On) {
                        Some(squares) => format!(
                            "{base} on {}",
                            if filter.negated { self.set.board.squares() - squares } else { squares }.0
                        ),
                        None => format!(
                            "{base} {:?} ({})",
                            (filter.relation, filter.negated),
                            self.meaning(color, Part::Set(&filter.operand))
                        ),
                    }
                })
            }
            Part::Set(Set::Reach(text, _)) => format!("{} from {}", moves(text), String::from_iter(inner())),
            Part::Clause(Clause::Can { verb, moves: syntax::Moves::Betza(text), only, .. }) => {
                let terms = betza::settled(text);
                let ways = Moves::of(&terms).only(|way| if way.captures { verb.captures() } else { verb.moves() });
                format!("can {:?}", (ways, only, Vec::from_iter(inner())))
            }
            Part::Condition(condition @ (Condition::And(_) | Condition::Or(_))) => {
                format!(
                    "{} {:?}",
                    matches!(condition, Condition::And(_)),
                    std::collections::BTreeSet::from_iter(inner())
                )
            }
            _ => part
                .parts()
                .into_iter()
                .zip(inner())
                .fold(spelled(part), |text, (old, new)| text.replacen(&spelled(old), &format!("<{new}>"), 1)),
        }
    }
}

/// The whole of a part, as its parent's text holds it.
fn spelled(part: Part<'_>) -> String {
    match part {
        Part::Clause(inner) => format!("{inner:?}"),
        Part::Effect(inner) => format!("{inner:?}"),
        Part::Condition(inner) => format!("{inner:?}"),
        Part::Set(inner) => format!("{inner:?}"),
        Part::Number(inner) => format!("{inner:?}"),
    }
}

/// Whether a colour could ever capture en passant.
fn takes_en_passant(set: &RuleSet, color: Color) -> bool {
    let enemy = set.side(!color);
    let has_first_move = enemy.sentences.iter().any(|sentence| matches!(sentence.tree().clause, Clause::Can { .. }));
    let steps_far = |man: Man<'_>| match man.is_pawn() {
        true => !man.double_steps().is_empty() || enemy.pawn.triple_step_zone.is_some(),
        false => {
            let offsets = [man.moves().only(|way| !way.captures).offsets(), man.first_moves().offsets()].concat();
            man.kind.pawn && (has_first_move || offsets.iter().any(|&(files, ranks)| ranks == 2 && files % 2 == 0))
        }
    };
    set.side(color).pawn.en_passant
        && men(set, color).any(|man| man.counts_as_pawn())
        && men(set, !color).any(steps_far)
}

fn starts_with_right(set: &RuleSet, color: Color) -> bool {
    let (fen, side) = (set.start.fen(0), set.side(color));
    let is_own = |letter: char| letter.is_ascii_alphabetic() && letter.is_ascii_uppercase() == (color == Color::White);
    let is_right = |letter: char| is_own(letter) && (!side.hand.gating || "KQkq".contains(letter));
    side.castling.allowed && side.king.exists() && fen.split(' ').nth(2).is_some_and(|field| field.contains(is_right))
}

/// The keys that a section is read back with as sentences, each with what a refusal calls it.
fn sentences_of_keys(set: &RuleSet, color: Color) -> Vec<(String, String)> {
    let (side, king, mut all) = (set.side(color), set.king_of(color), Vec::new());
    let place = |squares| format!("({})", squares::zone(color, squares, set.board.size()));
    for man in men(set, color) {
        if let Some(moves) = man.first_moves().ours(set.board.size()) {
            let (name, region) = (man.kind.name, place(first_move_region(set, color)));
            all.push((
                format!("the first moves of the {name}"),
                format!("my {name} on {region} can move quietly as {moves}"),
            ));
        }
    }
    if side.king.role == Role::Capturable {
        let most = side.king.fewest(set.squares_at_start(color, king).len()).saturating_sub(1);
        let lost = if most == 0 { format!("I have no {king}") } else { format!("count(my {king}) <= {most}") };
        all.push(("`king.role`".into(), format!("lose if {lost}")));
    }
    let counted = side.extinction.counted(set, color);
    let is_immortal = |name: &&KindName| side.king.is_royal() && **name == king;
    if side.extinction.enabled {
        let lacks =
            Vec::from_iter(counted.iter().filter(|name| !is_immortal(name)).map(|name| format!("I have no {name}")));
        let lost = match side.extinction.when {
            ExtinctionWhen::All
                if men(set, color)
                    .all(|man| counted.contains(&man.kind.name) || man.is_king() && !side.king.exists())
                    && counted.len() > 1 =>
            {
                "I have no pieces".into()
            }
            when => lacks.join(if when == ExtinctionWhen::All { " and " } else { " or " }),
        };
        all.push((
            "`[extinction]`".into(),
            format!("{} if {lost}", word(&side.extinction.result).replace("loss", "lose")),
        ));
    }
    if !side.goal.squares().is_empty() && !set.sides.iter().any(|side| side.goal.last_word) {
        let goal = side.goal.squares().into_iter().map(|square| set.board.size().relative(square, color)).collect();
        all.push(("`goal.king_squares`".into(), format!("win if I have a {king} on {}", place(goal))));
    }
    all
}

/// Refuses the keys that mean what their sentences do only in some games, unless this is one.
fn check_exceptions(set: &RuleSet, color: Color) -> Result<(), String> {
    let (side, enemy) = (set.side(color), set.side(!color));
    let is_unmoved_in_region = |man: &Man<'_>| {
        let (starts, region) = (set.squares_at_start(color, man.kind.name), first_move_region(set, color));
        let lowest = (1..=set.board.ranks)
            .find(|&number| !starts.is_disjoint(rank(set, color, number)))
            .unwrap_or(set.board.ranks);
        let is_result = men(set, color).any(|other| other.promotions().contains(&man.kind.name));
        let only_advances = man.moves().ways().chain(man.first_moves().ways()).all(|way| way.offset.1 > 0);
        let is_behind = (lowest + 1..=set.board.ranks).all(|number| region.is_disjoint(rank(set, color, number)));
        starts.is_subset(region) && is_behind && only_advances && !is_result && !set.has_hands()
    };
    let guarded = |color| {
        Vec::from_iter(men(set, color).filter(|man| man.kind.royal == Royalty::WhileLast).map(|man| man.kind.name))
    };
    let has_rules_of_check = enemy.check != Default::default()
        || enemy.scoring.perpetual_check.is_some()
        || enemy.hand.no_check.len() + enemy.hand.no_mate.len() > 0;
    let is_race =
        |side: &crate::spec::SideRules| side.king.is_royal() && !side.check.allowed && !side.extinction.enabled;
    let loses = |name| {
        side.king.role == Role::Capturable && name == set.king_of(color)
            || side.extinction.enabled
                && word(&side.extinction.result) == "loss"
                && side.extinction.counted(set, color).contains(&name)
    };
    let can_fall_together = men(set, color).any(|man| {
        loses(man.kind.name)
            && (side.blast.enabled || side.extinction.when == ExtinctionWhen::Any && !man.promotions().is_empty())
    });
    let exceptions = [
        (
            men(set, color).any(|man| !man.is_pawn() && !man.first_moves().is_empty() && !is_unmoved_in_region(&man)),
            "first moves that depend on whether a piece has moved, and not on its square",
        ),
        (
            men(set, color).any(|man| man.retreats_as_pawn()) && side.pawn.first_rank,
            "`pawn.first_rank` for a pawn that goes back",
        ),
        (
            !guarded(color).is_empty() && (guarded(color) != guarded(!color) || has_rules_of_check),
            "kinds that are royal while they are the last, beside these other rules",
        ),
        (
            side.goal.last_word && (color == Color::White || !is_race(side) || !is_race(enemy)),
            "`goal.last_word`, except for Black in a race without checks",
        ),
        (can_fall_together, "that a move which leaves both sides extinct wins; there it loses"),
    ];
    exceptions.into_iter().find(|exception| exception.0).map_or(Ok(()), |exception| Err(exception.1.into()))
}
