//! Whatever is written down reads back as itself.

use std::collections::HashMap;
use std::fmt::Display;

use rulesmith_rules::general::Setup;
use rulesmith_rules::keys::Role;
use rulesmith_rules::{Game, GameRecord, Outcome, Position, Reason, RuleSet, pgn};

use super::{Failure, Invariant, Verdict, each_move, require, same};
use crate::case::{after, is_affordable, sample};
use crate::raw_fen::raw_fen;
use crate::reference::Model;
use crate::{Subject, chess_setup};

/// FEN, SAN, UCI, PGN and rule files survive a round trip.
#[derive(Clone, Copy, Debug)]
pub struct RoundTrip;

/// A value with everything that a PGN tag must escape.
const AWKWARD_TAG: (&str, &str) = ("Event", r#"a "quoted" \ name ] {"#);

impl Invariant for RoundTrip {
    fn name(&self) -> &'static str {
        "round-trip"
    }

    fn check_rules(&self, subject: &Subject) -> Verdict {
        let set = subject.rules.set();
        same("the rule file when read back", &read("the rule file", RuleSet::from_toml(&set.to_toml()))?, set)?;
        let from_line = read("the rule set's line", RuleSet::from_line(&set.to_line()))?;
        require(from_line.same_rules(set), "the rule set's line reads back as other rules")
    }

    fn check_setup(&self, subject: &Subject, setup: &rulesmith_rules::Setup) -> Verdict {
        self.check_general_setup(subject, &chess_setup::to_general(setup))
    }

    fn check_general_setup(&self, subject: &Subject, setup: &Setup) -> Verdict {
        let rules = &subject.rules;
        let (fen, direct) = (raw_fen(setup, &subject.model), rules.general().position(setup));
        // A FEN has no way to state some faults, such as a piece off the board.
        if direct.is_err() && !rules.is_narrow() {
            return Ok(());
        }
        same(&format!("the setup when read as {fen}"), Position::from_fen(rules, &fen).ok(), direct.ok())
    }

    fn check_position(&self, subject: &Subject, position: &Position<'_>) -> Verdict {
        same("the FEN when read back", &read("the FEN", Position::from_fen(&subject.rules, &position.fen()))?, position)
    }

    fn check_game(&self, subject: &Subject, game: &Game<'_>) -> Verdict {
        // SAN is slow, so one position has all its moves written, and the others those that were played.
        moves_read_back(game.position())?;
        san_is_spelled_as_specified(&subject.model, game.start())?;
        pgn_reads_back(game)?;
        let stopped = Outcome { result: game.position().result_if_drawn(), reason: Reason::MoveLimit };
        let outcome = game.outcome().unwrap_or(stopped);
        let replayed = read("the game's record", GameRecord::new(game, outcome).replay(game.start().rules()))?;
        same("the game's record when replayed", (replayed.start(), replayed.moves()), (game.start(), game.moves()))
    }
}

fn read<T>(what: &str, result: Result<T, impl Display>) -> Result<T, Failure> {
    result.map_err(|error| Failure::new(format!("{what} cannot be read back: {error}")))
}

fn moves_read_back(position: &Position<'_>) -> Verdict {
    each_move(&sample(position, &position.legal_moves()), |mv| {
        let (uci, san) = (position.uci(mv), position.san(mv));
        same("the move's UCI when read back", read("the move's UCI", position.parse_uci(&uci))?, mv)?;
        same("the move's SAN when read back", read("the move's SAN", position.parse_move(&san))?, mv)?;

        let next = after(position, mv);
        if !is_affordable(&next) {
            return Ok(());
        }
        let wins = is_marked_as_won(&next);
        let marks = (san.ends_with('#'), san.ends_with('+'));
        same("whether the move's SAN ends in # and in +", marks, (wins, next.in_check() && !wins))
    })
}

fn is_marked_as_won(position: &Position<'_>) -> bool {
    let is_royal = position.rules().set().side(position.turn()).king.role == Role::Royal;
    position.outcome(1).is_some_and(|outcome| match outcome.reason {
        Reason::Checkmate | Reason::KingGoal | Reason::KingLost | Reason::Checks | Reason::Extinction => true,
        Reason::Stalemate => !is_royal && outcome.result.winner().is_some(),
        Reason::Sentence => outcome.result.winner().is_some(),
        _ => false,
    })
}

/// A needlessly long SAN would read back too.
fn san_is_spelled_as_specified(model: &Model, position: &Position<'_>) -> Verdict {
    let board = model.board(&position.general().setup());
    let turns = model.turns(&board);
    let by_uci: HashMap<String, _> = turns.iter().map(|turn| (model.uci(&board, turn), turn)).collect();
    each_move(&sample(position, &position.legal_moves()), |mv| {
        let expected = by_uci.get(&position.uci(mv)).map(|turn| model.san(turn, &turns));
        same("the move's SAN", Some(position.san(mv).trim_end_matches(['+', '#'])), expected.as_deref())
    })
}

fn pgn_reads_back(game: &Game<'_>) -> Verdict {
    let result = game.outcome().map(|outcome| outcome.result);
    let is_scored = game.position().hash() % 2 == 0;
    let scores: Vec<i16> = game.plies().filter(|_| is_scored).map(|(position, _)| position.hash() as i16 / 2).collect();
    let text = pgn::write(game, &[AWKWARD_TAG], &scores, result);

    let games: Vec<_> = read("the PGN", pgn::read(&format!("{text}\n{text}")).collect::<Result<_, _>>())?;
    same("the number of games in a PGN of two", games.len(), 2)?;
    let written = &games[1];
    same("the PGN's tag", written.tag(AWKWARD_TAG.0), Some(AWKWARD_TAG.1))?;
    same("the PGN's result and scores", (written.result, written.scores()), (result, scores))?;
    let replayed = read("the PGN", written.play(game.start().rules()))?;
    same("the PGN's game", (replayed.start(), replayed.moves()), (game.start(), game.moves()))
}
