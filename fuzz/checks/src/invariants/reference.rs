//! The fast code against the naive model.

use std::collections::HashMap;

use rulesmith_rules::general::{BitBoard, Piece, Setup, Square};
use rulesmith_rules::{Color, Game, Move, Position};

use super::{Failure, Invariant, Verdict, each_move, require, same, same_moves};
use crate::case::{after, sample, squares, tag_names};
use crate::raw_fen::{named_fields, raw_fen};
use crate::reference::{Action, Board, Model, Motion, Turn};
use crate::{Subject, chess_setup};

/// Moves, successors, tags, checks, outcomes and the validity of setups agree with the reference model.
#[derive(Clone, Copy, Debug)]
pub struct Reference;

impl Invariant for Reference {
    fn name(&self) -> &'static str {
        "reference"
    }

    fn check_rules(&self, subject: &Subject) -> Verdict {
        let (rules, count) = (&subject.rules, subject.rules.start_count());
        [0, 1, count / 3, count - 1].into_iter().filter(|_| rules.set().shuffle.enabled).try_for_each(|number| {
            let start = rules.start_numbered(number);
            // If no order is a valid position, `start` itself is left.
            let is_allowed = subject.model.is_shuffled_start(&start.general().setup()) || start == rules.start();
            require(is_allowed, &format!("the start {} is no order that `[shuffle]` allows", start.fen()))
        })
    }

    fn check_setup(&self, subject: &Subject, setup: &rulesmith_rules::Setup) -> Verdict {
        self.check_general_setup(subject, &chess_setup::to_general(setup))
    }

    fn check_general_setup(&self, subject: &Subject, setup: &Setup) -> Verdict {
        match (subject.rules.general().position(setup), subject.model.accept(setup)) {
            (Ok(position), Ok(board)) => {
                same_position(&subject.model, "the position that is set up", &position, &board)
            }
            (Err(_), Err(_)) => Ok(()),
            (Ok(_), Err(fault)) => Err(Failure::new(format!("the setup is accepted despite its fault ({fault:?})"))),
            (Err(error), Ok(_)) => Err(Failure::new(format!("a valid setup is refused: {error}"))),
        }
    }

    fn check_position(&self, subject: &Subject, position: &Position<'_>) -> Verdict {
        let (model, board) = (&subject.model, subject.model.board(&position.general().setup()));
        if model.needs_interpreter() {
            let (fen, fields) = (position.fen(), named_fields(&model.setup(&board), model));
            same("the end of the FEN", &fen[fen.len().saturating_sub(fields.len())..], &fields)?;
            same("the setup", position.general().setup(), model.setup(&board))?;
        }
        same("whether the mover is in check", position.in_check(), model.in_check(&board, board.turn()))?;

        let (moves, turns) = (position.legal_moves(), model.turns(&board));
        let listed: Vec<String> = moves.iter().map(|&mv| position.uci(mv)).collect();
        let expected: Vec<String> = turns.iter().map(|turn| model.uci(&board, turn)).collect();
        same_moves(listed, expected.clone(), "the reference model")?;

        let by_uci: HashMap<String, &Turn> = expected.into_iter().zip(&turns).collect();
        each_move(&sample(position, &moves), |mv| same_turn(model, position, mv, &board, by_uci[&position.uci(mv)]))?;
        same("whether the mover is pressed", position.is_pressed(), model.is_pressed(&board, &turns))?;
        same("the result of a draw", position.result_if_drawn(), model.result_if_drawn(&board))?;
        let named = position.sudden_outcome().map(|outcome| (outcome, position.reason_name(outcome.reason)));
        same("the sudden outcome", named, model.named_sudden_outcome(&board))?;
        same("the outcome", position.outcome(1), model.outcome(&[], &board, &turns))
    }

    fn check_game(&self, subject: &Subject, game: &Game<'_>) -> Verdict {
        let model = &subject.model;
        let mut replay = Game::new(game.start().clone());
        let mut earlier = Vec::new();
        for &mv in game.moves() {
            earlier.push(model.board(&replay.position().general().setup()));
            replay.play(mv);
            let board = model.board(&replay.position().general().setup());
            // Without a repetition, the outcome is that of the position alone, which has been checked.
            let expected = if earlier.iter().any(|other| other.repeats(&board)) {
                model.outcome(&earlier, &board, &model.turns(&board))
            } else {
                replay.position().outcome(1)
            };
            same("the game's outcome", replay.outcome(), expected)?;
        }
        // These cost more than all the rest, so one position of the game stands for the others.
        Color::ALL.into_iter().try_for_each(|color| {
            same_attackers(model, game.position(), color)?;
            if !model.set().has_sentences() {
                same_geometry(model, game.position(), color)?;
            }
            if model.needs_interpreter() {
                return Ok(());
            }
            same_reaches(model, game.position(), color)?;
            same_features(model, game.position(), color)
        })
    }
}

fn same_position(model: &Model, what: &str, position: &Position<'_>, board: &Board) -> Verdict {
    if model.board(&position.general().setup()) == *board {
        return Ok(());
    }
    let expected = raw_fen(&model.setup(board), model);
    Err(Failure::new(format!("{what} is {} and should be {expected}", position.fen())))
}

fn same_turn(model: &Model, position: &Position<'_>, mv: Move, board: &Board, turn: &Turn) -> Verdict {
    same_position(model, "the position after the move", &after(position, mv), &turn.after)?;
    same(
        "the moving piece",
        squares(mv).map(|_| mv.general().piece),
        (!turn.motion.is_instead()).then_some(turn.piece),
    )?;
    if let Some(choice) = &turn.choice {
        same("the set of chosen squares", position.general().chosen(mv), choice.squares.iter().copied().collect())?;
    }
    same("the victim", position.general().victim(mv).map(|victim| (victim.color, victim.piece)), turn.captured)?;
    same("whether it castles", mv.is_castling(), matches!(turn.motion, Motion::Castling(_)))?;
    same("whether it takes en passant", mv.is_en_passant(), turn.motion == Motion::EnPassant)?;

    let tags = position.tags(mv);
    let expected = model.tags(board, turn);
    same("whether the move has no tag", tags.is_empty(), expected.is_empty())?;
    same("the list of tags", tag_names(position, mv), expected)?;
    let announced = if tags.is_empty() { tags } else { position.rules().tags() };
    require(tags | announced == announced, "the rule set does not announce a tag")
}

/// The attacks from which a player evaluates a position on the board of chess.
fn same_reaches(model: &Model, position: &Position<'_>, color: Color) -> Verdict {
    let board = model.board(&position.general().setup());
    rulesmith_rules::Piece::ALL.into_iter().try_for_each(|piece| {
        let origins = position.general().pieces(color, piece.into()).into_iter();
        let reaches = Vec::from_iter(origins.map(|from| model.attacked_from(&board, from)));
        if piece == rulesmith_rules::Piece::Pawn {
            let expected: BitBoard = reaches.iter().copied().flatten().collect();
            same("the set of squares that pawns attack", position.pawn_attacks(color).into(), expected)?;
        }
        let mut visited = Vec::new();
        position.each_reach(color, piece, |reach| visited.push(reach.into()));
        same("the reach of one kind of piece", visited, reaches)
    })
}

fn same_attackers(model: &Model, position: &Position<'_>, color: Color) -> Verdict {
    let board = model.board(&position.general().setup());
    let reaches = Vec::from_iter(board.pieces(color).map(|(from, _)| (from, model.attacked_from(&board, from))));
    model.squares.into_iter().try_for_each(|square| {
        let expected = reaches.iter().filter(|(_, reach)| reach.has(square)).map(|&(from, _)| from).collect();
        same("the set of a square's attackers", position.general().attackers(square, color), expected)
    })
}

/// What each kind of piece would do from one square and to it, with the position's pieces as blockers.
fn same_geometry(model: &Model, position: &Position<'_>, color: Color) -> Verdict {
    let (rules, blockers) = (position.rules().general(), position.general().occupied() | !model.squares);
    let index = position.hash() % u64::from(model.squares.len());
    let square = model.squares.into_iter().nth(index as usize).expect("the index is below their number");
    let blocks = |square| blockers.has(square);
    for &piece in &model.pieces {
        // No pawn is ever to move where it must promote, so nothing is promised of its moves from there.
        let may_stand = |&from: &Square| piece != Piece::Pawn || !model.is_barred_last_rank(color, from);
        let standing: BitBoard = model.squares.into_iter().filter(may_stand).collect();
        let attacks_it = |&from: &Square| model.reaches(Action::Capture, (color, piece), (from, square), blocks);
        let origins = standing.into_iter().filter(attacks_it).collect();
        same("the set of an attack's origins", rules.origins(color, piece, square, blockers) & standing, origins)?;
        if standing.has(square) {
            let reach = |action| model.reach(action, (color, piece), square, blocks);
            let (attacks, steps) =
                (rules.attacks(color, piece, square, blockers), rules.steps(color, piece, square, blockers));
            same("the set of a piece's attacks", attacks & model.squares, reach(Action::Capture))?;
            same("the set of a piece's steps", steps & model.squares, reach(Action::Move))?;
        }
    }
    Ok(())
}

fn same_features(model: &Model, position: &Position<'_>, color: Color) -> Verdict {
    let mut features = Vec::new();
    position.features(color, |feature, amount| features.push((feature, amount as usize)));
    features.retain(|&(feature, amount)| amount != 0 && feature.index() < Model::DEFINED_FEATURES);
    features.sort_by_key(|(feature, _)| feature.index());
    let named: Vec<_> = features.into_iter().map(|(feature, amount)| (feature.name(), amount)).collect();
    same("the list of features", named, model.features(&model.board(&position.general().setup()), color))
}
