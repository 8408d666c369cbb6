//! The sentences for which the fast code has paths of its own, and others that differ from them in a few words.

use arbitrary::Unstructured;

use super::super::Dice;

/// The parts of a sentence. The first words of each are those that the fast code knows.
type Shape = &'static [&'static [&'static str]];

const POISON: Shape = &[
    &["after a capture of", "after a capture by", "after a capture by a rook/pawn/king of"],
    &["a pawn", "a pawn/knight/rook", "a piece", "an enemy pawn", "my pawn", "an unmoved pawn", "a king/queen"],
    &["on their rank 7", "on rank 7", "on their rank 4-7", "", "on their rank 4/5", "on file a-d", "except rank 2"],
    &[
        "if the mover is not a king",
        "",
        "if the mover is not a pawn/queen",
        "if the mover is a king",
        "where the mover is not a king",
        "if the target is not a king",
        "if the mover is not an enemy king",
    ],
    &[
        ": remove the mover",
        ": remove the target",
        ": remove the victim",
        ": may remove the mover",
        ": convert the mover",
    ],
];

const PASS_THROUGH: Shape = &[
    &["my", "", "my unmoved", "enemy"],
    &["rook/bishop/pawn", "rook", "queen/knight/pawn", "pieces", "king/rook", "pawn on rank 2"],
    &["can pass through"],
    &["my pieces", "pieces", "enemy pieces", "my pawns", "my pieces except kings"],
    &[
        "if I have no queen",
        "",
        "if I have a queen",
        "if I have no rook",
        "if enemy has no queen",
        "if there is no queen",
    ],
];

const BLAST: Shape = &[
    &["after a capture", "after a capture by a pawn/rook", "after a capture of a pawn", "after any move by a knight"],
    &[": remove", ": may remove", ": convert", "where I have a rook: remove"],
    &["the mover/", "", "the target/", "the origin/"],
    &["(pieces", "(enemy pieces", "(my pieces", "(rook/king/pawn"],
    &["next to the target", "next to the victim", "next to the mover", "next to the origin"],
    &["except pawns)", ")", "except pawns/kings)", "except my pawns)", "except rooks/queens)", "on pawns)"],
];

const REBIRTH: Shape = &[
    &["after any move", "after a quiet move", "after a capture", "after any move by a pawn"],
    &["if I am not in check", "", "if I am in check", "if enemy is not in check"],
    &[
        "where I have no queen and enemy is not in check:",
        "where enemy is not in check and I have no queen:",
        "where I have no queen:",
        "where enemy is not in check:",
        ":",
        "where I have no knight and enemy is not in check:",
        "where I have no queen or enemy is not in check:",
    ],
    &["may", "must"],
    &["choose base in my rook", "choose base in my knight", "choose base in my pawn", "choose base in my rook/knight"],
    &["not attacked by enemy pieces,", ",", "not seen by enemy pieces,", "not attacked by enemy pawns,"],
    &["middle in my bishop", "middle in my rook", "middle in my pawn", "middle in bishop", "middle in my king"],
    &["on F from base,", "on W from base,", "on K from base,", "on fF from base,", "next to base,", "on A from base,"],
    &["tip in my pawn", "tip in my bishop", "tip in enemy pawn", "tip in my rook"],
    &["on middle shifted from base to middle:", "on base shifted from middle to base:", "on F from middle:"],
    &["turn base into a queen,", "turn base into a knight,", "turn middle into a queen,", "turn base into a pawn,"],
    &[
        "remove middle/tip",
        "remove tip",
        "remove middle",
        "remove tip/middle",
        "remove middle, remove tip",
        "remove base/tip",
    ],
    &["leaving enemy is not in check", "", "leaving enemy is in check", "leaving base is not attacked by enemy pieces"],
];

const AURA: Shape = &[
    &["after any move", "after a quiet move", "after any move by a knight/pawn", "after any move if I have a rook"],
    &[": convert", ": remove", ": may convert"],
    &["enemy pawns/knights", "enemy pieces", "enemy rooks on rank 3-6", "pawns", "my pawns"],
    &["attacked by the mover", "next to the mover", "seen by the mover", "next to the origin"],
];

const PARALYSIS: Shape = &[
    &["my rooks", "my pawns", "my knights/king on rank 1-4", "my unmoved pieces"],
    &["seen by", "attacked by", "not seen by"],
    &["enemy rooks", "enemy pawns", "my bishops", "enemy queens on rank 1-4", "knights"],
    &["cannot move", "cannot capture", "can move as N", "cannot move if I have a queen"],
];

const CONFINEMENT: Shape = &[
    &["my pieces", "my pawns/rooks", "my bishops/queens on rank 1-4", "my unmoved pieces"],
    &["cannot move to", "cannot move quietly to", "cannot capture"],
    &["squares except the colour of the mover", "the file of the mover", "the rank of the mover/e4", "rank 5"],
    &["", "if I have a rook"],
];

const SIGHTLINE: Shape = &[
    &["forbid any move", "forbid a quiet move", "forbid any move by a king"],
    &[
        "leaving enemy has a king",
        "leaving enemy has a rook/pawn",
        "leaving I have a queen",
        "leaving there is a knight",
    ],
    &["on vR", "on Q", "on fBN", "on pR"],
    &["from my king", "from my rooks/knights", "from enemy bishops", "from my rooks on rank 1-4"],
];

const CONTAGION: Shape = &[
    &["for each kind in knight/rook/pawn:", "for each kind in pieces:"],
    &["after a capture of a kind", "after a capture by a kind", "after any move by a kind"],
    &["if the mover is not a king", "", "if the mover is a pawn"],
    &[": turn the mover into a kind", ": put an enemy kind on the origin", ": turn the mover into a king"],
];

pub(super) fn sentence(u: &mut Unstructured<'_>) -> String {
    let shape = match u.one_in(3) {
        true => u.pick(&[AURA, PARALYSIS, CONFINEMENT, SIGHTLINE, CONTAGION]),
        false => u.pick(&[POISON, PASS_THROUGH, BLAST, REBIRTH, REBIRTH]),
    };
    let mut words: Vec<&str> = shape.iter().map(|part| part[0]).collect();
    for _ in 0..u.pick(&[0, 0, 1, 1, 1, 2, 4]) {
        let index = u.below(shape.len());
        words[index] = u.pick(shape[index]);
    }
    words.join(" ")
}
