//! Moves that a clause would give, but for one of its conditions.

use super::layout::bitboards::{Board, Move, MoveKind, Placed};
use super::layout::compile::program::{Ability, Choice, Label, Occasion, Squares};
use super::layout::play::clauses::{Draft, Names, View};
use super::layout::play::{Position, Scope};
use super::layout::{BitBoard, Square};
use super::refusal::Refusal;
use super::refused_choice::without_attacks;
use crate::board::{Diagram, Figure};
use crate::spec::keys::Manner;

/// The most ways of choosing that are tried after one move.
const MOST_WAYS: usize = 8;

pub(crate) struct Missed {
    /// The name of the clause.
    pub clause: String,
    pub mv: Move,
    /// The pieces as the move would leave them.
    pub after: Diagram,
    pub refusal: Refusal,
}

/// The first part of a choice that a way of choosing fails.
#[derive(Clone, Copy, PartialEq)]
enum FailedPart {
    If,
    Where,
    Attacks,
    Leaving,
    Lawfulness,
}

impl Position<'_> {
    /// One move for each part of a choice that fails, and for each `can` whose condition does.
    pub(crate) fn missed_moves(&self) -> Vec<Missed> {
        self.with_view(|view| {
            let mut missed = self.missed_powers(view);
            for (index, choice) in view.side(view.turn).program.choices.iter().enumerate() {
                missed.extend(self.missed_ways(view, index, choice));
            }
            missed
        })
    }

    fn missed_ways(&self, view: &View<'_>, index: usize, choice: &Choice) -> Vec<Missed> {
        let Some(written) = choice.label.written_choice() else { return Vec::new() };
        let lowering = choice.label.lowering(self.rules().set());
        let sets = Vec::from_iter(written.names.iter().map(|(_, set)| lowering.squares(&without_attacks(set))));
        let mut stems = Vec::new();
        match choice.occasion {
            Occasion::AfterMove => {
                self.each_stem(Scope::All, |mv| stems.extend((!mv.is_instead()).then(|| mv.ordinary())));
                stems.retain(|&mv| view.fits(&choice.terms.trigger.pattern, mv, &view.names(mv), &view.names(mv)));
            }
            Occasion::Instead => stems.push(Move::instead()),
            Occasion::EndOfTurn => {}
        }

        // Gating has a clause for every kind, and it is no news that one cannot bring a piece that one does not hold.
        let is_gating = matches!(choice.label.manner, Some(Manner::Gate(_)));
        let (mut missed, mut seen) = (Vec::new(), Vec::from_iter(is_gating.then_some(FailedPart::If)));
        for stem in stems {
            let draft = if stem.is_instead() { view.begin(view.turn, stem) } else { view.play(stem) };
            let mut ways = Vec::new();
            collect_ways(&view.after(&draft), &draft, (stem, index), &sets, &mut Vec::new(), &mut ways);
            for way in ways {
                let Some(part) = failed_part(view, choice, way, &draft).filter(|part| !seen.contains(part)) else {
                    continue;
                };
                seen.push(part);
                let refusal = view.make_choice(stem, index, &way.chosen()[..sets.len()]).err();
                missed.extend(refusal.map(|refusal| self.missed(view, &choice.label, way, refusal)));
            }
        }
        missed
    }

    /// A quiet move for each `can` that would give one if its condition held.
    fn missed_powers(&self, view: &View<'_>) -> Vec<Missed> {
        let (side, own) = (view.side(view.turn), view.board.color(view.turn));
        let passing = |placed: Placed, passed: BitBoard| {
            side.movement.steps(placed.piece, placed.square, view.blockers() - passed)
        };
        let by_shape = side.passing.label.iter().filter_map(|label| {
            self.missed_step(view, label, |placed| {
                if side.passing.has_kind(placed.piece) { passing(placed, own) } else { BitBoard::EMPTY }
            })
        });
        let conditional = side.program.powers.iter().filter(|power| !power.condition.is_true());
        let by_clause = conditional.filter(|power| power.label.speaker == view.turn).filter_map(|power| {
            self.missed_step(view, &power.label, |placed| {
                let names = Names::of_piece(placed.square);
                match &power.ability {
                    _ if !view.all_of(&power.holders, &names).has(placed.square) => BitBoard::EMPTY,
                    Ability::Pass(squares) => passing(placed, view.all_of(squares, &names)),
                    Ability::Gain { verb, steps, .. } if verb.moves() => steps.reach(placed.square, view.blockers()),
                    Ability::Gain { .. } | Ability::Bar(..) => BitBoard::EMPTY,
                }
            })
        });
        by_shape.chain(by_clause).collect()
    }

    /// The first move to an empty square among the `targets` of a piece, which the piece lacks for want of this clause.
    fn missed_step(&self, view: &View<'_>, label: &Label, targets: impl Fn(Placed) -> BitBoard) -> Option<Missed> {
        let empty = view.rules.squares() - view.blockers();
        let (placed, to) = view.board.color(view.turn).into_iter().find_map(|square| {
            let placed = view.board.piece_on(square)?;
            Some((placed, ((targets(placed) & empty) - view.reach(placed).unbarred_steps).next_square()?))
        })?;
        let refusal = view.out_of_reach(placed, to, false, &view.reach(placed));
        let mv = Move::new(placed.piece, MoveKind::Plain).between(placed.square, to);
        (refusal.rule == label.name && !refusal.condition.is_empty()).then(|| self.missed(view, label, mv, refusal))
    }

    fn missed(&self, view: &View<'_>, label: &Label, mv: Move, refusal: Refusal) -> Missed {
        let board: Board = view.play(mv).board;
        let figure = |Placed { color, piece, square }| {
            let figure = Figure::new(color, self.rules().spelling.letter(piece));
            (square.into(), Figure { is_promoted: board.promoted().has(square), ..figure })
        };
        let figures = board.occupied().into_iter().filter_map(|square| board.piece_on(square)).map(figure).collect();
        Missed { clause: label.name.clone(), mv, after: Diagram { figures, ..self.figures() }, refusal }
    }
}

/// Adds the ways of a stem's choice that go on from the squares `so_far`, with a square from each of the `sets`.
fn collect_ways(
    after: &View<'_>,
    draft: &Draft,
    (stem, index): (Move, usize),
    sets: &[Squares],
    so_far: &mut Vec<Square>,
    ways: &mut Vec<Move>,
) {
    let way = stem.choosing(index, so_far);
    let Some(set) = sets.get(so_far.len()) else { return ways.push(way) };
    for square in after.all_of(set, &Names { chosen: way.chosen(), ..draft.names }) {
        if ways.len() < MOST_WAYS {
            so_far.push(square);
            collect_ways(after, draft, (stem, index), sets, so_far, ways);
            so_far.pop();
        }
    }
}

/// `ordinary` is the position after the move and before its choice.
fn failed_part(view: &View<'_>, Choice { terms, .. }: &Choice, way: Move, ordinary: &Draft) -> Option<FailedPart> {
    let (stem, after) = (way.ordinary(), view.after(ordinary));
    let names = Names { chosen: way.chosen(), ..ordinary.names };
    if !view.triggers(&terms.trigger, stem, &view.names(stem)) {
        return Some(FailedPart::If);
    }
    if !after.holds(&terms.proviso, &ordinary.names) {
        return Some(FailedPart::Where);
    }
    if !terms.names.iter().zip(names.chosen).all(|(set, square)| after.all_of(set, &names).has(square)) {
        return Some(FailedPart::Attacks);
    }
    let chosen = view.play(way);
    if !view.after(&chosen).holds(&terms.leaving, &chosen.names) {
        return Some(FailedPart::Leaving);
    }
    (!view.is_safe(&chosen) || view.ban(way, &chosen, |_| true).is_some()).then_some(FailedPart::Lawfulness)
}
