//! The pieces of an ending, and how they are written: `KQvKR`.

use std::cmp::Reverse;
use std::fmt;

use rulesmith_rules::general::{Letter, Piece};
use rulesmith_rules::keys::Role;
use rulesmith_rules::{Color, Rules};

use crate::class::{Class, MAX_MEN, Man, State};
use crate::facts::Facts;
use crate::refusal::Refusal;

/// The pieces of two sides under some rules. It prints as `KQvKR`, with the kings first and the pawns last.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Material {
    /// The side named first, and the other.
    sides: [Vec<(Piece, Letter)>; 2],
}

impl Material {
    /// Reads the letters of one side's pieces, a `v`, and those of the other's. Small letters are read too.
    pub fn parse(rules: &Rules, text: &str) -> Result<Self, Refusal> {
        let divider = if text.contains('v') { 'v' } else { 'V' };
        let [first, second] = Vec::from_iter(text.split(divider))[..] else {
            return Err(Refusal::Material("write each side's pieces with one `v` between them, as in KQvKR".into()));
        };
        let material = Self::new(rules, [&pieces(rules, first)?, &pieces(rules, second)?]);
        match material.sides.iter().map(Vec::len).sum() {
            0 => Err(Refusal::Material("it has no pieces; write them as in KQvKR".into())),
            1..=MAX_MEN => Ok(material),
            count => Err(Refusal::TooLarge(format!("it has {count} pieces, and the solver is meant for up to four"))),
        }
    }

    pub(crate) fn new(rules: &Rules, sides: [&[Piece]; 2]) -> Self {
        let is_king = |piece| Color::ALL.into_iter().any(|color| rules.general().king(color) == piece);
        let sides = sides.map(|pieces| {
            let mut side = Vec::from_iter(pieces.iter().map(|&piece| (piece, rules.general().letter(piece))));
            side.sort_by_key(|&(piece, _)| (!is_king(piece), Reverse(piece)));
            side
        });
        Self { sides }
    }

    /// The one piece beside the kings, if there is just one and the side named first, which is `first`, has it.
    pub fn single_piece(&self, rules: &Rules, first: Color) -> Option<Piece> {
        let beside_king = |side: &[(Piece, Letter)], color| {
            Vec::from_iter(side.iter().map(|&(piece, _)| piece).filter(|&piece| piece != rules.general().king(color)))
        };
        let (own, other) = (beside_king(&self.sides[0], first), beside_king(&self.sides[1], !first));
        if let ([piece], []) = (&own[..], &other[..]) { Some(*piece) } else { None }
    }

    /// The same pieces in chess, if that has their kinds and each side has one king.
    pub(crate) fn in_chess(&self, chess: &Rules) -> Option<Self> {
        let [first, second] = self.sides.each_ref().map(|side| Vec::from_iter(side.iter().map(|&(piece, _)| piece)));
        let fits = |side: &[Piece]| {
            side.iter().all(|&piece| piece <= Piece::King)
                && side.iter().filter(|&&piece| piece == Piece::King).count() == 1
        };
        (fits(&first) && fits(&second)).then(|| Self::new(chess, [&first, &second]))
    }

    /// The positions in which the side named first is `first`, and is to move.
    pub(crate) fn class(&self, facts: &Facts<'_>, first: Color) -> Result<Class, Refusal> {
        let mut men = Vec::new();
        for (side, color) in self.sides.iter().zip([first, !first]) {
            let general = facts.rules.general();
            if !side.iter().all(|(piece, _)| general.kinds().contains(piece)) {
                return Err(Refusal::Material("it was read under rules with other kinds".into()));
            }
            let king = general.king(color);
            let kings = side.iter().filter(|&&(piece, _)| piece == king).count();
            if facts.set().side(color).king.role == Role::Royal && kings != 1 {
                return Err(Refusal::Material(format!("{color:?} needs exactly one {}", general.letter(king))));
            }
            men.extend(side.iter().map(|&(piece, _)| Man::plain(color, piece)));
        }
        Ok(Class::new(men.into_iter().collect(), State::fresh(facts, first)))
    }
}

fn pieces(rules: &Rules, text: &str) -> Result<Vec<Piece>, Refusal> {
    let general = rules.general();
    let piece = |written: &str| {
        let known = general.kinds().into_iter().find(|&piece| Letter::parse(written) == Some(general.letter(piece)));
        known.ok_or_else(|| {
            let described = |piece| format!("{} ({})", general.letter(piece), general.name(piece));
            let all = Vec::from_iter(general.kinds().into_iter().rev().map(described)).join(", ");
            Refusal::Material(format!("no piece has the letter {written:?}; these rules have {all}"))
        })
    };
    text.split_inclusive(|sign| sign != '+').map(piece).collect()
}

impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sides =
            self.sides.each_ref().map(|side| String::from_iter(side.iter().map(|(_, letter)| letter.to_string())));
        f.pad(&sides.join("v"))
    }
}
