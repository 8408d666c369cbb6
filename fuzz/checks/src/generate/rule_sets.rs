//! Rule sets over the whole vocabulary.

use arbitrary::Unstructured;
use rulesmith_rules::keys::{
    Check, Guard, Line, PassThrough, PassThroughWhen, Pawn, Pieces, Poison, Rebirth, RebirthWhen, SideRules, Stalemate,
    Start,
};
use rulesmith_rules::{Color, Piece, Position, RuleSet, Square};

use super::Dice;
use crate::Subject;

const OFFICERS: [Piece; 4] = [Piece::Queen, Piece::Rook, Piece::Bishop, Piece::Knight];
const NOT_KINGS: [Piece; 5] = [Piece::Pawn, Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen];
const BETZA: [char; 13] = ['W', 'F', 'D', 'N', 'A', 'H', 'C', 'Z', 'G', 'R', 'B', 'K', 'Q'];

/// A valid rule set. Its lists are in any order, and a mechanic that is off may still have its keys set.
pub(crate) fn rule_set(u: &mut Unstructured<'_>) -> RuleSet {
    let mut set = RuleSet::default();
    // Rule sets that change little keep the fast code on the paths that it takes in real studies.
    let rarity = u.pick(&[8, 4, 3, 2]);
    let white = side(u, rarity);
    set.sides = [white.clone(), if u.one_in(2) { side(u, rarity) } else { white }];
    if u.one_in(4) {
        set.draws.repetitions = u.pick(&[2, 4, 5]);
    }
    if u.one_in(4) {
        set.draws.quiet_plies = u.pick(&[1, 2, 7, 30, 150, u32::MAX]);
    }
    if u.one_in(4) {
        set.start = Start::Chess960;
    } else if u.one_in(8) {
        set.start = own_start(u, &set).unwrap_or_default();
    }
    set
}

fn own_start(u: &mut Unstructured<'_>, set: &RuleSet) -> Option<Start> {
    let subject = Subject::new(set).ok()?;
    Some(Start::Fen(Position::from_setup(&subject.rules, &super::setup(u, &subject)).ok()?.fen()))
}

/// Each table differs from chess one time in `rarity`.
fn side(u: &mut Unstructured<'_>, rarity: usize) -> SideRules {
    let tables: [fn(&mut Unstructured<'_>, &mut SideRules); 9] = [
        |u, side| pawn(u, &mut side.pawn),
        |u, side| (side.castling.allowed, side.castling.from_move) = (!u.one_in(3), u.pick(&[1, 2, 3, 11])),
        |_, side| side.capture.own_pieces = true,
        |u, side| side.goal.stalemate = u.pick(&[Stalemate::Win, Stalemate::Loss]),
        |u, side| side.goal.king_squares = u.several(&Square::ALL, 4).split_off(u.below(4)),
        |u, side| pieces(u, &mut side.pieces),
        |u, side| rebirth(u, &mut side.rebirth),
        |u, side| pass_through(u, &mut side.pass_through),
        |u, side| poison(u, &mut side.poison),
    ];
    let mut side = SideRules::default();
    for change in tables {
        if u.one_in(rarity) {
            change(u, &mut side);
        }
    }
    // No other rule has as many conditions, or a generator that takes as many shortcuts around them.
    if !side.rebirth.enabled && u.one_in(4) {
        rebirth(u, &mut side.rebirth);
    }
    side
}

fn pawn(u: &mut Unstructured<'_>, keys: &mut Pawn) {
    keys.sideways = u.one_in(2);
    keys.backward = u.one_in(2);
    if u.one_in(2) {
        keys.double_step_ranks = u.subset(&[2, 3, 4, 5, 6], 0);
    }
    if u.one_in(2) {
        keys.promotions = u.subset(&OFFICERS, 1);
    }
}

fn pieces(u: &mut Unstructured<'_>, keys: &mut Pieces) {
    for letters in [&mut keys.knight, &mut keys.bishop, &mut keys.rook, &mut keys.queen] {
        match u.below(4) {
            0 | 1 => {}
            2 => letters.extend(Some(u.pick(&BETZA)).filter(|&letter| !letters.contains(letter))),
            _ => *letters = u.several(&BETZA, 3).split_off(u.below(3)).into_iter().collect(),
        }
    }
}

fn rebirth(u: &mut Unstructured<'_>, keys: &mut Rebirth) {
    keys.enabled = !u.one_in(16);
    if u.one_in(2) {
        keys.result = u.pick(&OFFICERS);
        let others: Vec<Piece> = NOT_KINGS.into_iter().filter(|&piece| piece != keys.result).collect();
        keys.pieces = u.several(&others, 3);
    }
    keys.lines = u.subset(&[Line::Diagonal, Line::Orthogonal], 1);
    keys.when = u.pick(&[RebirthWhen::Missing, RebirthWhen::Always]);
    keys.guard = u.pick(&[Guard::Before, Guard::After, Guard::Never]);
    keys.check = u.pick(&[Check::Either, Check::After, Check::Never]);
}

fn pass_through(u: &mut Unstructured<'_>, keys: &mut PassThrough) {
    keys.enabled = !u.one_in(16);
    if u.one_in(2) {
        keys.pieces = u.subset(&NOT_KINGS, 0);
    }
    if u.one_in(3) {
        keys.when = PassThroughWhen::Always;
    }
}

fn poison(u: &mut Unstructured<'_>, keys: &mut Poison) {
    keys.enabled = !u.one_in(16);
    if !u.one_in(3) {
        keys.pieces = u.subset(&NOT_KINGS, 0);
        keys.ranks = u.subset(&[1, 2, 3, 4, 5, 6, 7, 8], 0);
        keys.immune = u.several(&Piece::ALL, 3).split_off(u.below(4));
    }
}

/// A rule set with one value drawn from beyond what its key allows, so that it may break a constraint.
pub(crate) fn doubtful_rule_set(u: &mut Unstructured<'_>) -> RuleSet {
    let mut set = rule_set(u);
    let (number, piece) = (u.below(10) as u32, u.pick(&Piece::ALL));
    let numbers: Vec<u32> = (0..u.below(3)).map(|_| u.below(10) as u32).collect();
    let kinds: Vec<Piece> = (0..u.below(5)).map(|_| u.pick(&Piece::ALL)).collect();
    let letters: String = (0..u.below(4)).map(|_| if u.one_in(8) { 'n' } else { u.pick(&BETZA) }).collect();
    let side = &mut set.sides[u.pick(&Color::ALL) as usize];
    match u.below(15) {
        0 => set.draws.repetitions = number,
        1 => set.draws.quiet_plies = number,
        2 => side.pawn.double_step_ranks = numbers,
        3 => side.pawn.promotions = kinds,
        4 => side.castling.from_move = number,
        5 => side.goal.king_squares = numbers.iter().map(|&index| Square::index(index as usize)).collect(),
        6 => side.pieces.knight = letters,
        7 => side.pieces.queen = letters,
        8 => side.rebirth.pieces = kinds,
        9 => side.rebirth.result = piece,
        10 => side.rebirth.lines = numbers.iter().map(|_| u.pick(&[Line::Diagonal, Line::Orthogonal])).collect(),
        11 => side.pass_through.pieces = kinds,
        12 => side.poison.pieces = kinds,
        13 => side.poison.ranks = numbers,
        _ => side.poison.immune = kinds,
    }
    set
}

/// The same game in other words: unordered lists backwards, and no keys for a mechanic that is off.
pub(crate) fn respelled(set: &RuleSet) -> RuleSet {
    let mut set = set.clone();
    for SideRules { pawn, goal, pieces, rebirth, pass_through, poison, .. } in &mut set.sides {
        for kinds in [&mut pawn.promotions, &mut pass_through.pieces, &mut poison.pieces, &mut poison.immune] {
            kinds.reverse();
        }
        for letters in [&mut pieces.knight, &mut pieces.bishop, &mut pieces.rook, &mut pieces.queen] {
            *letters = letters.chars().rev().collect();
        }
        pawn.double_step_ranks.reverse();
        goal.king_squares.reverse();
        rebirth.lines.reverse();
        poison.ranks.reverse();
        if !rebirth.enabled {
            *rebirth = Rebirth::default();
        }
        if !pass_through.enabled {
            *pass_through = PassThrough::default();
        }
        if !poison.enabled {
            *poison = Poison::default();
        }
    }
    set
}
