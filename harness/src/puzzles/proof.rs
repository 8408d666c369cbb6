//! Deciding whether a position has exactly one winning move, and how good a puzzle that makes.

use std::collections::BTreeSet;

use rulesmith_checks::prove_win;
use rulesmith_engine::{Choice, Limits, Line, Player, Searcher};
use rulesmith_reports::{ChessAnswer, Puzzle};
use rulesmith_rules::{Game, GameRecord, Move, Position, Rules, Tags};

use crate::interrupt;

/// A move wins if it scores this many centipawns, and does not if it scores no more than the second figure.
pub const WINNING: i16 = 300;
pub const NOT_WINNING: i16 = 100;
/// The search that screens a lead. It allows a score to miss those figures by `SCREEN_SLACK`.
pub const SCREEN_NODES: u64 = 4000;
const SCREEN_SLACK: i16 = 40;
/// Each search of a proof has this many times the nodes of the screen, or of the games if they had more.
const DEEPER: u64 = 32;
/// The searches of a proof: of all moves, of all but the best, and of the unchanged game.
const SEARCHES: u64 = 3;
/// The positions in which a search of every move may prove a mate.
const MATE_POSITIONS: u64 = 500_000;
/// The longest solution that is no mate.
const MOST_PLIES: usize = 5;

pub struct Found {
    pub puzzle: Puzzle,
    /// The number of the game that it arose in.
    pub game: u64,
    pub merit: Merit,
}

/// A greater one is the better puzzle.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Merit {
    /// Whether the solution uses a new rule, or the unchanged game has another.
    pub shows_rule: bool,
    /// Whether a look at each move and the captures after it misses the solution.
    pub is_hidden: bool,
    differs_from_unchanged: bool,
    starts_with_rule: bool,
    is_mate: bool,
}

pub struct Judge<'a> {
    pub rules: &'a Rules,
    unchanged: Option<&'a Rules>,
    player: &'a Player,
    pub new_tags: Tags,
    deep_nodes: u64,
}

impl<'a> Judge<'a> {
    pub fn new(
        rules: &'a Rules,
        unchanged: Option<&'a Rules>,
        player: &'a Player,
        new_tags: Tags,
        game_nodes: u64,
    ) -> Self {
        Self { rules, unchanged, player, new_tags, deep_nodes: DEEPER * game_nodes.max(SCREEN_NODES) }
    }

    /// What a proof is charged.
    pub fn proof_nodes(&self) -> u64 {
        SEARCHES * self.deep_nodes
    }

    /// A move that only takes what has been left to take is no puzzle, unless a new rule is in play.
    pub fn screens(&self, position: &Position<'_>, uses_rule: bool) -> bool {
        if !uses_rule
            && self.at_a_glance(position).is_some_and(|best| (WINNING..GameRecord::FORCED).contains(&best.score))
        {
            return false;
        }
        match &best_lines(self.player, position, &[], SCREEN_NODES, 2)[..] {
            [best, second] => best.score >= WINNING - SCREEN_SLACK && second.score <= NOT_WINNING + SCREEN_SLACK,
            [best] => best.score >= WINNING - SCREEN_SLACK,
            _ => false,
        }
    }

    pub fn prove(&self, position: &Position<'_>, game: u64) -> Option<Found> {
        let best = best_line(self.player, position, &[], self.deep_nodes).filter(|best| best.score >= WINNING)?;
        let (first, mut others) = (best.moves[0], position.legal_moves());
        others.retain(|&mv| mv != first);
        if others.is_empty() || best_line(self.player, position, &others, self.deep_nodes)?.score > NOT_WINNING {
            return None;
        }
        let mate = (best.score >= GameRecord::FORCED).then(|| prove_win(position, MATE_POSITIONS)).flatten();
        let (solution, is_mate) = match mate {
            Some((line, 1)) if line.moves()[0] == first => (line, true),
            Some(_) => return None,
            None => (shortened(position, &best.moves), false),
        };

        let mut puzzle = Puzzle::default();
        (puzzle.rules, puzzle.fen) = (self.rules.set().name.clone(), position.fen());
        puzzle.solution = solution.plies().map(|(position, mv)| position.uci(mv)).collect();
        let own_moves = solution.plies().filter(|(before, _)| before.turn() == position.turn()).count();
        puzzle.mate = is_mate.then_some(own_moves as u32);
        let tags = BTreeSet::from_iter(solution.plies().flat_map(|(position, mv)| position.tags(mv).iter()));
        puzzle.tags = tags.iter().map(|&tag| self.rules.tag_name(tag).into()).collect();
        puzzle.chess = self.other_answer(position, first);

        let merit = Merit {
            shows_rule: puzzle.chess.is_some() || tags.iter().any(|&tag| self.new_tags.contains(tag)),
            is_hidden: self.at_a_glance(position).is_none_or(|seen| seen.best != first || seen.score < WINNING),
            differs_from_unchanged: puzzle.chess.is_some(),
            starts_with_rule: position.tags(first).iter().any(|tag| self.new_tags.contains(tag)),
            is_mate,
        };
        // A search that Ctrl-C has cut short proves nothing.
        (!interrupt::is_requested()).then_some(Found { puzzle, game, merit })
    }

    /// The best move by a look at each and at the captures after it.
    fn at_a_glance(&self, position: &Position<'_>) -> Option<Choice> {
        let mut limits = Limits::nodes(SCREEN_NODES);
        limits.depth = Some(1);
        Searcher::new(self.player, self.rules, 0).search(&Game::new(position.clone()), &limits)
    }

    /// What the unchanged game says of the position, if it has that position and the `winner` clearly fails there.
    fn other_answer(&self, position: &Position<'_>, winner: Move) -> Option<ChessAnswer> {
        let (there, player) = (position.under(self.unchanged?).ok()?, Player::default());
        let best = there.outcome(1).is_none().then(|| best_line(&player, &there, &[], self.deep_nodes / 2)).flatten();
        let Some(best) = best else { return Some(ChessAnswer::NoWin) };
        if let Ok(same) = there.parse_uci(&position.uci(winner)) {
            let own =
                if same == best.moves[0] { None } else { best_line(&player, &there, &[same], self.deep_nodes / 2) };
            if own.as_ref().unwrap_or(&best).score > NOT_WINNING {
                return None;
            }
        }
        match best.score {
            WINNING.. => Some(ChessAnswer::OtherMove(there.san(best.moves[0]))),
            _ => Some(ChessAnswer::NoWin),
        }
    }
}

fn best_line(player: &Player, position: &Position<'_>, among: &[Move], nodes: u64) -> Option<Line> {
    best_lines(player, position, among, nodes, 1).pop()
}

fn best_lines(player: &Player, position: &Position<'_>, among: &[Move], nodes: u64, count: usize) -> Vec<Line> {
    let mut limits = Limits::nodes(nodes);
    (limits.among, limits.stop) = (among, Some(&interrupt::REQUESTED));
    Searcher::new(player, position.rules(), nodes / 4)
        .analyse(&Game::new(position.clone()), &limits, count, |_| {})
        .lines
}

/// The start of a line, up to the solver's last capture, check or tagged move in it.
fn shortened<'r>(start: &Position<'r>, line: &[Move]) -> Game<'r> {
    let (mut game, mut length) = (Game::new(start.clone()), 1);
    for &mv in line.iter().take(MOST_PLIES) {
        let before = game.position().clone();
        game.play(mv);
        let captures = before.general().changes(mv).removed().iter().any(|placed| placed.color != before.turn());
        if before.turn() == start.turn() && (captures || game.position().in_check() || !before.tags(mv).is_empty()) {
            length = game.moves().len();
        }
    }
    while game.moves().len() > length {
        game.undo();
    }
    game
}
