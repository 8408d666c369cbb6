//! Unmaking restores everything, and what making updates equals what would be computed afresh.

use std::collections::HashMap;
use std::fmt::Debug;

use rulesmith_rules::general::{Changes, Piece, Placed, Setup, Square};
use rulesmith_rules::{Game, Move, Position};

use super::{Failure, Invariant, Verdict, each_move, require, same};
use crate::Subject;
use crate::case::{positions, sample};

/// Make and unmake restore everything, and the incremental hash equals a fresh one, over whole games.
#[derive(Clone, Copy, Debug)]
pub struct MakeUnmake;

impl Invariant for MakeUnmake {
    fn name(&self) -> &'static str {
        "make-unmake"
    }

    fn check_position(&self, _: &Subject, position: &Position<'_>) -> Verdict {
        each_move(&sample(position, &position.legal_moves()), |mv| make_and_unmake(position, mv))?;
        pass_and_unmake(position)
    }

    fn check_game(&self, _: &Subject, game: &Game<'_>) -> Verdict {
        let history: Vec<Position<'_>> = positions(game).collect();
        let mut unwound = game.clone();
        for (earlier, &mv) in history.iter().zip(game.moves()).rev() {
            same("the move that is taken back", unwound.undo(), Some(mv))?;
            same("the position after taking a move back", unwound.position(), earlier)?;
        }
        same("the move that is taken back at the start", unwound.undo(), None)?;
        same("the history at the start", unwound.repeatable(), &[game.start().hash()])?;
        hashes_tell_apart(&history)
    }
}

fn make_and_unmake(position: &Position<'_>, mv: Move) -> Verdict {
    let mut moved = position.clone();
    let undo = moved.make(mv);
    same("the list of changes that making reports", undo.changes(), &position.changes(mv))?;

    let (before, after) = (position.general().setup(), moved.general().setup());
    changes_explain(&position.general().changes(mv), &before, &after)?;
    equals_a_fresh_one(&moved)?;
    let is_foreseeable = !position.rules().set().has_sentences() && position.rules().set().marks.is_empty();
    if is_foreseeable && standing(&after) == standing(&before) && after.en_passant.is_none() {
        same("the hash that is foreseen", position.likely_hash_after(mv), moved.hash())?;
    }
    moved.unmake(&undo);
    require(moved == *position, "unmaking does not restore the position")
}

/// What a position keeps from move to move, besides its pieces and clocks.
fn standing(setup: &Setup) -> impl PartialEq + Debug + use<> {
    (
        setup.castling_rooks,
        setup.checks_given,
        setup.draw_holder,
        setup.hands,
        setup.promoted,
        setup.gates,
        setup.unmoved,
    )
}

fn changes_explain(changes: &Changes, before: &Setup, after: &Setup) -> Verdict {
    let (mut squares, mut hands) = (before.squares, before.hands.map(|hand| hand.map(i32::from)));
    let removed = changes.removed().iter().map(|placed| (placed, -1));
    for (&Placed { color, piece, square }, amount) in removed.chain(changes.added().iter().map(|placed| (placed, 1))) {
        if square == Square::Hand {
            hands[color as usize][piece as usize] += amount;
        } else if amount < 0 {
            same("a piece that the changes remove", Some((color, piece)), squares[square as usize].take())?;
        } else {
            same("what stands where the changes add a piece", squares[square as usize].replace((color, piece)), None)?;
        }
    }
    // A piece that goes to a full hand is lost.
    let hands = hands.map(|hand| hand.map(|count| count.min(u8::MAX.into())));
    require(squares == after.squares, "the board is not what the move's changes say")?;
    require(hands == after.hands.map(|hand| hand.map(i32::from)), "the hands are not what the move's changes say")
}

fn pass_and_unmake(position: &Position<'_>) -> Verdict {
    let mut passed = position.clone();
    let undo = passed.pass();
    let may_pass = !position.is_pressed() && position.sudden_outcome().is_none();
    same("whether the turn can be passed", undo.is_some(), may_pass)?;
    if let Some(undo) = undo {
        let (before, after) = (position.general().setup(), passed.general().setup());
        let found = (after.squares, after.turn, standing(&after), after.en_passant);
        let expected = (before.squares, !before.turn, standing(&before), None);
        require(found == expected, "passing does more than hand the turn over")?;
        equals_a_fresh_one(&passed)?;
        passed.unmake(&undo);
    }
    require(passed == *position, "unmaking a pass does not restore the position")
}

fn equals_a_fresh_one(position: &Position<'_>) -> Verdict {
    let fresh = position
        .rules()
        .general()
        .position(&position.general().setup())
        .map_err(|error| Failure::new(format!("the position that is made is refused: {error}")))?;
    same("the incremental hash", position.hash(), fresh.hash())?;
    require(*position == fresh, "the position that is made differs from the same one set up afresh")
}

/// Among the positions of a game and their near twins, two have the same hash only if they count as a repetition.
fn hashes_tell_apart(history: &[Position<'_>]) -> Verdict {
    let edits: [fn(&mut Setup); 18] = [
        |_| {},
        |setup| setup.turn = !setup.turn,
        |setup| setup.en_passant = None,
        |setup| setup.double_stepped = setup.double_stepped.and_then(|pawn| pawn.try_offset(2, 0)),
        |setup| setup.checks_given = [setup.checks_given[1], setup.checks_given[0].saturating_sub(1)],
        |setup| setup.draw_holder = Some(!setup.draw_holder.unwrap_or(setup.turn)),
        |setup| setup.castling_rooks = setup.castling_rooks.into_iter().skip(1).collect(),
        |setup| setup.squares.iter_mut().flatten().for_each(|(color, _)| *color = !*color),
        |setup| setup.counters.values_mut().for_each(|values| values.reverse()),
        |setup| setup.marks.values_mut().for_each(|sets| sets.reverse()),
        |setup| {
            setup.marks.values_mut().take(1).for_each(|sets| *sets = sets.map(|set| set.into_iter().skip(1).collect()));
        },
        |setup| setup.unmoved = setup.unmoved.map(|set| set.into_iter().skip(1).collect()),
        |setup| setup.step += 1,
        |setup| (setup.ended, setup.again) = (None, None),
        |setup| setup.hands.reverse(),
        |setup| setup.hands[0][Piece::Pawn as usize] ^= 1,
        |setup| setup.promoted = setup.promoted.into_iter().skip(1).collect(),
        |setup| setup.gates = setup.gates.into_iter().skip(1).collect(),
    ];
    let mut seen = HashMap::new();
    for (position, edit) in history.iter().flat_map(|position| edits.map(|edit| (position, edit))) {
        let mut setup = position.general().setup();
        (setup.halfmove_clock, setup.fullmove_number) = (0, 1);
        edit(&mut setup);
        if let Ok(twin) = position.rules().general().position(&setup) {
            same("a position with the hash of another", &twin, seen.entry(twin.hash()).or_insert(twin.clone()))?;
        }
    }
    Ok(())
}
