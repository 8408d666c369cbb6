//! `[goal]`: checkmate, stalemate, squares on which a king wins, and the last word.

use cozy_chess::{Color, Square};

use super::extinction::ExtinctionResult;
use super::king::Role;
use super::scoring::Award;
use super::{Matchup, Mechanic, tags_where};
use crate::board::{Size, grid};
use crate::spec::{Advice, Explanation, Fault, Key, SideRules, Tag, Wider, key};
use crate::spelling::list;

/// The table `[goal]`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Goal {
    /// What this side gets for giving stalemate.
    pub stalemate: Award,
    /// The squares on which this side's king wins, as White sees them: Black's are mirrored by rank.
    pub king_squares: Vec<Square>,
    all_king_squares: Wider<grid::Square>,
    /// Whether this side gets one reply to equal a sudden win, and so to draw.
    pub last_word: bool,
    /// What this side gets for giving checkmate.
    pub checkmate: Award,
}

impl Default for Goal {
    fn default() -> Self {
        Self {
            all_king_squares: Wider::default(),
            stalemate: Award::Draw,
            king_squares: Vec::new(),
            last_word: false,
            checkmate: Award::Win,
        }
    }
}

impl Goal {
    /// `king_squares`, with the squares that chess lacks.
    pub fn squares(&self) -> Vec<grid::Square> {
        self.all_king_squares.get(&self.king_squares)
    }
}

impl Mechanic for Goal {
    fn table(&self) -> &'static str {
        "goal"
    }

    fn keys(&mut self) -> Vec<Key<'_>> {
        vec![
            key("stalemate", &mut self.stalemate),
            self.all_king_squares.key("king_squares", &mut self.king_squares),
            key("last_word", &mut self.last_word),
            key("checkmate", &mut self.checkmate),
        ]
    }

    fn settle(&mut self, _: Size) -> Result<(), Fault> {
        self.all_king_squares.settle("king_squares", &mut self.king_squares)
    }

    fn fit(&self, matchup @ Matchup { own, enemy, .. }: Matchup<'_>) -> Result<(), Fault> {
        let has_king = matchup.allows(|side| !side.goal.squares().is_empty(), |own, _| own.king.exists());
        Fault::unless(has_king, "king_squares", r#"needs a king, and `king.role` is "absent""#)?;
        Fault::unless(
            !self.last_word || can_win_suddenly(own, enemy) && can_win_suddenly(enemy, own),
            "last_word",
            "needs a win for each side that a reply could equal: by `goal.king_squares`, `check.to_win`, \
             `[extinction]` or a capturable king",
        )
    }

    fn explain(&self, Matchup { color, enemy, set, .. }: Matchup<'_>, out: &mut Explanation) {
        if self.stalemate != Award::Draw {
            out.rules.push(format!("A player who gives stalemate {}.", self.stalemate.verb()));
        }
        if self.checkmate != Award::Win {
            out.rules.push(format!("A player who gives checkmate {}.", self.checkmate.verb()));
        }
        let (own, size) = (self.squares(), set.board.size());
        if !own.is_empty() {
            let is_shared = own == enemy.goal.squares();
            let is_symmetric = own.iter().all(|&square| own.contains(&size.relative(square, Color::Black)));
            let note = if is_shared && !is_symmetric {
                " (as White sees the board; Black's are mirrored by rank)"
            } else {
                ""
            };
            let mut squares =
                Vec::from_iter(own.iter().map(|&at| if is_shared { at } else { size.relative(at, color) }));
            squares.sort();
            out.rules.push(format!("A player whose king reaches {}{note} wins.", list(squares, "or")));
        }
        if self.last_word {
            out.rules.push(
                "A player whose opponent has just won by a goal, a captured king, checks or extinction gets one reply \
                 to win too, which draws."
                    .into(),
            );
            out.rulings.push("A win that no reply can equal ends the game at once.".into());
        }
    }

    fn tags(&self, _: Matchup<'_>) -> Vec<Tag> {
        tags_where([(!self.squares().is_empty(), Tag::KING_GOAL), (self.last_word, Tag::LAST_WORD)]).collect()
    }

    fn advise(&self, advice: &mut Advice) {
        advice.limit_kinship(self.checkmate != Award::Win, 40);
        advice.hunts_king &= self.checkmate < Award::Draw;
    }
}

fn can_win_suddenly(own: &SideRules, enemy: &SideRules) -> bool {
    !own.goal.squares().is_empty() && own.king.exists()
        || own.check.to_win.is_some() && enemy.king.is_royal()
        || enemy.king.role == Role::Capturable
        || enemy.extinction.ends_in(ExtinctionResult::Loss)
        || own.extinction.ends_in(ExtinctionResult::Win)
}
