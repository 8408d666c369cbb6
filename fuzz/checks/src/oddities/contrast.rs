//! One setup under two rule sets.

use arbitrary::Unstructured;
use rulesmith_rules::{BitBoard, Example, Game, Move, Position, Reason, Rules, Scope, Setup};

use super::Probe;
use super::difference::{Difference, MoveSort};
use crate::case::after;
use crate::generate::{self, Dice};
use crate::{Subject, example};

/// Two rule sets to be told apart.
pub(crate) struct Contrast {
    pub subjects: [Subject; 2],
    /// Where something holds, such as "here" and "in chess".
    pub places: [String; 2],
}

impl Contrast {
    pub fn new(first: &Rules, second: &Rules) -> Self {
        let mut places = [first, second].map(|rules| format!("under {}", rules.set().name));
        if places[0] == places[1] {
            places = ["under the first", "under the second"].map(String::from);
        }
        Self { subjects: [first, second].map(Subject::of), places }
    }

    pub fn with_chess(rules: &Rules) -> Self {
        Self { places: ["here", "in chess"].map(String::from), ..Self::new(rules, &Rules::chess()) }
    }

    /// A setup that is dense in what one of the two cares about.
    pub fn generate(&self, u: &mut Unstructured<'_>) -> Setup {
        let subject = &self.subjects[u.below(2)];
        generate::setup(u, subject)
    }

    /// A start position that only one of the two has.
    pub fn starts(&self) -> Option<Example> {
        // The same start may lose a castling right under one of them, but that is a difference in the moves.
        if self.subjects[0].rules.set().start == self.subjects[1].rules.set().start {
            return None;
        }
        let starts = self.subjects.each_ref().map(|Subject { rules, .. }| {
            (0..rules.start_count()).map(|number| rules.start_numbered(number)).collect::<Vec<_>>()
        });
        (0..2).find_map(|side| {
            let own = starts[side].iter().find(|start| !starts[1 - side].contains(start))?;
            let mut example = example::at(own, None);
            example.kind = "Another start position".into();
            example.caption = format!(
                "A game can start from this position {}, and not {}.",
                self.places[side],
                self.places[1 - side]
            );
            Some(example)
        })
    }

    /// The setup under each rule set. One that does not know a castling right or an en passant square goes without.
    pub(super) fn positions(&self, setup: &Setup) -> Option<[Position<'_>; 2]> {
        let [first, second] = self.subjects.each_ref().map(|subject| Position::from_setup(&subject.rules, setup).ok());
        let without_rights = |side: usize| {
            let (rooks, square) = (setup.castling_rooks, setup.en_passant);
            [(rooks, None), (BitBoard::EMPTY, square), (BitBoard::EMPTY, None)].into_iter().find_map(|rights| {
                let mut setup = setup.clone();
                (setup.castling_rooks, setup.en_passant) = rights;
                Position::from_setup(&self.subjects[side].rules, &setup).ok()
            })
        };
        match (first, second) {
            (None, None) => None,
            (first, second) => Some([first.or_else(|| without_rights(0))?, second.or_else(|| without_rights(1))?]),
        }
    }
}

impl Probe for Contrast {
    type Kind = Difference;

    fn scan(&self, setup: &Setup, report: &mut dyn FnMut(Difference, Option<Move>)) {
        let Some(positions) = self.positions(setup) else { return };
        let [first, second] = &positions;
        if first.in_check() != second.in_check() {
            report(Difference::Check { side: usize::from(second.in_check()) }, None);
        }
        let outcomes = [first.outcome(1), second.outcome(1)];
        let reasons = outcomes.map(|outcome| outcome.map(|outcome| outcome.reason));
        // A clock that has run out would turn every ending that differs into a second kind.
        let is_only_late = reasons.contains(&Some(Reason::QuietMoves)) && !reasons.contains(&None);
        if outcomes[0] != outcomes[1] && !is_only_late {
            report(Difference::Outcome(reasons), None);
        }
        // Once the game is over on one side, its moves say nothing more.
        if outcomes.iter().all(Option::is_none) {
            compare_moves(&positions, report);
            if let Some((side, cycle)) = earlier_repetition(&positions) {
                report(Difference::Repetition { side }, Some(cycle[0]));
            }
        }
    }

    fn describe(&self, setup: &Setup, kind: Difference, mv: Option<Move>) -> Example {
        kind.describe(self, &self.positions(setup).expect("the setup was scanned"), mv)
    }
}

fn compare_moves(positions: &[Position<'_>; 2], report: &mut dyn FnMut(Difference, Option<Move>)) {
    let in_check = positions.iter().any(Position::in_check);
    let lists = positions.each_ref().map(|position| {
        let mut moves = position.legal_moves();
        moves.sort_unstable();
        moves
    });
    for (side, position) in positions.iter().enumerate() {
        for &mv in &lists[side] {
            let sort = || MoveSort::of(position, mv, in_check);
            if lists[1 - side].binary_search(&mv).is_err() {
                report(Difference::Legal { side, sort: sort() }, Some(mv));
            } else if side == 0 {
                let [first, second] = positions.each_ref().map(|position| after(position, mv));
                if positions[0].changes(mv) != positions[1].changes(mv) {
                    let tags = position.tags(mv) | positions[1].tags(mv);
                    report(Difference::Effect(MoveSort { tags, ..sort() }), Some(mv));
                } else if first.halfmove_clock() != second.halfmove_clock() {
                    report(Difference::Clock { side: usize::from(second.halfmove_clock() == 0) }, Some(mv));
                }
            }
        }
    }
}

/// The side on which going round in circles ends the game while it goes on on the other, and four plies that do so.
pub(super) fn earlier_repetition(positions: &[Position<'_>; 2]) -> Option<(usize, [Move; 4])> {
    let limits = positions.each_ref().map(|position| position.rules().set().draws.repetitions);
    let side = (0..2).find(|&side| limits[side] < limits[1 - side])?;
    let cycle = cycle(&positions[side]).filter(|cycle| returns(&positions[1 - side], cycle))?;

    // Playing the rounds out could take millions of plies, and all that they change is the clock.
    let outcome = |position: &Position<'_>| {
        let mut setup = position.setup();
        setup.halfmove_clock = setup.halfmove_clock.saturating_add((limits[side] - 1).saturating_mul(4));
        Position::from_setup(position.rules(), &setup).ok()?.outcome(limits[side]).map(|outcome| outcome.reason)
    };
    (outcome(&positions[side]) == Some(Reason::Repetition) && outcome(&positions[1 - side]).is_none())
        .then_some((side, cycle))
}

/// A quiet move by each side, and the same two taken back.
fn cycle(start: &Position<'_>) -> Option<[Move; 4]> {
    let mut position = start.clone();
    let mut line: Vec<Move> = Vec::new();
    for ply in 0..4 {
        let mut moves = Vec::new();
        position.each_move(Scope::Quiet, |mv| moves.push(mv));
        moves.retain(|mv| ply < 2 || (mv.from(), mv.to()) == (line[ply - 2].to(), line[ply - 2].from()));
        line.push(moves.into_iter().max()?);
        position.make(line[ply]);
    }
    line.try_into().ok().filter(|cycle| returns(start, cycle))
}

fn returns(start: &Position<'_>, cycle: &[Move; 4]) -> bool {
    let mut game = Game::new(start.clone());
    let is_playable = cycle
        .iter()
        .all(|&mv| (game.outcome().is_none() && game.position().is_legal(mv)).then(|| game.play(mv)).is_some());
    is_playable && game.position().hash() == start.hash()
}
