//! The kinds of a rule set as Fairy-Stockfish's types, each of which is the same for both colours.

use std::collections::BTreeMap;

use cozy_chess::{Color, Piece};

use super::draft::{Draft, Type};
use crate::board::betza::{self, Passage};
use crate::board::grid::BitBoard;
use crate::board::{KindName, Letter};
use crate::ini::betza::{Moves, Reading, Way};
use crate::ini::pieces::Slot;
use crate::spec::keys::pawn::Direction;
use crate::spec::{Kind, RuleSet};

/// A kind as one colour has it.
pub(super) struct Man<'a> {
    pub set: &'a RuleSet,
    pub color: Color,
    pub kind: Kind,
}

/// The kinds of a colour that are in the game.
pub(super) fn men(set: &RuleSet, color: Color) -> impl Iterator<Item = Man<'_>> {
    set.kinds(color).into_iter().filter(|kind| kind.letter.is_some()).map(move |kind| Man { set, color, kind })
}

fn pawn_ways(directions: &[Direction], captures: bool, length: i8) -> impl Iterator<Item = Way> {
    let passage = if length > 1 { Passage::Lame } else { Passage::Plain };
    let offsets = directions.iter().flat_map(|way| way.files().iter().map(|&files| (files, way.ranks())));
    offsets.map(move |(files, ranks)| Way { captures, passage, offset: (files * length, ranks * length) })
}

impl Man<'_> {
    pub fn is_pawn(&self) -> bool {
        self.kind.name == Piece::Pawn.into()
    }

    pub fn counts_as_pawn(&self) -> bool {
        self.is_pawn() || self.kind.pawn
    }

    pub fn is_king(&self) -> bool {
        self.kind.name == self.set.king_of(self.color)
    }

    pub fn is_royal(&self) -> bool {
        self.is_king() && self.set.side(self.color).king.is_royal()
    }

    fn terms(&self) -> Vec<betza::Term> {
        let pieces = &self.set.side(self.color).pieces;
        let of_chess = [&pieces.knight, &pieces.bishop, &pieces.rook, &pieces.queen, &pieces.king];
        let place = self.kind.name.in_chess().and_then(|piece| (piece as usize).checked_sub(1));
        betza::settled(place.map_or(&self.kind.moves, |place| of_chess[place]))
    }

    pub fn moves(&self) -> Moves {
        let (pawn, mut moves) = (&self.set.side(self.color).pawn, Moves::of(&self.terms()));
        let steps = pawn.all_steps();
        let ways = pawn_ways(&steps, false, 1).chain(pawn_ways(&pawn.captures, true, 1));
        ways.filter(|_| self.is_pawn()).for_each(|way| moves.add(way, 1));
        moves
    }

    /// Those of its terms with an `i`, or the double steps of a pawn that Fairy-Stockfish must have as a custom piece.
    pub fn first_moves(&self) -> Moves {
        let mut terms = self.terms();
        terms.retain_mut(|term| std::mem::take(&mut term.is_first_move));
        let (mut moves, mut steps) = (Moves::of(&terms), self.set.side(self.color).pawn.steps.clone());
        steps.retain(|step| {
            step.ranks() > 0 && self.is_pawn() && !self.is_pawn_of_chess() && !self.double_steps().is_empty()
        });
        pawn_ways(&steps, false, 2).for_each(|way| moves.add(way, 1));
        moves
    }

    /// Whether it can have the slot `pawn`, which no blast takes as a bystander.
    pub fn is_pawn_of_chess(&self) -> bool {
        let side = self.set.side(self.color);
        self.is_pawn()
            && side.pawn.moves_as_in_chess()
            && (!side.blast.enabled || side.blast.immune.contains(&Piece::Pawn))
    }

    pub fn retreats_as_pawn(&self) -> bool {
        self.is_pawn() && self.moves().ways().any(|way| way.offset.1 < 0)
    }

    /// The squares from which its side's pawns may step two.
    pub fn double_steps(&self) -> BitBoard {
        let pawn = &self.set.side(self.color).pawn;
        let of_ranks = pawn.double_step_ranks.iter().flat_map(|&number| rank(self.set, self.color, number)).collect();
        pawn.double_step_zone.as_ref().map_or(of_ranks, |zone| zone.squares(self.set, self.color))
    }

    /// The squares that it may go to. No pawn goes back to its first rank.
    pub fn region(&self) -> BitBoard {
        let zone = self.kind.zone.as_ref().map_or(self.set.board.squares(), |zone| zone.squares(self.set, self.color));
        if self.retreats_as_pawn() { zone - rank(self.set, self.color, 1) } else { zone }
    }

    pub fn promotions(&self) -> Vec<KindName> {
        let mut results = self.kind.promotions.clone();
        if results.is_empty() && self.counts_as_pawn() {
            results = self.set.side(self.color).pawn.promotion_kinds();
        }
        results.retain(|&result| result != self.kind.name);
        results
    }

    /// What makes it one type with another.
    fn nature(&self) -> impl PartialEq {
        (self.moves(), self.first_moves(), self.is_royal(), self.is_pawn_of_chess(), self.kind.limit)
    }
}

/// A rank as a colour counts it, from 1.
pub(super) fn rank(set: &RuleSet, color: Color, number: u32) -> BitBoard {
    let size = set.board.size();
    set.board.squares().into_iter().filter(|&square| size.relative(square, color).rank() as u32 + 1 == number).collect()
}

/// The letter of each kind of each colour in the section. A kind that differs between the colours needs two.
pub(super) struct Letters {
    pub of_kind: BTreeMap<(usize, KindName), Letter>,
    /// The letters that no kind has.
    unused: Vec<char>,
}

impl Letters {
    pub fn new(set: &RuleSet) -> Result<Self, String> {
        let is_used =
            |&capital: &char| men(set, Color::White).any(|man| man.kind.letter == Some(Letter::plain(capital)));
        let mut letters =
            Self { of_kind: BTreeMap::new(), unused: ('A'..='Z').rev().filter(|capital| !is_used(capital)).collect() };
        let chess = RuleSet::default();
        for (white, black) in men(set, Color::White).zip(men(set, Color::Black)) {
            let (name, letter) = (white.kind.name, white.kind.letter.expect("it is in the game"));
            let mut pair = [letter; Color::NUM];
            let is_absent = |man: &Man<'_>| man.is_king() && !set.side(man.color).king.exists();
            if white.nature() != black.nature() && !is_absent(&white) && !is_absent(&black) {
                let is_turned = |man: Man<'_>| man.kind.letter == Some(Letter { has_plus: true, ..letter });
                let changes_hands = set.sides.iter().any(|side| side.hand.captures);
                let other = letters.unused.pop().filter(|_| !changes_hands && !men(set, Color::White).any(is_turned));
                let other = other.ok_or_else(|| format!("a {name} that differs between the colours, in this game"))?;
                let is_usual =
                    men(&chess, Color::White).any(|usual| usual.kind.name == name && usual.nature() == white.nature());
                pair[usize::from(is_usual)] = Letter::plain(other);
            }
            letters.of_kind.extend(Color::ALL.map(|color| ((color as usize, name), pair[color as usize])));
        }
        Ok(letters)
    }

    pub fn of(&self, color: Color, name: KindName) -> Option<Letter> {
        self.of_kind.get(&(color as usize, name)).copied()
    }

    /// The small letters of these kinds, without those that have a `+`, or `-` if there are none.
    pub fn listed(&self, color: Color, names: impl IntoIterator<Item = KindName>) -> String {
        let letters = names.into_iter().filter_map(|name| self.of(color, name)).filter(|letter| !letter.has_plus);
        Some(String::from_iter(letters.map(|letter| letter.of(Color::Black))))
            .filter(|text| !text.is_empty())
            .unwrap_or("-".into())
    }
}

/// Whether the royal pieces can be real kings, of which there is one type. If not, they are royal by extinction.
pub(super) fn has_real_kings(set: &RuleSet, letters: &Letters) -> bool {
    let royals = Vec::from_iter(Color::ALL.into_iter().flat_map(|color| men(set, color)).filter(Man::is_royal));
    let letter = |man: &Man<'_>| letters.of(man.color, man.kind.name);
    let is_plain = |man: &Man<'_>| {
        man.moves().ways().all(|way| way.passage == Passage::Plain) && letter(man) == letter(&royals[0])
    };
    royals.iter().all(is_plain) && !set.sides.iter().any(|side| side.blast.enabled)
}

/// Gives each kind a slot: that of a named type with its moves if one is free, and else a custom one.
pub(super) fn declare(set: &RuleSet, letters: &Letters, draft: &mut Draft) -> Result<(), String> {
    let mut all = Vec::from_iter(Color::ALL.into_iter().flat_map(|color| men(set, color)));
    all.retain(|man| !man.is_king() || set.side(man.color).king.exists());
    all.sort_by_key(|man| (man.kind.letter.map(|letter| letter.has_plus), !man.is_royal()));
    let (mut unused, mut hidden) = (letters.unused.clone(), BTreeMap::new());
    for man in &all {
        let (name, letter) = (man.kind.name, letters.of(man.color, man.kind.name).expect("it is in the game"));
        // A kind with a `+` is a type with another letter, which may be that of a kind with the same rules.
        let is_alike = |other: &&Man<'_>| {
            let rules = |man: &Man<'_>| (man.color, man.region(), man.promotions(), man.kind.pawn, man.kind.royal);
            let is_special = other.is_king() && other.is_royal()
                || other.is_pawn()
                || set.side(man.color).hand.one_per_file.contains(&other.kind.name);
            other.nature() == man.nature()
                && rules(other) == rules(man)
                && !is_special
                && other.kind.letter.is_some_and(|letter| !letter.has_plus)
        };
        let capital = match hidden.get(&letter) {
            _ if !letter.has_plus => letter.capital,
            Some(&capital) => capital,
            None => {
                let alike = all.iter().find(is_alike).and_then(|other| letters.of(other.color, other.kind.name));
                alike.map(|alike| alike.capital).or_else(|| unused.pop()).ok_or("more than 26 types of piece")?
            }
        };
        if letter.has_plus {
            hidden.insert(letter, capital);
            draft.types.entry(letter.capital).and_modify(|base| base.promoted = Some(capital));
        }
        if !draft.types.contains_key(&capital) {
            let new =
                new_type(man, has_real_kings(set, letters), draft).ok_or_else(|| format!("the moves of the {name}"))?;
            draft.types.insert(capital, new);
        }
        let region = Some(man.region()).filter(|&region| region != set.board.squares());
        draft.types.entry(capital).and_modify(|own| own.region[man.color as usize] = region);
    }
    Ok(())
}

fn new_type(man: &Man<'_>, has_real_kings: bool, draft: &Draft) -> Option<Type> {
    let (moves, first_moves) = (man.moves(), man.first_moves());
    let fits = |&slot: &Slot| {
        let has_rules = slot == Slot::PAWN || slot == Slot::KING || slot.is("soldier") || slot.is("janggiCannon");
        let is_free = !slot.is_custom() && draft.types.values().all(|other| other.slot != slot);
        !has_rules && is_free && first_moves.is_empty() && Reading::of(slot.usual_moves()).moves == moves
    };
    let slot = match () {
        () if man.is_royal() && has_real_kings => Slot::KING,
        () if man.is_pawn_of_chess() => Slot::PAWN,
        () => Slot::all().find(fits).or(draft.free_custom_slot())?,
    };
    let first_moves = first_moves.theirs("i").filter(|_| first_moves.ways().all(|way| !way.captures))?;
    Some(Type {
        slot,
        moves: moves.theirs("")?,
        first_moves,
        region: [None; Color::NUM],
        promoted: None,
        limit: man.kind.limit,
    })
}
