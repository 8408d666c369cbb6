//! The kinds of a game. A type of piece is one kind, and one more for each type that turns into it as in shogi.

use std::collections::BTreeSet;

use cozy_chess::{Color, Piece};

use super::{Start, refusal};
use crate::board::{KindName, Letter, grid};
use crate::ini::betza::{Moves, Reading};
use crate::ini::pieces::Slot;
use crate::ini::variant::Variant;
use crate::spec::RulesError;

pub(super) struct Kind {
    pub name: KindName,
    pub letter: Letter,
    /// The type that it moves as, and that keys mean it by.
    pub slot: Slot,
    pub moves: Moves,
    pub first_moves: Moves,
}

pub(super) struct Army {
    pub kinds: Vec<Kind>,
    /// For each colour, the letters that it can have in a game from the start.
    reachable: [BTreeSet<Letter>; Color::NUM],
}

impl Army {
    /// Spare kinds have a letter, though no game from the start can have them.
    pub fn new(variant: &Variant, start: &Start, keeps_spare_kinds: bool) -> Result<Self, RulesError> {
        let own = |color| start.figures().filter(|figure| figure.color == color).map(|figure| figure.letter).collect();
        let reachable = closure(variant, Color::ALL.map(own));
        let is_spare =
            |&slot: &Slot| keeps_spare_kinds && !Slot::all().any(|other| variant.piece(other).promoted == Some(slot));
        let spare = BTreeSet::from_iter(
            Slot::all().filter(is_spare).filter_map(|slot| variant.piece(slot).letter.map(Letter::plain)),
        );
        let mut letters =
            BTreeSet::from_iter(closure(variant, reachable.clone().map(|own| &own | &spare)).into_iter().flatten());
        letters.extend(Vec::from_iter(letters.iter().map(|letter| Letter::plain(letter.capital))));

        let mut kinds = Vec::new();
        for &letter in &letters {
            let unknown = || {
                refusal(variant, "startFen", Color::White, &format!("has `{letter}`, which is no piece of the game"))
            };
            let slot = slot_of(variant, letter).ok_or_else(unknown)?;
            let (reading, key) = (Reading::of(&variant.piece(slot).moves), slot.key());
            let faults = [
                (reading.is_tangled, &*key, "has terms on one line that Fairy-Stockfish runs together"),
                (variant.piece(slot).letter.is_none(), "promotedPieceType", "gives a piece that is not in the game"),
                (
                    letter.has_plus && [Slot::PAWN, Slot::KING].contains(&slot),
                    "promotedPieceType",
                    "gives a pawn or a king",
                ),
            ];
            if let Some((_, key, cause)) = faults.into_iter().find(|fault| fault.0) {
                return Err(refusal(variant, key, Color::White, cause));
            }
            let name = name(variant, letter, &letters, !reading.moves.is_empty());
            kinds.push(Kind { name, letter, slot, moves: reading.moves, first_moves: reading.first_moves });
        }
        kinds.sort_by_key(|kind| kind.name);
        if kinds.iter().filter(|kind| kind.name.in_chess().is_none()).count() + Piece::NUM > grid::Piece::NUM {
            return Err(refusal(variant, "startFen", Color::White, "needs more than 18 kinds beside those of chess"));
        }
        Ok(Self { kinds, reachable })
    }

    pub fn can_have(&self, color: Color, letter: Letter) -> bool {
        self.reachable[color as usize].contains(&letter)
    }
}

/// The type that a piece with this letter moves as.
fn slot_of(variant: &Variant, letter: Letter) -> Option<Slot> {
    variant
        .slot(letter.capital)
        .and_then(|slot| if letter.has_plus { variant.piece(slot).promoted } else { Some(slot) })
}

/// Whether a type promotes to `promotionPieceTypes`.
pub(super) fn promotes_as_pawn(variant: &Variant, color: Color, slot: Slot) -> bool {
    slot == Slot::PAWN || slot != Slot::KING && variant.value("promotionPawnTypes", color).slots().contains(&slot)
}

/// The letters of what a type can promote to.
pub(super) fn results(variant: &Variant, color: Color, slot: Slot) -> Vec<Letter> {
    let has_zone = !variant.value("promotionRegion", color).squares().is_disjoint(variant.size().squares());
    if !has_zone || slot == Slot::KING {
        return Vec::new();
    }
    let choices = variant.value("promotionPieceTypes", color).slots().iter().filter(|&&choice| choice != Slot::ANY);
    let choices =
        choices.filter(|_| promotes_as_pawn(variant, color, slot)).filter_map(|&choice| variant.piece(choice).letter);
    let piece = variant.piece(slot);
    let turned = piece.promoted.and(piece.letter).map(|capital| Letter { has_plus: true, capital });
    Vec::from_iter(BTreeSet::from_iter(choices.map(Letter::plain).chain(turned)))
}

/// With all letters that promotions and captures to the hand can add.
fn closure(variant: &Variant, mut letters: [BTreeSet<Letter>; Color::NUM]) -> [BTreeSet<Letter>; Color::NUM] {
    let flag = |key| variant.value(key, Color::White).flag();
    let changes_hands = flag("capturesToHand") && (flag("pieceDrops") || flag("seirawanGating"));
    loop {
        let mut next = letters.clone();
        for (color, &letter) in
            Color::ALL.into_iter().flat_map(|color| letters[color as usize].iter().map(move |letter| (color, letter)))
        {
            let Some(slot) = slot_of(variant, letter) else { continue };
            next[color as usize].extend(results(variant, color, slot));
            next[!color as usize].extend((changes_hands && slot != Slot::KING).then(|| Letter::plain(letter.capital)));
        }
        if next == letters {
            return letters;
        }
        letters = next;
    }
}

/// A piece that has taken the letter of one of chess also takes its name, if it has none that says more. The game can
/// then be played on the board of chess, which is faster.
fn name(variant: &Variant, letter: Letter, all: &BTreeSet<Letter>, can_move: bool) -> KindName {
    let slot = variant.slot(letter.capital).expect("the letter has a piece");
    let is_free = |piece: &Piece| {
        let holder = Slot::all().find(|slot| slot.key() == KindName::from(*piece).as_str());
        !holder
            .and_then(|holder| variant.piece(holder).letter)
            .is_some_and(|capital| all.contains(&Letter::plain(capital)))
    };
    let of_chess =
        Piece::try_from(letter.capital.to_ascii_lowercase()).ok().filter(is_free).filter(|&piece| match piece {
            Piece::Pawn => false,
            Piece::King => slot.is("commoner"),
            _ => slot.is_custom() && can_move || slot.is("shogiKnight") && piece == Piece::Knight,
        });
    let own = match of_chess {
        Some(piece) => KindName::from(piece).to_string(),
        None if slot.is_custom() => format!("custom{}", letter.capital),
        None => slot.key(),
    };
    let promoted = if letter.has_plus { "promoted" } else { "" };
    KindName::new(&format!("{promoted}{own}").to_lowercase()).expect("the keys of pieces are short words")
}
