//! The kinds of piece that play may bring onto the board, and the clauses that can act while there are no others.

use rulesmith_rules::Color;
use rulesmith_rules::general::{KindName, Piece};
use rulesmith_rules::syntax::{Clause, Effect, Kind, MoveSort, Part, Pattern, Relation, Set};

use crate::class::Class;
use crate::facts::Facts;

/// A set of kinds, of either colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kinds(u32);

/// The clause of a sentence, or one copy of that of a `for each`.
pub struct Instance<'a> {
    facts: &'a Facts<'a>,
    kinds: Kinds,
    pub speaker: Color,
    pub clause: &'a Clause,
    each: Option<KindName>,
}

fn piece_named(facts: &Facts<'_>, name: KindName) -> Option<Piece> {
    facts.kinds(Color::White).iter().position(|kind| kind.name == name).map(Piece::index)
}

impl Kinds {
    /// Those of a class, and at least all that they can lead to.
    pub fn that_may_arise(facts: &Facts<'_>, class: &Class) -> Self {
        let reverted = class.men.iter().filter(|man| man.is_promoted).map(|_| Piece::Pawn);
        let held = class.state.hands.iter().map(|&(_, piece)| piece);
        let mut kinds = Self(0).with(class.men.iter().map(|man| man.piece).chain(held).chain(reverted));
        loop {
            let names = Color::ALL.into_iter().flat_map(|color| kinds.next_names(facts, color));
            let more = kinds.with(names.filter_map(|name| piece_named(facts, name)));
            if more == kinds {
                return kinds;
            }
            kinds = more;
        }
    }

    pub fn iter(self) -> impl Iterator<Item = Piece> {
        Piece::ALL.into_iter().filter(move |&piece| self.has(piece))
    }

    pub fn has_any_of(self, facts: &Facts<'_>, names: &[KindName]) -> bool {
        names.iter().filter_map(|&name| piece_named(facts, name)).any(|piece| self.has(piece))
    }

    /// The clauses of `speaker`, without those that need another kind.
    pub fn active_clauses<'a>(self, facts: &'a Facts<'a>, speaker: Color) -> Vec<Instance<'a>> {
        let mut all = Vec::new();
        for tree in facts.set().side(speaker).sentences.iter().map(|sentence| sentence.tree()) {
            let instance = |each| Instance { facts, kinds: self, speaker, clause: &tree.clause, each };
            match &tree.for_each {
                Some((_, names)) => all.extend(names.iter().map(|&name| instance(Some(name)))),
                None => all.push(instance(None)),
            }
        }
        all.retain(|instance| !instance.is_idle());
        all
    }

    fn has(self, piece: Piece) -> bool {
        self.0 >> piece as u32 & 1 == 1
    }

    fn with(self, pieces: impl Iterator<Item = Piece>) -> Self {
        Self(pieces.fold(self.0, |all, piece| all | 1 << piece as u32))
    }

    /// What one move of `color` can make of these kinds.
    fn next_names(self, facts: &Facts<'_>, color: Color) -> Vec<KindName> {
        let (side, mut names) = (facts.set().side(color), Vec::new());
        for piece in self.iter() {
            let kind = facts.kind(color, piece);
            names.extend(&kind.promotions);
            if facts.is_pawn(color, piece) {
                names.extend(side.pawn.promotion_kinds());
                names.extend(side.promotion.files.iter().flatten().map(|&piece| KindName::from(piece)));
            }
            // A kind with a `+` goes to a hand as the kind without.
            let capital = |kind: &rulesmith_rules::keys::Kind| kind.letter.map(|letter| letter.capital);
            let namesakes = facts.kinds(color).iter().filter(|other| capital(other) == capital(kind));
            names.extend(namesakes.filter(|_| facts.set().has_hands()).map(|other| other.name));
        }
        if side.rebirth.enabled && side.rebirth.pieces.iter().all(|&piece| self.has(piece.into())) {
            names.push(side.rebirth.result.into());
        }
        for instance in self.active_clauses(facts, color) {
            names.extend(Part::Clause(instance.clause).walk().filter_map(|part| match part {
                Part::Effect(Effect::Turn(set, kind)) if !instance.is_always_empty(set) => instance.name(*kind),
                Part::Effect(Effect::Put(_, kind, _) | Effect::PutInHand(_, kind)) => instance.name(*kind),
                _ => None,
            }));
        }
        names
    }
}

impl Instance<'_> {
    pub fn piece(&self, kind: Kind) -> Option<Piece> {
        piece_named(self.facts, self.name(kind)?)
    }

    pub fn is_always_empty(&self, set: &Set) -> bool {
        match set {
            Set::Pieces { kinds: Some(kinds), .. } => {
                !kinds.iter().filter_map(|&kind| self.piece(kind)).any(|piece| self.kinds.has(piece))
            }
            Set::Union(parts) => parts.iter().all(|part| self.is_always_empty(part)),
            Set::Filtered(base, filters) => {
                let mut demands = filters.iter().filter(|filter| filter.relation == Relation::On && !filter.negated);
                self.is_always_empty(base) || demands.any(|filter| self.is_always_empty(&filter.operand))
            }
            _ => false,
        }
    }

    fn name(&self, kind: Kind) -> Option<KindName> {
        if let Kind::Fixed(name) = kind { Some(name) } else { self.each }
    }

    fn is_idle(&self) -> bool {
        match self.clause {
            Clause::Can { pieces, .. }
            | Clause::PassThrough { pieces, .. }
            | Clause::Cannot { pieces, .. }
            | Clause::Immune { pieces, .. } => self.is_always_empty(pieces),
            Clause::Forbid { trigger, .. } | Clause::After { trigger, .. } | Clause::Again { trigger, .. } => {
                self.fits_no_move(&trigger.pattern)
            }
            Clause::Instead { .. } | Clause::End { .. } => false,
        }
    }

    /// An ending has no castling rights.
    fn fits_no_move(&self, pattern: &Pattern) -> bool {
        pattern.sort == MoveSort::Castling
            || [&pattern.of, &pattern.by].into_iter().flatten().any(|set| self.is_always_empty(set))
    }
}
