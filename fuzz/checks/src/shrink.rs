//! Making a case smaller while it still shows what it showed.

use rulesmith_rules::general::{BitBoard, Piece, Setup, Square};
use rulesmith_rules::{Color, RuleSet, Rules, Setting};

use crate::case::{Case, positions};
use crate::grid::Grid;

/// Up to this many pieces, two are also removed at once: a piece often stays only because it shields another.
const FEW_PIECES: usize = 10;

/// Takes the first of the `simpler` values that `still_shows` the finding, until none does.
fn descend<T>(mut best: T, simpler: impl Fn(&T) -> Vec<T>, still_shows: impl Fn(&T) -> bool) -> T {
    while let Some(next) = simpler(&best).into_iter().find(&still_shows) {
        best = next;
    }
    best
}

/// Removes pieces, rights and counts, and gives White the move if the colours can swap.
pub(crate) fn setup(grid: Grid, setup: Setup, still_shows: impl Fn(&Setup) -> bool) -> Setup {
    descend(setup, |setup| simpler_setups(grid, setup), still_shows)
}

/// Drops moves from both ends of the game, and then simplifies its setup.
pub(crate) fn case(rules: &Rules, case: Case, still_shows: impl Fn(&Case) -> bool) -> Case {
    let simpler = |case: &Case| {
        let setups = simpler_setups(Grid::of(rules.set()), &case.setup)
            .into_iter()
            .map(|setup| Case { setup, moves: case.moves.clone() });
        shorter_games(rules, case).into_iter().chain(setups).collect()
    };
    descend(case, simpler, still_shows)
}

/// Drops sentences, counters and marks, and takes keys back to what they are in chess.
pub(crate) fn rule_set(set: RuleSet, still_shows: impl Fn(&RuleSet) -> bool) -> RuleSet {
    let simpler = |set: &RuleSet| {
        let plainer = key_settings(set).into_iter().filter_map(|setting| without(set, &setting));
        with_fewer_sentences(set).into_iter().chain(plainer).collect()
    };
    descend(set, simpler, still_shows)
}

/// The keys that differ from chess, without the sentences, counters and marks.
pub(crate) fn key_settings(set: &RuleSet) -> Vec<Setting> {
    let mut keys = set.clone();
    keys.sides.iter_mut().for_each(|side| side.sentences.clear());
    (keys.counters, keys.marks) = (Vec::new(), Vec::new());
    keys.settings()
}

fn with_fewer_sentences(set: &RuleSet) -> Vec<RuleSet> {
    let edited = |edit: &dyn Fn(&mut RuleSet)| {
        let mut copy = set.clone();
        edit(&mut copy);
        // A sentence may need a declaration, and only reading it again says so.
        RuleSet::from_line(&copy.to_line()).ok()
    };
    let mut sets = Vec::new();
    for side in 0..Color::NUM {
        let indices = 0..set.sides[side].sentences.len();
        sets.extend(indices.filter_map(|index| edited(&|set| _ = set.sides[side].sentences.remove(index))));
    }
    sets.extend((0..set.counters.len()).filter_map(|index| edited(&|set| _ = set.counters.remove(index))));
    sets.extend((0..set.marks.len()).filter_map(|index| edited(&|set| _ = set.marks.remove(index))));
    sets
}

/// The rule set with one key as in chess, unless another key depends on it.
pub(crate) fn without(set: &RuleSet, setting: &Setting) -> Option<RuleSet> {
    let reverted = RuleSet::from_line(&format!("{}+{}={}", set.to_line(), setting.key, setting.default)).ok()?;
    (!reverted.same_rules(set)).then_some(reverted)
}

/// How large a setup looks. Of two with as many pieces, the one with White to move is easier to read.
pub(crate) fn size(setup: &Setup) -> (usize, usize) {
    let held: usize = setup.hands.iter().flatten().map(|&count| usize::from(count)).sum();
    (setup.squares.iter().flatten().count() + held, setup.turn as usize)
}

fn shorter_games(rules: &Rules, case: &Case) -> Vec<Case> {
    let plies = case.moves.len();
    let cuts = || std::iter::successors(Some(plies), |cut| Some(cut / 2)).take_while(|&cut| cut > 0);
    let mut games: Vec<Case> =
        cuts().map(|cut| Case { setup: case.setup.clone(), moves: case.moves[..plies - cut].to_vec() }).collect();
    if let Some(game) = case.game(rules) {
        let starts: Vec<Setup> = positions(&game).map(|position| position.general().setup()).collect();
        games.extend(cuts().map(|cut| Case { setup: starts[cut].clone(), moves: case.moves[cut..].to_vec() }));
    }
    games
}

fn simpler_setups(grid: Grid, setup: &Setup) -> Vec<Setup> {
    let edited = |edit: &dyn Fn(&mut Setup)| {
        let mut copy = setup.clone();
        edit(&mut copy);
        copy
    };
    let remove = |setup: &mut Setup, square: Square| {
        setup.squares[square as usize] = None;
        setup.castling_rooks -= square.bitboard();
        setup.promoted -= square.bitboard();
        setup.gates -= square.bitboard();
    };
    let occupied = Square::ALL.into_iter().filter(|&square| setup.squares[square as usize].is_some());
    let (kings, others): (Vec<Square>, Vec<Square>) =
        occupied.partition(|&square| matches!(setup.squares[square as usize], Some((_, Piece::King))));

    let mut setups = vec![
        edited(&|setup| (setup.en_passant, setup.double_stepped) = (None, None)),
        edited(&|setup| setup.castling_rooks = BitBoard::EMPTY),
        edited(&|setup| setup.halfmove_clock = 0),
        edited(&|setup| setup.fullmove_number = 1),
        edited(&|setup| setup.checks_given[Color::White as usize] = 0),
        edited(&|setup| setup.checks_given[Color::Black as usize] = 0),
        edited(&|setup| setup.draw_holder = None),
        edited(&|setup| (setup.step, setup.again) = (Setup::default().step, None)),
        edited(&|setup| setup.ended = None),
        edited(&|setup| setup.unmoved = setup.unmoved.map(|_| BitBoard::EMPTY)),
        edited(&|setup| setup.promoted = BitBoard::EMPTY),
        edited(&|setup| (setup.gates, setup.castling_rooks) = (BitBoard::EMPTY, BitBoard::EMPTY)),
    ];
    for side in 0..Color::NUM {
        for (kind, &count) in setup.hands[side].iter().enumerate().filter(|&(_, &count)| count > 0) {
            setups.extend([0, count / 2].map(|fewer| edited(&|setup| setup.hands[side][kind] = fewer)));
        }
        for name in setup.counters.keys() {
            setups.push(edited(&|setup| _ = setup.counters.get_mut(name).map(|values| values[side] = 0)));
        }
        for (name, sets) in &setup.marks {
            let few = sets[side].into_iter().filter(|_| sets[side].len() as usize <= FEW_PIECES).map(Square::bitboard);
            for squares in [BitBoard::FULL].into_iter().chain(few) {
                setups.push(edited(&|setup| _ = setup.marks.get_mut(name).map(|sets| sets[side] -= squares)));
            }
        }
    }
    setups
        .extend(setup.castling_rooks.into_iter().map(|rook| edited(&|setup| setup.castling_rooks -= rook.bitboard())));
    setups.retain(|simpler| simpler != setup);
    setups.extend(others.iter().chain(&kings).map(|&square| edited(&|setup| remove(setup, square))));
    if others.len() <= FEW_PIECES {
        for (index, &first) in others.iter().enumerate() {
            let without_both = |&second| edited(&|setup| [first, second].into_iter().for_each(|at| remove(setup, at)));
            setups.extend(others[index + 1..].iter().map(without_both));
        }
    }
    setups.extend((setup.turn == Color::Black).then(|| grid.flipped(setup)));
    setups
}
