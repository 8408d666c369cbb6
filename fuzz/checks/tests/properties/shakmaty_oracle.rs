//! The games that shakmaty knows, against it. That crate is GPL, so this lives with the tests and the fuzz target
//! borrows it.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use rulesmith_checks::invariants::{Failure, Invariant, Verdict, each_move, same, same_moves};
use rulesmith_checks::{Subject, Unstructured, played_game, targets, violation_at};
use rulesmith_rules::{Position, Reason, RuleSet};
use shakmaty::fen::Fen;
use shakmaty::san::SanPlus;
use shakmaty::uci::UciMove;
use shakmaty::variant::{Variant, VariantPosition};
use shakmaty::{CastlingMode, EnPassantMode, Position as _, PositionError, PositionErrorKinds};

pub static ORACLES: LazyLock<[Oracle; 8]> = LazyLock::new(|| {
    let games = [
        ("chess", Variant::Chess),
        ("chess960", Variant::Chess),
        ("three-check", Variant::ThreeCheck),
        ("horde", Variant::Horde),
        ("antichess", Variant::Antichess),
        ("atomic", Variant::Atomic),
        ("racing-kings", Variant::RacingKings),
        ("crazyhouse", Variant::Crazyhouse),
    ];
    games.map(|(name, variant)| Oracle { subject: Subject::new(&RuleSet::load(name).unwrap()).unwrap(), variant })
});

/// A built-in, and what shakmaty calls it.
pub struct Oracle {
    pub subject: Subject,
    variant: Variant,
}

impl Oracle {
    /// Holds a generated game to shakmaty, and says how many of its positions were compared.
    pub fn compare(&self, u: &mut Unstructured<'_>) -> usize {
        let invariant = Shakmaty { variant: self.variant, compared: AtomicUsize::new(0) };
        targets::these_rules(&invariant, &self.subject, u);
        invariant.compared.into_inner()
    }

    /// The same for a whole game from the start.
    pub fn compare_whole_game(&self, u: &mut Unstructured<'_>) -> usize {
        let invariant = Shakmaty { variant: self.variant, compared: AtomicUsize::new(0) };
        let game = played_game(u, self.subject.rules(), 300);
        for position in game.plies().map(|(position, _)| position).chain([game.position().clone()]) {
            assert_eq!(violation_at(&invariant, &self.subject, &position), None);
        }
        invariant.compared.into_inner()
    }
}

struct Shakmaty {
    variant: Variant,
    compared: AtomicUsize,
}

impl Invariant for Shakmaty {
    fn name(&self) -> &'static str {
        "shakmaty"
    }

    fn check_position(&self, subject: &Subject, position: &Position<'_>) -> Verdict {
        // Shrinking tries rule sets with fewer keys, which are other games.
        if !ORACLES.iter().any(|oracle| self.is_for(oracle, subject))
            || is_past_its_end(position)
            || is_beyond_its_crazyhouse(position)
        {
            return Ok(());
        }
        let mode = CastlingMode::from_chess960(subject.rules().is_chess960());
        let Some(theirs) = read(self.variant, &position.fen(), mode)? else { return Ok(()) };
        self.compared.fetch_add(1, Ordering::Relaxed);
        same("whether the mover is in check", position.in_check(), theirs.is_check())?;
        same_ending(position, &theirs)?;
        same_moves_and_successors(position, &theirs, mode)
    }
}

impl Shakmaty {
    fn is_for(&self, oracle: &Oracle, subject: &Subject) -> bool {
        oracle.variant == self.variant && oracle.subject.rules().set().same_rules(subject.rules().set())
    }
}

/// No game goes on to the turn after a side has lost its last piece, and shakmaty would play on there.
fn is_past_its_end(position: &Position<'_>) -> bool {
    position.general().occupied_by(!position.turn()).is_empty()
}

/// shakmaty reads no FEN with more pieces in hand than a board has squares, and a capture adds one. Nor does it keep
/// the `~` of a pawn, or of a piece that castles.
fn is_beyond_its_crazyhouse(position: &Position<'_>) -> bool {
    let (diagram, rooks) = (position.general().figures(), position.general().castling_rooks());
    let mut promoted = diagram.figures.iter().filter(|(_, figure)| figure.is_promoted);
    promoted.any(|&(square, figure)| "PK".contains(figure.letter.capital) || rooks.has(square))
        || diagram.hands.is_some_and(|hands| hands.len() >= 64)
}

/// `None` for a position that no game of the variant reaches, for which shakmaty makes no promise.
fn read(variant: Variant, fen: &str, mode: CastlingMode) -> Result<Option<VariantPosition>, Failure> {
    let fen: Fen = fen.parse().map_err(|error| Failure::new(format!("shakmaty cannot read the FEN: {error}")))?;
    match VariantPosition::from_setup(variant, fen.into_setup(), mode).or_else(PositionError::ignore_too_much_material)
    {
        Ok(position) => Ok(Some(position)),
        Err(error) if unreachable_kinds(variant).contains(error.kinds()) => Ok(None),
        Err(error) => Err(Failure::new(format!("shakmaty refuses the position: {error}"))),
    }
}

/// What shakmaty refuses and rulesmith plays on from.
fn unreachable_kinds(variant: Variant) -> PositionErrorKinds {
    PositionErrorKinds::IMPOSSIBLE_CHECK
        | match variant {
            // Both sides have given three checks.
            Variant::ThreeCheck => PositionErrorKinds::VARIANT,
            // There are more pieces than a set has, a king is in hand, or a right to castle is one of Chess960.
            Variant::Crazyhouse => {
                PositionErrorKinds::VARIANT
                    | PositionErrorKinds::TOO_MUCH_MATERIAL
                    | PositionErrorKinds::TOO_MANY_KINGS
                    | PositionErrorKinds::INVALID_CASTLING_RIGHTS
            }
            // The side that has just moved has no king.
            Variant::Atomic => PositionErrorKinds::MISSING_KING,
            // There are pawns or castling rights, or Black is to move with both kings on the goal.
            Variant::RacingKings => {
                PositionErrorKinds::VARIANT
                    | PositionErrorKinds::INVALID_EP_SQUARE
                    | PositionErrorKinds::INVALID_CASTLING_RIGHTS
            }
            _ => PositionErrorKinds::empty(),
        }
}

fn same_ending(position: &Position<'_>, theirs: &VariantPosition) -> Verdict {
    same("whether the game has ended suddenly", position.sudden_outcome().is_some(), theirs.is_variant_end())?;
    let outcome = position.outcome(1);
    if !theirs.is_variant_end() {
        let endings = [
            (Reason::Checkmate, theirs.is_checkmate()),
            (Reason::Stalemate, theirs.is_stalemate()),
            (Reason::InsufficientMaterial, theirs.is_insufficient_material()),
            (
                Reason::QuietMoves,
                position.rules().set().draws.quiet_plies.is_some_and(|limit| theirs.halfmoves() >= limit),
            ),
        ];
        let ending = endings.into_iter().find_map(|(reason, holds)| holds.then_some(reason));
        same("the ending", outcome.map(|outcome| outcome.reason), ending)?;
    }
    // In shakmaty the draw by quiet moves has to be claimed.
    let result = outcome.filter(|outcome| outcome.reason != Reason::QuietMoves).map(|outcome| outcome.result);
    same("the result", result.map(|result| result.to_string()), theirs.outcome().known().map(|end| end.to_string()))
}

fn same_moves_and_successors(position: &Position<'_>, theirs: &VariantPosition, mode: CastlingMode) -> Verdict {
    let moves = position.legal_moves();
    let expected = theirs.legal_moves().iter().map(|mv| mv.to_uci(mode).to_string()).collect();
    same_moves(moves.iter().map(|&mv| position.uci(mv)).collect(), expected, "shakmaty")?;
    each_move(&moves, |mv| {
        let (mut next, mut their_next) = (position.clone(), theirs.clone());
        let their_move = position.uci(mv).parse::<UciMove>().unwrap().to_move(theirs).unwrap();
        let their_san = SanPlus::from_move_and_play_unchecked(&mut their_next, their_move);
        same("its SAN", position.san(mv), their_san.to_string())?;
        next.make(mv);
        let expected = Fen::from_position(&their_next, EnPassantMode::Legal).to_string();
        same("the FEN after it", with_sorted_hands(&next.fen()), with_sorted_hands(&expected))
    })
}

/// shakmaty lists a hand from the pawn up, and rulesmith, like Fairy-Stockfish, from the queen down.
fn with_sorted_hands(fen: &str) -> String {
    let mut letters = Vec::from_iter(fen.chars());
    if let Some((open, close)) = fen.find('[').zip(fen.find(']')) {
        letters[open + 1..close].sort_unstable();
    }
    String::from_iter(letters)
}
