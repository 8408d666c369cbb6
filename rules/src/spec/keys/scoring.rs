//! `[scoring]`: who gets a drawn game, and what repeating and baring the king are worth.

use cozy_chess::Color;

use super::{Matchup, Mechanic, tags_where};
use crate::board::{GameResult, Size};
use crate::spec::{Explanation, Fault, Key, RuleSet, SideRules, Tag, key, words};

/// The table `[scoring]`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scoring {
    /// When this side wins a drawn game.
    pub wins_draws: WinsDraws,
    /// What it gets for completing a repetition.
    pub repetition: Award,
    /// What it gets for having more than a lone king against a lone king.
    pub bare_king: Option<Award>,
    /// Whether that ends the game. If not, it is awarded only in the place of a draw.
    pub bare_king_ends: bool,
    /// What it gets for a repetition in which it alone gave check with every move.
    pub perpetual_check: Option<Award>,
}

words! {
    /// When a side wins a drawn game.
    WinsDraws {
        /// As in chess.
        Never = "never",
        /// Whatever has happened.
        Always = "always",
        /// If it gave the game's first check.
        FirstCheck = "first-check",
        /// If it made the game's last capture.
        LastCapture = "last-capture",
    }
}

words! {
    /// One side's share of the point.
    Award {
        /// All of it.
        Win = "win",
        /// Three quarters.
        ThreeQuarters = "three-quarters",
        /// Half.
        Draw = "draw",
        /// One quarter.
        Quarter = "quarter",
        /// Nothing.
        Loss = "loss",
    }
}

impl Award {
    #[inline]
    pub(crate) fn to(self, color: Color) -> GameResult {
        GameResult::with_quarters(color, 4 - self as u8)
    }

    /// What the side that gets it does.
    pub(super) fn verb(self) -> &'static str {
        ["wins", "scores three quarters of the point", "draws", "scores a quarter of the point", "loses"][self as usize]
    }
}

impl WinsDraws {
    /// Whether a position must remember who has earned it.
    pub(crate) fn is_earned(self) -> bool {
        matches!(self, Self::FirstCheck | Self::LastCapture)
    }
}

impl Default for Scoring {
    fn default() -> Self {
        Self {
            wins_draws: WinsDraws::Never,
            repetition: Award::Draw,
            bare_king: None,
            bare_king_ends: true,
            perpetual_check: None,
        }
    }
}

impl Mechanic for Scoring {
    fn table(&self) -> &'static str {
        "scoring"
    }

    fn keys(&mut self) -> Vec<Key<'_>> {
        let Self { wins_draws, repetition, bare_king, bare_king_ends, perpetual_check } = self;
        vec![
            key("wins_draws", wins_draws),
            key("repetition", repetition),
            key("bare_king", bare_king),
            key("bare_king_ends", bare_king_ends),
            key("perpetual_check", perpetual_check),
        ]
    }

    fn settle(&mut self, _: Size) -> Result<(), Fault> {
        self.bare_king_ends |= self.bare_king.is_none();
        Ok(())
    }

    fn fit(&self, matchup: Matchup<'_>) -> Result<(), Fault> {
        let (own, enemy) = (self.wins_draws, matchup.enemy.scoring.wins_draws);
        Fault::unless(
            own == WinsDraws::Never || enemy == WinsDraws::Never || own == enemy && own.is_earned(),
            "wins_draws",
            "could give one draw to both sides; give it to one colour, as in `black.scoring.wins_draws`, or give both \
             the same value other than \"always\"",
        )?;
        let can_check = |own: &SideRules, enemy: &SideRules| own.check.allowed && enemy.king.is_royal();
        let checks_first = matchup.allows(|side| side.scoring.wins_draws == WinsDraws::FirstCheck, can_check);
        Fault::unless(checks_first, "wins_draws", r#"is "first-check", but these rules have no check to give"#)?;
        let can_repeat = self.repetition == Award::Draw || matchup.set.draws.repetitions.is_some();
        Fault::unless(can_repeat, "repetition", r#"is never awarded, since `draws.repetitions` is "off""#)?;
        let can_repeat = self.perpetual_check.is_none() || matchup.set.draws.repetitions.is_some();
        Fault::unless(can_repeat, "perpetual_check", r#"is never awarded, since `draws.repetitions` is "off""#)?;
        let can_bare = matchup.allows(|side| side.scoring.bare_king.is_some(), |_, enemy| enemy.king.exists());
        Fault::unless(can_bare, "bare_king", "needs an enemy that has a king")
    }

    fn explain(&self, _: Matchup<'_>, out: &mut Explanation) {
        let winner = match self.wins_draws {
            WinsDraws::Never => None,
            WinsDraws::Always => Some("A drawn game counts as a win."),
            WinsDraws::FirstCheck => Some("A player who gave the first check wins a drawn game."),
            WinsDraws::LastCapture => Some("A player who made the last capture wins a drawn game."),
        };
        out.rules.extend(winner.map(String::from));
        if self.wins_draws.is_earned() {
            out.rulings.push("If no player has earned the draw in this way, it stands.".into());
        }
        if self.repetition != Award::Draw {
            out.rules.push(format!("A player whose move completes a repetition {}.", self.repetition.verb()));
        }
        if let Some(award) = self.perpetual_check {
            out.rules.push(format!("A player who alone gave check with every move of a repetition {}.", award.verb()));
        }
        if let Some(award) = self.bare_king {
            let when = if self.bare_king_ends { "and the game ends there" } else { "if the game ends in a draw" };
            out.rules.push(format!("A player who leaves the enemy a lone king {}, {when}.", award.verb()));
            out.rulings.push("A move that bares the king and mates is a checkmate.".into());
        }
    }

    fn tags(&self, _: Matchup<'_>) -> Vec<Tag> {
        tags_where([(self.wins_draws.is_earned(), Tag::TAKES_DRAWS), (self.bare_king.is_some(), Tag::BARE_KING)])
            .collect()
    }
}

/// How the draws are earned, if by any side. The constraints allow one way.
pub(crate) fn earned_by(set: &RuleSet) -> Option<WinsDraws> {
    set.sides.iter().map(|side| side.scoring.wins_draws).find(|way| way.is_earned())
}
