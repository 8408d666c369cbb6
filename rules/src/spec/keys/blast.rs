//! `[blast]`: a capture destroys the capturer and the pieces around it, as in atomic chess.

use cozy_chess::Piece;

use super::{Clauses, Manner, Matchup, Mechanic, kinds};
use crate::board::{KindName, Size};
use crate::spec::{Advice, Explanation, Fault, Key, Wider, key};
use crate::spelling::any_of;

/// The table `[blast]`. It belongs to the side that captures.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Blast {
    /// Whether the rule is on.
    pub enabled: bool,
    /// The kinds that survive beside a capture.
    pub immune: Vec<Piece>,
    all_immune: Wider<KindName>,
}

impl Default for Blast {
    fn default() -> Self {
        Self { all_immune: Wider::default(), enabled: false, immune: vec![Piece::Pawn] }
    }
}

impl Blast {
    /// `immune`, with the kinds that chess lacks.
    pub fn immune_kinds(&self) -> Vec<KindName> {
        self.all_immune.get(&self.immune)
    }

    /// Whether a capture destroys a piece of this kind that stands beside it.
    fn destroys(&self, piece: Piece) -> bool {
        self.enabled && !self.immune.contains(&piece)
    }
}

impl Mechanic for Blast {
    fn table(&self) -> &'static str {
        "blast"
    }

    fn keys(&mut self) -> Vec<Key<'_>> {
        vec![key("enabled", &mut self.enabled), self.all_immune.key("immune", &mut self.immune)]
    }

    fn settle(&mut self, _: Size) -> Result<(), Fault> {
        self.all_immune.settle("immune", &mut self.immune)?;
        if !self.enabled {
            *self = Self::default();
        }
        Ok(())
    }

    fn explain(&self, Matchup { own, enemy, .. }: Matchup<'_>, out: &mut Explanation) {
        if !self.enabled {
            return;
        }
        let immune = self.immune_kinds();
        let but = if immune.is_empty() { String::new() } else { format!(" but {}", any_of(&immune)) };
        out.rules
            .push(format!("A capture destroys the capturer too, and every piece{but} on the eight squares around it."));
        let hits_kings = self.destroys(Piece::King);
        let sentences = [
            (enemy.king.is_royal() && hits_kings, "A move that destroys the enemy king wins, even out of check."),
            (own.king.is_royal(), "No move may destroy the player's own king, so it never captures or gives check."),
            (
                own.king.is_royal() && enemy.king.is_royal() && hits_kings,
                "The enemy king cannot be checked while the kings touch.",
            ),
        ];
        out.rules.extend(sentences.into_iter().filter(|&(holds, _)| holds).map(|(_, sentence)| sentence.into()));
        out.rulings.push("En passant, the blast is around the square that the pawn moves to.".into());
    }

    fn clauses(&self, out: &mut Clauses) {
        if self.enabled {
            let bystanders = format!("pieces next to the target except {}", kinds(&self.immune_kinds()));
            out.own("blast", Manner::AfterPromotion, &format!("after a capture: remove the mover/({bystanders})"));
        }
    }

    fn advise(&self, advice: &mut Advice) {
        advice.limit_kinship(self.enabled, 30);
        advice.hunts_king &= !self.enabled;
    }
}
