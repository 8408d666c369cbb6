//! `[poison]`: a seventh-rank pawn takes its capturer with it. The second reform of ChessReformed, by Øyvind Trond
//! Eliassen.

use cozy_chess::Piece;

use super::{Clauses, Manner, Matchup, Mechanic, kinds};
use crate::board::{KindName, Size};
use crate::spec::{Explanation, Fault, Key, Wider, as_set, key};
use crate::spelling::list;

/// The table `[poison]`. It belongs to the owner of the piece that is captured.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Poison {
    /// Whether the rule is on.
    pub enabled: bool,
    /// The kinds that can be poisoned. No king.
    pub pieces: Vec<Piece>,
    all_pieces: Wider<KindName>,
    /// The ranks on which they are, counted from their owner's side.
    pub ranks: Vec<u32>,
    /// The kinds that capture them and stay.
    pub immune: Vec<Piece>,
    all_immune: Wider<KindName>,
}

impl Default for Poison {
    fn default() -> Self {
        Self {
            all_immune: Wider::default(),
            all_pieces: Wider::default(),
            enabled: false,
            pieces: vec![Piece::Pawn],
            ranks: vec![7],
            immune: vec![Piece::King],
        }
    }
}

impl Poison {
    /// `immune`, with the kinds that chess lacks.
    pub fn immune_kinds(&self) -> Vec<KindName> {
        self.all_immune.get(&self.immune)
    }

    /// `pieces`, with the kinds that chess lacks.
    pub fn kinds(&self) -> Vec<KindName> {
        self.all_pieces.get(&self.pieces)
    }
}

impl Mechanic for Poison {
    fn table(&self) -> &'static str {
        "poison"
    }

    fn keys(&mut self) -> Vec<Key<'_>> {
        vec![
            key("enabled", &mut self.enabled),
            self.all_pieces.key("pieces", &mut self.pieces),
            key("ranks", &mut self.ranks),
            self.all_immune.key("immune", &mut self.immune),
        ]
    }

    fn settle(&mut self, size: Size) -> Result<(), Fault> {
        self.all_pieces.settle("pieces", &mut self.pieces)?;
        as_set("ranks", &mut self.ranks)?;
        self.all_immune.settle("immune", &mut self.immune)?;
        Fault::unless(!self.pieces.contains(&Piece::King), "pieces", "may not hold the king")?;
        let last = if self.enabled { size.ranks } else { size.ranks.max(Size::CHESS.ranks) };
        let ranks_fit = self.ranks.iter().all(|rank| (1..=last.into()).contains(rank));
        Fault::unless(ranks_fit, "ranks", &format!("may hold only 1 to {last}"))?;
        if !self.enabled {
            *self = Self::default();
        }
        Ok(())
    }

    fn explain(&self, _: Matchup<'_>, out: &mut Explanation) {
        if !self.enabled || self.kinds().is_empty() || self.ranks.is_empty() {
            return;
        }
        let (pieces, ranks) = (list(self.kinds(), "or"), list(&self.ranks, "or"));
        let mut rule = format!(
            "A {pieces} on rank {ranks}, counted from its own side, is poisoned: a piece that captures it leaves the \
             board with it."
        );
        if !self.immune_kinds().is_empty() {
            rule += &format!(" A {} is immune, and stays.", list(self.immune_kinds(), "or"));
        }
        out.rules.push(rule);
        out.rulings.push("Check is judged after the poisoned piece and its capturer have both gone.".into());
        if !self.immune.contains(&Piece::King) {
            out.rulings.push("A royal king may not capture a poisoned piece.".into());
        }
        if self.ranks.contains(&1) && !self.immune.contains(&Piece::Pawn) {
            out.rulings.push("A pawn that poison destroys on the last rank does not promote.".into());
        }
    }

    /// They are the capturer's: the enemy's, and the side's own where it may capture its own pieces.
    fn fit(&self, Matchup { color, set, .. }: Matchup<'_>) -> Result<(), Fault> {
        Fault::unless(!self.kinds().contains(&set.king_of(color)), "pieces", "may not hold the royal kind")
    }

    fn clauses(&self, out: &mut Clauses) {
        let destroy_capturer = |owner: &str| {
            let ranks = super::union(self.ranks.iter().map(|rank| format!("{owner} rank {rank}")));
            let (pieces, immune) = (kinds(&self.kinds()), kinds(&self.immune_kinds()));
            format!(
                "after a capture of {owner} pieces on {pieces} on {ranks} if the mover is not {immune}: remove the mover"
            )
        };
        if self.enabled {
            out.enemy("poison", Manner::Plain, &destroy_capturer("enemy"));
            out.own("poison", Manner::Plain, &destroy_capturer("my"));
        }
    }
}
