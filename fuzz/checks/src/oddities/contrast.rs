//! One setup under two rule sets.

use std::borrow::Cow;
use std::collections::HashSet;

use arbitrary::Unstructured;
use rulesmith_rules::general::{BitBoard, Setup, Size};
use rulesmith_rules::{Color, Example, Move, Position, Reason, Rules};

use super::Probe;
use super::captions;
use super::cause::Cause;
use super::counterpart::{Listed, in_hand, same_placement};
use super::difference::{Difference, Ending, MoveSort};
use super::renumber::SharedKinds;
use super::repetition::Repetition;
use crate::case::{after, is_affordable, sample};
use crate::generate::{self, Dice};
use crate::grid::Grid;
use crate::reference::Fault;
use crate::{Subject, example};

/// Of a shuffle with more orders, only this many are looked at.
pub(super) const MOST_STARTS: u32 = 960;

/// Two rule sets to be told apart.
pub(crate) struct Contrast {
    pub subjects: [Subject; 2],
    /// Where something holds, such as "here" and "in chess".
    pub places: [String; 2],
    /// `None` if both are narrow, so that no setup needs renumbering.
    kinds: Option<SharedKinds>,
    are_same: bool,
}

impl Contrast {
    pub fn new(first: &Rules, second: &Rules) -> Self {
        let mut places = [first, second].map(|rules| format!("under {}", rules.set().name));
        if places[0] == places[1] {
            places = ["under the first", "under the second"].map(String::from);
        }
        let subjects = [first, second].map(Subject::of);
        let is_narrow = first.is_narrow() && second.is_narrow();
        let kinds = (!is_narrow).then(|| SharedKinds::new(subjects.each_ref().map(|subject| &subject.model)));
        Self { subjects, places, kinds, are_same: first.set().same_rules(second.set()) }
    }

    /// The rules against the nearest built-in, or else against chess. On another board there may be nothing to
    /// compare them with, and then both are the same.
    pub fn with_baseline(rules: &Rules) -> Self {
        let set = rules.set();
        let baseline = match set.nearest_builtin().filter(|builtin| !builtin.same_rules(set)) {
            Some(builtin) => Rules::new(builtin).expect("a built-in compiles"),
            None if set.board.size() == Size::CHESS => Rules::chess(),
            None => rules.clone(),
        };
        Self { places: ["here".into(), format!("in {}", baseline.set().name)], ..Self::new(rules, &baseline) }
    }

    /// A setup that is dense in what one of the two cares about. Like all setups here, it is in the shared kinds.
    pub fn generate(&self, u: &mut Unstructured<'_>) -> Setup {
        let side = u.below(2);
        self.shared(side, generate::setup(u, &self.subjects[side]))
    }

    /// A setup of one rule set in the shared kinds.
    pub(super) fn shared(&self, side: usize, setup: Setup) -> Setup {
        match &self.kinds {
            Some(kinds) => kinds.shared(&setup, &self.subjects[side].model),
            None => setup,
        }
    }

    /// A start position that only one of the two has.
    pub fn starts(&self) -> Option<Example> {
        // The same start may lose a castling right under one of them, but that is a difference in the moves.
        let [first, second] = self.subjects.each_ref().map(|subject| subject.rules.set());
        if (&first.start, &first.shuffle) == (&second.start, &second.shuffle) {
            return None;
        }
        let starts = self.subjects.each_ref().map(|Subject { rules, .. }| {
            (0..rules.start_count().min(MOST_STARTS)).map(|number| rules.start_numbered(number)).collect::<Vec<_>>()
        });
        (0..2).find_map(|side| {
            let (own, other) = (&self.subjects[side].model, &self.subjects[1 - side].model);
            let listed: HashSet<String> = starts[1 - side].iter().map(Position::fen).collect();
            let is_shared = |start: &&Position<'_>| {
                let setup = self.shared(side, start.general().setup());
                let is_shuffle =
                    || self.setup_for(1 - side, &setup).is_some_and(|setup| other.is_shuffled_start(&setup));
                listed.contains(&start.fen()) || other.set().shuffle.enabled && own.size == other.size && is_shuffle()
            };
            let mut example = example::at(starts[side].iter().find(|start| !is_shared(start))?, None);
            example.kind = "Another start position".into();
            example.caption = format!(
                "A game can start from this position {}, and not {}.",
                self.places[side],
                self.places[1 - side]
            );
            Some(example)
        })
    }

    /// The setup in the kinds of one rule set, unless that lacks one of them.
    pub fn setup_for<'s>(&self, side: usize, setup: &'s Setup) -> Option<Cow<'s, Setup>> {
        match &self.kinds {
            Some(kinds) => kinds.own(setup, &self.subjects[side].model).map(Cow::Owned),
            None => Some(Cow::Borrowed(setup)),
        }
    }

    pub(super) fn position(&self, side: usize, setup: &Setup) -> Option<Position<'_>> {
        self.subjects[side].rules.general().position(&*self.setup_for(side, setup)?).ok()
    }

    /// The setup under each rule set. One that does not know a castling right or an en passant square goes without.
    pub(super) fn positions(&self, setup: &Setup) -> Option<[Position<'_>; 2]> {
        let [first, second] = [0, 1].map(|side| self.position(side, setup));
        let without_rights = |side: usize| {
            let (rooks, square) = (setup.castling_rooks, setup.en_passant);
            [(rooks, None), (BitBoard::EMPTY, square), (BitBoard::EMPTY, None)].into_iter().find_map(|rights| {
                let mut setup = setup.clone();
                (setup.castling_rooks, setup.en_passant) = rights;
                self.position(side, &setup)
            })
        };
        match (first, second) {
            (None, None) => None,
            (Some(only), None) | (None, Some(only)) if has_stray_right(&only) => None,
            (first, second) => Some([first.or_else(|| without_rights(0))?, second.or_else(|| without_rights(1))?]),
        }
    }

    /// Rule sets that differ in their boards, their kinds or their kings may have no position in common. Other faults
    /// show in those that they share.
    fn validity(&self, setup: &Setup) -> Option<Difference> {
        let side = (0..2).find(|&side| self.position(side, setup).is_some())?;
        let judged = self.setup_for(1 - side, setup).map(|setup| self.subjects[1 - side].model.accept(&setup));
        let fault = judged.map_or(Some(Fault::Piece), Result::err)?;
        matches!(fault, Fault::Piece | Fault::Kings | Fault::PawnOnEdge).then_some(Difference::Valid { side, fault })
    }
}

impl Probe for Contrast {
    type Kind = Difference;

    fn grid(&self) -> Grid {
        Grid::of(self.subjects[0].rules.set())
    }

    fn scan(&self, setup: &Setup, report: &mut dyn FnMut(Difference, Option<Move>)) {
        if self.are_same {
            return;
        }
        let Some(positions) = self.positions(setup) else {
            return self.validity(setup).into_iter().for_each(|difference| report(difference, None));
        };
        let [first, second] = &positions;
        if first.in_check() != second.in_check() {
            report(Difference::Check { side: usize::from(second.in_check()) }, None);
        }
        let outcomes = [first.outcome(1), second.outcome(1)];
        let reasons = outcomes.map(|outcome| outcome.map(|outcome| outcome.reason));
        // A clock that has run out would turn every ending that differs into a second kind.
        let is_only_late = reasons.contains(&Some(Reason::QuietMoves)) && !reasons.contains(&None);
        if outcomes[0] != outcomes[1] && !is_only_late {
            let ending = |side: usize| Some(Ending::new(&positions[side], reasons[side]?));
            report(Difference::Outcome([0, 1].map(ending)), None);
        }
        // Once the game is over on one side, its moves say nothing more.
        if outcomes.iter().all(Option::is_none) && positions.iter().all(is_affordable) {
            compare_moves(&positions, report);
            if !draw_alike(&positions) {
                report(Difference::DrawResult { after_move: false }, None);
            }
            if let Some(Repetition { side, cycle, .. }) = Repetition::between(&positions) {
                report(Difference::Repetition { side }, Some(cycle[0]));
            }
        }
    }

    fn describe(&self, setup: &Setup, kind: Difference, mv: Option<Move>) -> Example {
        match kind {
            Difference::Valid { side, fault } => captions::valid_under_one(self, setup, side, fault),
            _ => kind.describe(self, setup, mv),
        }
    }

    fn cause(&self, setup: &Setup, kind: Difference, mv: Option<Move>) -> Option<Cause> {
        Cause::of(self, setup, kind, mv)
    }
}

/// Whether there is a right to castle that a FEN may give, but that no game from the start could have.
fn has_stray_right(position: &Position<'_>) -> bool {
    let (start, now) = (position.rules().start(), position.general());
    let is_as_at_start = |color| {
        let rooks = now.castling_rooks() & now.occupied_by(color);
        rooks.is_empty()
            || rooks.is_subset(start.general().castling_rooks()) && now.kings(color) == start.general().kings(color)
    };
    !position.rules().is_chess960() && !Color::ALL.into_iter().all(is_as_at_start)
}

fn compare_moves(positions: &[Position<'_>; 2], report: &mut dyn FnMut(Difference, Option<Move>)) {
    let (in_check, drew_alike) = (positions.iter().any(Position::in_check), draw_alike(positions));
    let held_alike = hold_alike(positions);
    let lists = positions.each_ref().map(Listed::new);
    for (side, position) in positions.iter().enumerate() {
        for mv in sample(position, &lists[side].moves) {
            let twin = lists[1 - side].counterpart(position, mv);
            let sort =
                || MoveSort::of(positions, if side == 0 { [Some(mv), twin] } else { [twin, Some(mv)] }, in_check);
            let Some(twin) = twin else {
                report(Difference::Legal { side, sort: sort() }, Some(mv));
                continue;
            };
            if side == 0 {
                let next = [after(position, mv), after(&positions[1], twin)];
                let [first, second] = &next;
                if !same_placement(first, second) {
                    report(Difference::Effect(sort()), Some(mv));
                } else if first.turn() != second.turn() {
                    report(Difference::Again { side: usize::from(second.turn() == position.turn()) }, Some(mv));
                } else if !keep_alike(&next) || held_alike && !hold_alike(&next) {
                    report(Difference::State(sort()), Some(mv));
                } else if first.halfmove_clock() != second.halfmove_clock() {
                    report(Difference::Clock { side: usize::from(second.halfmove_clock() == 0) }, Some(mv));
                } else if drew_alike && !draw_alike(&next) {
                    report(Difference::DrawResult { after_move: true }, Some(mv));
                }
            }
        }
    }
}

/// Whether the counters and marks that both have agree, and whether both or neither were ended by an effect.
fn keep_alike(positions: &[Position<'_>; 2]) -> bool {
    if !positions.iter().all(|position| position.rules().set().has_sentences()) {
        return true;
    }
    let [first, second] = positions.each_ref().map(|position| position.general().setup());
    first.counters.iter().all(|(name, values)| second.counters.get(name).is_none_or(|others| others == values))
        && first.marks.iter().all(|(name, sets)| second.marks.get(name).is_none_or(|others| others == sets))
        && first.ended.is_some() == second.ended.is_some()
}

fn hold_alike([first, second]: &[Position<'_>; 2]) -> bool {
    in_hand(first) == in_hand(second)
}

fn draw_alike([first, second]: &[Position<'_>; 2]) -> bool {
    first.result_if_drawn() == second.result_if_drawn()
}
