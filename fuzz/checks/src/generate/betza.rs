//! Strings in Betza's notation, with riders, ranges, directions and divergent moves.

use arbitrary::Unstructured;
use rulesmith_rules::keys::SideRules;

use super::Dice;
use crate::reference::{betza_terms, is_betza};

pub(super) const LETTERS: [char; 13] = ['W', 'F', 'D', 'N', 'A', 'H', 'C', 'Z', 'G', 'R', 'B', 'K', 'Q'];
const MODES: [&str; 7] = ["", "", "", "", "m", "c", "mc"];
const DIRECTIONS: [&str; 18] =
    ["", "", "", "", "", "", "f", "b", "v", "s", "fh", "bh", "fs", "bs", "sf", "ff", "fbs", "fhs"];
/// Pieces that people play with, and strings that have one letter in two terms.
const FAVOURITES: [&str; 10] = ["N", "K", "NN", "KD", "R2B2", "mRcB", "mQcN", "mDDcD", "NfN", "fRbR2"];

const MORE_FAVOURITES: [&str; 12] = ["BN", "mRcpR", "gQ", "nN", "nA", "WfF", "FfW", "fR", "fN", "fW", "pB", "mfWcfF"];
const MANNERS: [&str; 5] = ["", "p", "g", "n", "n"];
const SIDES: [&str; 10] = ["l", "r", "lh", "rh", "fl", "fr", "bl", "br", "lf", "rb"];
const FIRST_MOVES: [&str; 5] = ["imfnD", "iN", "icR", "imfA", "igQ"];

/// A valid string.
pub(super) fn movement(u: &mut Unstructured<'_>) -> String {
    if u.one_in(4) {
        return u.pick(&FAVOURITES).into();
    }
    let letters = u.several(&LETTERS, 3).split_off(u.below(3));
    letters.into_iter().map(|letter| term(u, letter)).collect()
}

fn term(u: &mut Unstructured<'_>, letter: char) -> String {
    let letter = match letter {
        'C' => u.pick(&['C', 'L']),
        'Z' => u.pick(&['Z', 'J']),
        _ => letter,
    };
    let mut term = String::from(u.pick(&DIRECTIONS));
    term.insert_str(u.below(term.len() + 1), u.pick(&MODES));
    term.push(letter);
    term.extend((u.one_in(3) && !"RBQ".contains(letter)).then_some(letter));
    term.extend(u.one_in(4).then(|| u.pick(&['1', '2', '2', '3', '4', '7', '0'])));
    if is_betza(&term) { term } else { letter.into() }
}

pub(super) fn change_officers(u: &mut Unstructured<'_>, side: &mut SideRules) {
    let keys = &mut side.pieces;
    let strings = [&mut keys.knight, &mut keys.bishop, &mut keys.rook, &mut keys.queen];
    for index in u.subset(&[0, 1, 2, 3], 1) {
        *strings[index] = movement(u);
    }
}

/// The pieces of chess in other letters, since some rules compare moves.
pub(super) fn respell_chess(u: &mut Unstructured<'_>, side: &mut SideRules) {
    let keys = &mut side.pieces;
    let (string, spellings) = match u.below(4) {
        0 => (&mut keys.knight, ["N1", "fhNbhN", "vNsN"]),
        1 => (&mut keys.bishop, ["FF", "B7", "mBcB"]),
        2 => (&mut keys.rook, ["WW", "vRsR", "RW2"]),
        _ => (&mut keys.king, ["WF", "Q1", "R1F"]),
    };
    *string = u.pick(&spellings).into();
}

/// A string that may or may not be valid.
pub(super) fn doubtful(u: &mut Unstructured<'_>) -> String {
    let marks = ['m', 'c', 'f', 'b', 'v', 's', 'h', 'n', '0', '2', '7', '8', 'N', 'R', 'L', 'J', 'X'];
    (0..u.below(5)).map(|_| if u.one_in(2) { u.pick(&marks) } else { u.pick(&LETTERS) }).collect()
}

/// The terms backwards, unless two of them would then run together.
pub(super) fn reversed(text: &str) -> String {
    let mut terms = betza_terms(text);
    terms.reverse();
    let reversed = terms.concat();
    if betza_terms(&reversed) == terms { reversed } else { text.into() }
}

/// A valid string that may also hop, be lame or go to one side.
pub(super) fn any_movement(u: &mut Unstructured<'_>) -> String {
    if u.one_in(3) {
        return u.pick(&MORE_FAVOURITES).into();
    }
    let letters = u.several(&LETTERS, 3).split_off(u.below(3));
    let modified = |letter| {
        let plain = term(u, letter);
        // A side beside another direction could be read in two ways.
        let directed = match u.one_in(5) {
            true => format!("{}{}", u.pick(&SIDES), plain.replace(['f', 'b', 'v', 's', 'h'], "")),
            false => plain.clone(),
        };
        let term = format!("{}{directed}", u.pick(&MANNERS));
        if is_betza(&term) { term } else { plain }
    };
    letters.into_iter().map(modified).collect()
}

/// The same, and now and then with a first move.
pub(super) fn movement_of_kind(u: &mut Unstructured<'_>) -> String {
    any_movement(u) + if u.one_in(6) { u.pick(&FIRST_MOVES) } else { "" }
}
