//! From the clauses of the keys and the sentences to each side's program.

use std::sync::Arc;

use super::gait::Gait;
use super::kinds::{SideKinds, Spelling, piece_named};
use super::layout::{BitBoard, Color, Piece};
use super::lower::Lowering;
use super::power_shape::PowerShape;
use super::program::{
    Ability, Ban, Choice, Depth, Effect, EndClause, ExtraMove, Label, Men, Occasion, PASS, Power, Program, Reaction,
    Repeat, Squares, Terms, Test, Verb, Writes,
};
use super::sightline::Sightline;
use crate::board::KindName;
use crate::board::betza::Term;
use crate::spec::keys::{Clauses, Manner, Shorthand};
use crate::spec::sentence::syntax::{self, Action, Clause, Condition, Filter, Moves, Relation, Set};
use crate::spec::sentence::{Part, Sentence};
use crate::spec::{RuleSet, Tag};

/// Every clause of a rule set, in the order in which those of one side run: the keys', and then the sentences'.
/// `tag_of` gives the tag for a name.
pub(super) fn labels(set: &RuleSet, mut tag_of: impl FnMut(&str) -> Tag) -> Vec<Arc<Label>> {
    let mut labels = Vec::new();
    let mechanics = Color::ALL.map(|color| set.side(color).mechanics());
    let spelling = Spelling::new(set);
    let mut by_keys = Color::ALL.map(|owner| Clauses::new(set, owner));
    let mut add = |owner: Color, write: &dyn Fn(&mut Clauses)| {
        let clauses = &mut by_keys[owner as usize];
        write(clauses);
        for (speaker, shorthands) in [(owner, &mut clauses.own), (!owner, &mut clauses.enemy)] {
            labels.extend(shorthands.drain(..).map(|Shorthand { name, manner, clause }| {
                let notation = match manner {
                    Manner::Gate(kind) => spelling.letter(piece_named(set, kind)).to_string(),
                    Manner::Pass => PASS.into(),
                    _ => name.into(),
                };
                let tag = tags_moves(&clause).then(|| tag_of(name));
                let depth = match (manner, depth(&clause)) {
                    (Manner::DueDrop | Manner::Pass, Depth::OtherMove) => Depth::Move,
                    (_, depth) => depth,
                };
                Label {
                    name: name.into(),
                    notation,
                    each: None,
                    tag,
                    speaker,
                    manner: Some(manner),
                    depth,
                    written: clause,
                }
            }));
        }
    };
    for (index, owner) in (0..mechanics[0].len()).flat_map(|index| Color::ALL.map(|owner| (index, owner))) {
        add(owner, &|clauses| mechanics[owner as usize][index].clauses(clauses));
    }
    for owner in Color::ALL {
        set.kinds(owner).iter().for_each(|kind| add(owner, &|clauses| kind.clauses(clauses)));
    }
    for speaker in Color::ALL {
        for sentence in &set.side(speaker).sentences {
            labels.extend(copies(sentence, speaker, tag_of(sentence.name())));
        }
    }
    labels.into_iter().map(Arc::new).collect()
}

/// One for each kind of its `for each`.
fn copies(sentence: &Sentence, speaker: Color, tag: Tag) -> Vec<Label> {
    let syntax::Tree { for_each, clause } = sentence.tree();
    // All copies share the move that ends a turn.
    let has_choice = matches!(clause, Clause::After { action: Action::Choice(_), .. } | Clause::Instead { .. });
    let copy = |each: Option<(String, KindName)>| Label {
        name: sentence.name().into(),
        notation: each
            .as_ref()
            .filter(|_| has_choice)
            .map_or(sentence.name().into(), |(_, kind)| format!("{}.{kind}", sentence.name())),
        each,
        tag: Some(tag),
        speaker,
        manner: None,
        depth: depth(clause),
        written: clause.clone(),
    };
    match for_each {
        Some((name, kinds)) => kinds.iter().map(|&kind| copy(Some((name.clone(), kind)))).collect(),
        None => vec![copy(None)],
    }
}

/// Whether a move can carry its tag.
pub(super) fn tags_moves(clause: &Clause) -> bool {
    !matches!(clause, Clause::Cannot { .. } | Clause::Immune { .. } | Clause::Forbid { .. } | Clause::End { .. })
}

fn depth(clause: &Clause) -> Depth {
    let is_attack = |filter: &Filter| filter.relation == Relation::AttackedBy;
    let depths = Part::Clause(clause).walk().map(|part| match part {
        Part::Condition(Condition::CanPlay { .. }) => Depth::OtherMove,
        Part::Condition(Condition::InCheck(_)) => Depth::CanPlay,
        Part::Set(Set::Filtered(_, filters)) if filters.iter().any(is_attack) => Depth::CanPlay,
        _ => Depth::Attack,
    });
    depths.min().unwrap_or(Depth::Attack)
}

impl Label {
    /// What its words stand for.
    pub fn lowering<'a>(&'a self, set: &'a RuleSet) -> Lowering<'a> {
        let chosen = self.written_choice().map_or(&[][..], |choice| &choice.names);
        let asks = if self.depth == Depth::Move { Depth::OtherMove } else { Depth::CanPlay };
        Lowering { set, speaker: self.speaker, each: self.each.as_ref().map(|&(_, kind)| kind), chosen, asks }
    }

    pub fn written_choice(&self) -> Option<&syntax::Choice> {
        match &self.written {
            Clause::After { action: Action::Choice(choice), .. } | Clause::Instead { choice, .. } => Some(choice),
            _ => None,
        }
    }
}

pub(super) fn programs(set: &RuleSet, labels: &[Arc<Label>]) -> [Program; Color::NUM] {
    let mut programs: [Program; Color::NUM] = Default::default();
    for label in labels {
        let binds_enemy = matches!(label.written, Clause::Immune { .. });
        programs[if binds_enemy { !label.speaker } else { label.speaker } as usize].add(label, label.lowering(set));
    }
    for program in &mut programs {
        program.powers.sort_by_key(|power| !matches!(power.ability, Ability::Pass(_)));
    }
    programs
}

impl Program {
    fn add(&mut self, label: &Arc<Label>, words: Lowering<'_>) {
        let us = label.speaker;
        let or_all = |set: &Option<Set>| set.as_ref().map_or(Squares::FULL, |set| words.squares(set));
        let mut add_power = |color, holders: Squares, condition: &Option<Condition>, ability| {
            let (holders, condition) = (holders.and(Squares::pieces_of(color)), words.optional(condition.as_ref()));
            let kinds = holders.bounds(Men::ALL, &[]).kinds;
            let reads_names = holders.reads_names() || condition.reads_names();
            let is_unconditional = matches!(holders, Squares::Men(men) if men.has_color(color))
                && condition.is_true()
                && label.depth == Depth::Attack;
            self.powers.push(Power {
                label: Arc::clone(label),
                holders,
                kinds,
                condition,
                reads_names,
                is_unconditional,
                ability,
                shape: PowerShape::default(),
            });
        };
        match &label.written {
            Clause::Can { pieces, verb, moves, only, condition } => {
                let [steps, attacks] = gaits(words, moves);
                add_power(
                    us,
                    words.squares(pieces),
                    condition,
                    Ability::Gain { verb: *verb, steps, attacks, replaces: *only },
                );
            }
            Clause::PassThrough { pieces, squares, condition } => {
                add_power(us, words.squares(pieces), condition, Ability::Pass(words.squares(squares)));
            }
            Clause::Cannot { pieces, verb, squares, condition } => {
                add_power(us, words.squares(pieces), condition, Ability::Bar(*verb, or_all(squares)));
            }
            Clause::Immune { pieces, by, condition } => {
                add_power(!us, or_all(by), condition, Ability::Bar(Verb::Capture, words.squares(pieces)));
            }
            Clause::Forbid { trigger, leaving } => {
                let (trigger, leaving) = (words.trigger(trigger), words.optional(leaving.as_ref()));
                let needs_check = leaving.conjuncts().contains(&Test::InCheck(!us));
                let sightline = Sightline::recognise(&trigger, &leaving, us);
                self.bans.push(Ban { label: Arc::clone(label), trigger, leaving, needs_check, sightline });
            }
            Clause::After { trigger, proviso, action: Action::Effects(effects) } => {
                let (trigger, proviso) = (words.trigger(trigger), words.optional(proviso.as_ref()));
                let effects = self.effects(label, words, effects);
                let writes = Writes::of(&effects, us, &trigger.pattern, &[], words.kings());
                self.reactions.push(Reaction { label: Arc::clone(label), trigger, proviso, effects, writes });
            }
            Clause::After { trigger, proviso, action: Action::Choice(choice) } => {
                let terms = self.terms(label, words, trigger, proviso.as_ref(), choice);
                self.add_choice(label, words, Occasion::AfterMove, terms);
            }
            Clause::Instead { condition, choice } => {
                let trigger = syntax::Trigger { condition: condition.clone(), ..Default::default() };
                let terms = self.terms(label, words, &trigger, None, choice);
                self.add_choice(label, words, Occasion::Instead, terms);
            }
            Clause::Again { trigger, proviso, optional } => {
                let (trigger, proviso) = (words.trigger(trigger), words.optional(proviso.as_ref()));
                let extra_move = self.extra_move(label, words, *optional);
                self.repeats.push(Repeat { trigger, proviso, extra_move });
            }
            Clause::End { ending, condition } => match (label.manner, words.test(condition)) {
                (Some(Manner::Sudden(reason)), condition) => self.victories.push((reason, condition)),
                (_, condition) => {
                    self.verdicts.push(EndClause { label: Arc::clone(label), ending: *ending, condition });
                }
            },
        }
    }

    pub(super) fn terms(
        &mut self,
        label: &Arc<Label>,
        words: Lowering<'_>,
        trigger: &syntax::Trigger,
        proviso: Option<&Condition>,
        choice: &syntax::Choice,
    ) -> Terms {
        Terms {
            trigger: words.trigger(trigger),
            proviso: words.optional(proviso),
            must: choice.must,
            names: choice.names.iter().map(|(_, set)| words.squares(set)).collect(),
            effects: self.effects(label, words, &choice.effects),
            leaving: words.optional(choice.leaving.as_ref()),
        }
    }

    fn add_choice(&mut self, label: &Arc<Label>, words: Lowering<'_>, occasion: Occasion, terms: Terms) {
        let writes = Writes::of(&terms.effects, label.speaker, &terms.trigger.pattern, &terms.names, words.kings());
        let material_proviso =
            Test::all(terms.proviso.conjuncts().iter().filter(|test| test.reads_only_material()).cloned());
        let label = Arc::clone(label);
        self.choices.push(Choice {
            label,
            occasion,
            terms,
            writes,
            material_proviso,
            is_harmless: false,
            fusion: None,
        });
    }

    fn effects(&mut self, label: &Arc<Label>, words: Lowering<'_>, effects: &[syntax::Effect]) -> Vec<Effect> {
        let again = if effects.contains(&syntax::Effect::MoveAgain) { self.extra_move(label, words, false) } else { 0 };
        let ending = effects
            .iter()
            .find_map(|effect| if let syntax::Effect::End(ending) = effect { Some(*ending) } else { None });
        if self.ending_effects.last().is_none_or(|(last, _)| last.name != label.name) {
            self.ending_effects.extend(ending.map(|ending| (Arc::clone(label), ending)));
        }
        words.effects(effects, again, self.ending_effects.len().saturating_sub(1) as u8)
    }

    /// The sentence's place among the extra moves, which the copies of a `for each` share.
    fn extra_move(&mut self, label: &Arc<Label>, words: Lowering<'_>, is_optional: bool) -> u8 {
        if self.extra_moves.last().is_none_or(|last| last.label.name != label.name) {
            let end_of_turn = is_optional.then_some(self.choices.len());
            if is_optional {
                self.add_choice(label, words, Occasion::EndOfTurn, Terms::default());
            }
            self.extra_moves.push(ExtraMove { label: Arc::clone(label), end_of_turn });
        }
        (self.extra_moves.len() - 1) as u8
    }
}

/// The quiet moves and the captures that follow `as`.
fn gaits(words: Lowering<'_>, moves: &Moves) -> [Arc<Gait>; 2] {
    let (color, shape) = (words.speaker, &words.shape());
    let modes: [fn(&Term) -> bool; 2] = [Term::moves, Term::captures];
    match moves {
        Moves::Betza(text) => modes.map(|mode| words.gait(text, mode)),
        Moves::Kind(kind) if words.kind(*kind) == Piece::Pawn => {
            Gait::of_pawn(&words.set.side(color).pawn, color, shape, BitBoard::FULL, true).map(Arc::new)
        }
        Moves::Kind(kind) => {
            let terms = &SideKinds::new(words.set, color).terms[words.kind(*kind) as usize];
            modes.map(|mode| Arc::new(Gait::new(terms.iter().filter(|term| mode(term)), color, shape, BitBoard::FULL)))
        }
    }
}
