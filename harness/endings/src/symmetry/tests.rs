//! Each symmetry that is found under generated rules must take the moves of a position to those of its image.

use rayon::prelude::*;
use rulesmith_checks::{Subject, Unstructured, seeded};
use rulesmith_rules::general::{BitBoard, Square};
use rulesmith_rules::{Color, Position};

use super::{Symmetry, colours_are_alike, of_class};
use crate::class::{Class, MAX_MEN, Man, State};
use crate::facts::Facts;
use crate::layouts;

const CASES: u64 = 1000;
const PLACEMENTS: usize = 6;

/// All of a position that play can change, as `symmetry` shows it.
fn describe(position: &Position<'_>, symmetry: Symmetry) -> String {
    let (size, setup) = (position.rules().general().size(), position.general().setup());
    let color = |color: Color| if symmetry.swaps_colours { !color } else { color };
    let image = |squares: BitBoard| BitBoard::from_iter(squares.into_iter().map(|square| symmetry.image(size, square)));
    let own = |owner: Color| {
        let (side, kinds) = (color(owner) as usize, position.rules().general().kinds().into_iter());
        let pieces = Vec::from_iter(kinds.map(|piece| image(position.general().pieces(color(owner), piece)).0));
        let marks = Vec::from_iter(setup.marks.values().map(|sets| image(sets[side]).0));
        let counters = Vec::from_iter(setup.counters.values().map(|values| values[side]));
        let outcome = position.outcome(1).map(|outcome| outcome.result.quarters(color(owner)));
        (pieces, marks, counters, setup.hands[side], setup.checks_given[side], outcome)
    };
    let en_passant = setup.en_passant.map(|square| symmetry.image(size, square));
    let common = (color(setup.turn), setup.step, setup.again.clone(), en_passant, setup.draw_holder.map(color));
    format!("{:?}", (Color::ALL.map(own), common, image(setup.promoted).0))
}

/// The position, and in order those that its moves lead to. `None` if they cannot all be listed.
fn with_children(position: &Position<'_>, symmetry: Symmetry) -> Option<Vec<String>> {
    position.check_limits().ok().filter(|()| position.count_moves() < 200)?;
    let child = |mv| {
        let mut child = position.clone();
        child.make(mv);
        describe(&child, symmetry)
    };
    let mut all = Vec::from_iter(position.legal_moves().into_iter().map(child));
    all.sort();
    all.push(describe(position, symmetry));
    Some(all)
}

/// Gives how many positions were compared with an image.
fn compare(u: &mut Unstructured<'_>) -> usize {
    let generators = [Subject::with_random_keys, Subject::with_random_board, Subject::with_random_sentences];
    let subject = generators[u.int_in_range(0..=4).unwrap().min(2)](u);
    let (facts, general) = (Facts::new(subject.rules()), subject.rules().general());
    let mut men = Vec::from(Color::ALL.map(|color| Man::plain(color, general.king(color))));
    let others =
        Vec::from_iter(general.kinds().into_iter().filter(|&piece| men.iter().all(|king| king.piece != piece)));
    for _ in 0..u.int_in_range(1..=4).unwrap() {
        men.extend(u.choose(&others).ok().map(|&piece| Man::plain(*u.choose(&Color::ALL).unwrap(), piece)));
    }
    let class = Class::new(men.into_iter().collect(), State::fresh(&facts, *u.choose(&Color::ALL).unwrap()));
    let mut symmetries = of_class(&facts, &class).split_off(1);
    symmetries.extend(colours_are_alike(&facts, &class).then_some(Symmetry::COLOUR_SWAP));

    let (board, mut compared) = (Vec::from_iter(general.squares()), 0);
    for _ in 0..PLACEMENTS {
        let squares: [Square; MAX_MEN] = std::array::from_fn(|_| *u.choose(&board).unwrap());
        let is_apart =
            BitBoard::from_iter(squares[..class.men.len()].iter().copied()).len() as usize == class.men.len();
        let (true, Ok(&symmetry)) = (is_apart && facts.refusal.is_none(), u.choose(&symmetries)) else { continue };
        let (other, places) = if symmetry.swaps_colours {
            class.with_colours_swapped()
        } else {
            (class.clone(), std::array::from_fn(|slot| slot))
        };
        let mut images = squares;
        (0..class.men.len()).for_each(|slot| images[places[slot]] = symmetry.image(general.size(), squares[slot]));
        let (position, image) =
            (layouts::position(&facts, &class, &squares), layouts::position(&facts, &other, &images));
        let place = || format!("{symmetry:?} of {position:?} under {}", facts.set().to_line());
        assert_eq!(position.is_ok(), image.is_ok(), "{}", place());
        if let (Ok(position), Ok(image)) = (&position, &image) {
            assert!(with_children(position, symmetry) == with_children(image, Symmetry::default()), "{}", place());
            compared += 1;
        }
    }
    compared
}

#[test]
fn a_symmetry_keeps_the_moves_and_the_outcomes() {
    let cases = CASES * std::env::var("ENDINGS_CASES").map_or(1, |factor| factor.parse().unwrap());
    let compared: usize = (0..cases).into_par_iter().panic_fuse().map(|number| seeded(1, number, compare)).sum();
    assert!(compared as u64 > cases, "only {compared} positions were compared");
}
