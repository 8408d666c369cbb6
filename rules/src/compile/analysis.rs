//! What a clause reads and writes, which says which moves need not be tried.

use super::layout::bitboards::Kinds;
use super::layout::{BitBoard, Color, Piece};
use super::program::{Amount, Effect, EndClause, Ending, Men, MoveSort, Pattern, Role, Squares, Test, Trigger, Writes};

impl Squares {
    /// The sets that it is made from.
    pub fn parts(&self) -> &[Self] {
        match self {
            Self::Reach(_, inner)
            | Self::FileOf(inner)
            | Self::RankOf(inner)
            | Self::ShadeOf(inner)
            | Self::NextTo(inner)
            | Self::AttackedBy(inner)
            | Self::SeenBy(inner)
            | Self::Not(inner) => std::slice::from_ref(inner),
            Self::Between(parts) => &parts[..],
            Self::Shifted(parts) => &parts[..],
            Self::All(parts) | Self::Any(parts) => parts,
            _ => &[],
        }
    }

    /// Whether it reads one of the four names, or a chosen one.
    pub fn reads_names(&self) -> bool {
        matches!(self, Self::Role(_) | Self::Chosen(_)) || self.parts().iter().any(Self::reads_names)
    }

    /// All the pieces that could stand in it, given those that could be the `mover` and on each `chosen` square.
    pub fn bounds(&self, mover: Men, chosen: &[Men]) -> Men {
        let parts = self.parts().iter().map(|part| part.bounds(mover, chosen));
        match self {
            Self::Fixed(BitBoard::EMPTY) | Self::Empty => Men::NONE,
            Self::Men(men) => *men,
            Self::Role(Role::Mover) => mover,
            Self::Chosen(place) => chosen[*place],
            Self::All(_) => parts.fold(Men::ALL, |all, part| all.combined(part, |first, second| first & second)),
            Self::Any(_) => parts.fold(Men::NONE, |all, part| all.combined(part, |first, second| first | second)),
            _ => Men::ALL,
        }
    }

    /// Whether its size depends on the material alone.
    fn counts_material(&self) -> bool {
        matches!(self, Self::Men(men) if men.kinds.ignores_squares())
    }
}

impl Amount {
    /// The sets that it counts.
    pub fn sets(&self) -> Vec<&Squares> {
        match self {
            Self::Count(squares) => vec![squares],
            Self::Sum(added, subtracted) => added.iter().chain(subtracted).flat_map(Self::sets).collect(),
            _ => Vec::new(),
        }
    }

    fn reads_only_material(&self) -> bool {
        match self {
            Self::Fixed(_) => true,
            Self::Count(squares) => squares.counts_material(),
            Self::Sum(added, subtracted) => added.iter().chain(subtracted).all(Self::reads_only_material),
            Self::Held(..) | Self::Counter(_) | Self::MoveNumber | Self::Step => false,
        }
    }
}

impl Test {
    pub fn reads_names(&self) -> bool {
        match self {
            Self::Always(_) | Self::ToMove(_) | Self::InCheck(_) => false,
            Self::Exists(squares) => squares.reads_names(),
            Self::Compare(amounts, _) => amounts.iter().flat_map(Amount::sets).any(Squares::reads_names),
            Self::CanPlay(_, _, question) => {
                let (Pattern { movers, targets, victims, .. }, leaving) = &**question;
                [movers, targets, victims].into_iter().any(Squares::reads_names) || leaving.reads_names()
            }
            Self::Not(inner) => inner.reads_names(),
            Self::All(parts) | Self::Any(parts) => parts.iter().any(Self::reads_names),
        }
    }

    /// Whether only a change of material can change it.
    pub fn reads_only_material(&self) -> bool {
        match self {
            Self::Always(_) => true,
            Self::Exists(squares) => squares.counts_material(),
            Self::Compare(amounts, _) => amounts.iter().all(Amount::reads_only_material),
            Self::ToMove(_) | Self::InCheck(_) | Self::CanPlay(..) => false,
            Self::Not(inner) => inner.reads_only_material(),
            Self::All(parts) | Self::Any(parts) => parts.iter().all(Self::reads_only_material),
        }
    }
}

impl Trigger {
    /// Whether it is `any move` of `color`, with no condition.
    pub fn fits_any_move(&self, color: Color) -> bool {
        let Pattern { sort, movers, targets, victims, needs_mover, needs_victim, .. } = &self.pattern;
        (*sort, *needs_mover, *needs_victim) == (MoveSort::Any, false, false)
            && [movers, targets, victims] == [&Squares::pieces_of(color), &Squares::FULL, &Squares::Men(Men::ALL)]
            && self.of_position.is_true()
            && self.of_move.is_true()
    }
}

impl Pattern {
    /// Whether a plain capture of such a piece could fit.
    pub fn may_capture(&self, color: Color, piece: Piece) -> bool {
        matches!(self.sort, MoveSort::Any | MoveSort::Capture) && self.victims.bounds(Men::ALL, &[]).has(color, piece)
    }
}

impl Writes {
    /// Of the `effects` of a clause of `color`, after a move of this `pattern` and a choice of `names`. `kings` are the
    /// royal kinds of that side and of its enemy.
    pub fn of(
        effects: &[Effect],
        color: Color,
        pattern: &Pattern,
        names: &[Squares],
        kings @ [king, enemy_king]: [Piece; 2],
    ) -> Self {
        let mover = pattern.movers.bounds(Men::ALL, &[]);
        let mut chosen = Vec::new();
        names.iter().for_each(|set| chosen.push(set.bounds(mover, &chosen)));
        let mut all = Self::default();
        for effect in effects {
            let (gain, own_king) = match effect {
                Effect::Remove(set) => {
                    let men = set.bounds(mover, &chosen);
                    let parts = if let Squares::Any(parts) = set { parts } else { std::slice::from_ref(set) };
                    all.enemy_king |= parts.iter().any(|part| part.bounds(mover, &chosen).has(!color, enemy_king));
                    (men.has_color(!color), men.has(color, king))
                }
                Effect::Convert(set) => {
                    let men = set.bounds(mover, &chosen);
                    (men.has_color(!color), men.kinds.has(king))
                }
                Effect::Turn(set, kind) => {
                    let men = set.bounds(mover, &chosen);
                    let gain = men.has_color(if *kind == Piece::Pawn { !color } else { color });
                    (gain, men.has(color, king) || *kind == king)
                }
                Effect::Put(owner, kind, _) => (*owner == color, kings.contains(kind)),
                Effect::Drop(_, kind, _) => (false, *kind == king),
                Effect::Hold(owner, _, amount) => ((*owner == color) == (*amount > 0), false),
                Effect::End(_, ending) => (*ending == Ending::Win, false),
                _ => (false, false),
            };
            if let Effect::Remove(set) | Effect::Convert(set) | Effect::Turn(set, _) = effect {
                // Once a piece has moved or changed, the bounds of the names no longer hold.
                all.ends_enemy_king |= all.board || set.bounds(mover, &chosen).has(!color, enemy_king);
            }
            let material = matches!(
                effect,
                Effect::Remove(_)
                    | Effect::Convert(_)
                    | Effect::Turn(..)
                    | Effect::Put(..)
                    | Effect::Drop(..)
                    | Effect::Hold(..)
            );
            all.board |= material || matches!(effect, Effect::Move(..) | Effect::Swap(..));
            (all.material, all.gain, all.own_king) =
                (all.material | material, all.gain | gain, all.own_king | own_king);
        }
        all
    }
}

impl EndClause {
    /// For each kind, where a move of `color` that changes no material may land to make the condition hold.
    /// `turn_passes` says that it always does, `moves_one_piece` that no effect moves another, and `drops` that a
    /// move may bring a piece from the hand.
    pub fn quiet_causes(&self, color: Color, turn_passes: bool, moves_one_piece: bool, drops: bool) -> Kinds {
        let waits_for_own_turn = turn_passes && self.condition.conjuncts().contains(&Test::ToMove(color));
        match &self.condition {
            test if waits_for_own_turn || test.reads_only_material() && !drops => Kinds::default(),
            Test::Exists(Squares::Men(men)) if moves_one_piece && men.has_color(color) => men.kinds,
            Test::Exists(Squares::Men(_)) if moves_one_piece => Kinds::default(),
            _ => Kinds::ALL,
        }
    }
}
