//! From a placement to a setup, and back.

use arrayvec::ArrayVec;
use rulesmith_rules::Color;

use super::layout::{self, BitBoard, Piece, Position, Setup};
use crate::class::{Class, MAX_MEN, Man, Placement, Squares, State, mark_bit};
use crate::facts::Facts;
use crate::refusal::Refusal;

pub fn without_men(facts: &Facts<'_>, Class { state, .. }: &Class) -> Setup {
    let (set, mut setup) = (facts.set(), Setup::default());
    (setup.turn, setup.step, setup.again) = (state.turn, state.step, state.again.clone());
    setup.en_passant = state.en_passant.map(layout::square);
    setup.double_stepped = state.double_stepped.map(layout::square);
    (setup.checks_given, setup.draw_holder) = (state.checks_given, state.draw_holder);
    (setup.fullmove_number, setup.unmoved) = (facts.move_number, Some(BitBoard::EMPTY));
    for (counter, &values) in set.counters.iter().zip(&state.counters) {
        setup.counters.insert(counter.name.clone(), values);
    }
    for (mark, sets) in set.marks.iter().zip(&state.marks) {
        setup.marks.insert(mark.name.clone(), sets.map(|squares| squares.into_iter().map(layout::square).collect()));
    }
    for &(color, piece) in &state.hands {
        setup.hands[color as usize][piece as usize] += 1;
    }
    setup
}

/// Puts the men on `squares`, in the place of any that were there.
pub fn place_men(facts: &Facts<'_>, class: &Class, squares: &Squares, setup: &mut Setup) {
    let placed = || class.men.iter().zip(squares).map(|(man, &square)| (man, layout::square(square)));
    setup.squares.fill(None);
    for (man, square) in placed() {
        setup.squares[square as usize] = Some((man.color, Piece::index(man.piece as usize)));
    }
    setup.promoted = placed().filter(|(man, _)| man.is_promoted).map(|(_, square)| square).collect();
    for (index, mark) in facts.set().marks.iter().enumerate().filter(|(_, mark)| mark.travels) {
        let marked = |owner| placed().filter(move |(man, _)| man.marks & mark_bit(index, owner) != 0);
        let sets = setup.marks.get_mut(&mark.name).expect("the setup has every mark");
        *sets = Color::ALL.map(|owner| marked(owner).map(|(_, square)| square).collect());
    }
}

pub fn placement(facts: &Facts<'_>, position: &Position<'_>) -> Result<Placement, Refusal> {
    if position.occupied().len() as usize > MAX_MEN {
        return Err(Refusal::TooLarge(format!("play can bring more than {MAX_MEN} pieces onto the board")));
    }
    let (set, setup) = (facts.set(), position.setup());
    let marks = || set.marks.iter().map(|mark| (mark.travels, setup.marks[&mark.name]));
    let mut placed = ArrayVec::new();
    for on_board in position.occupied().into_iter().filter_map(|square| position.piece_on(square)) {
        let mut man = Man::plain(on_board.color, on_board.piece.into());
        man.is_promoted = setup.promoted.has(on_board.square);
        for (index, (_, sets)) in marks().enumerate().filter(|&(_, (travels, _))| travels) {
            let owners = Color::ALL.into_iter().filter(|&owner| sets[owner as usize].has(on_board.square));
            man.marks |= owners.map(|owner| mark_bit(index, owner)).sum::<u16>();
        }
        placed.push((man, on_board.square.into()));
    }
    let mut hands = Vec::new();
    for (color, counts) in Color::ALL.into_iter().zip(setup.hands) {
        for (piece, count) in Piece::ALL.into_iter().zip(counts).filter(|&(_, count)| count > 0) {
            hands.extend((0..count).map(|_| (color, piece.into())));
        }
    }
    let state = State {
        turn: setup.turn,
        step: setup.step,
        again: setup.again.clone(),
        en_passant: setup.en_passant.map(Into::into),
        double_stepped: setup.double_stepped.map(Into::into),
        checks_given: setup.checks_given,
        draw_holder: setup.draw_holder,
        counters: set.counters.iter().map(|counter| setup.counters[&counter.name]).collect(),
        marks: marks().map(|(travels, sets)| if travels { Default::default() } else { sets.map(Into::into) }).collect(),
        hands,
    };
    Ok(Placement::new(facts, placed, state))
}
