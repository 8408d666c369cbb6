use rulesmith_checks::Diff;
use rulesmith_rules::{Example, Game};

use crate::{of_kind, on_threads, pieces, position, rules};

fn differences(first: &str, second: &str, cases: u64) -> Vec<Example> {
    let mut diff = Diff::new(&rules(first), &rules(second), 1);
    diff.run(cases);
    diff.differences()
}

/// A base, and for each of its keys the smallest change that we could think of.
const ONE_KEY_APART: [(&str, &[&str]); 13] = [
    (
        "chess",
        &[
            "start=chess960",
            "start='4k3/8/8/8/8/8/8/R3K3 w - - 0 1'",
            "draws.repetitions=4",
            "draws.quiet_plies=101",
            "black.pawn.double_step_ranks=[2,6]",
            "black.pawn.sideways=true",
            "black.pawn.backward=true",
            "black.pawn.promotions=[queen,rook,knight]",
            "black.castling.allowed=false",
            "black.castling.from_move=2",
            "black.capture.own_pieces=true",
            "black.goal.stalemate=loss",
            "black.goal.king_squares=[a8]",
            "black.pieces.knight=NG",
            "black.pieces.bishop=BA",
            "black.pieces.rook=RD",
            "black.pieces.queen=QG",
            "black.rebirth.enabled=true",
            "black.pass_through.enabled=true",
            "black.poison.enabled=true",
            "draws.repetitions=off",
            "draws.quiet_plies=off",
            "black.pawn.steps=[forward,backward-diagonal]",
            "black.pawn.captures=[forward-diagonal,backward]",
            "black.pawn.first_rank=true",
            "black.promotion.h=[queen,rook,knight]",
            "black.pieces.king=KfD",
            "black.pieces.knight=N2",
            "black.pieces.rook=R6",
            "black.pieces.bishop=BcA",
            "black.capture.compulsory=true",
            "black.blast.enabled=true",
            "black.king.role=capturable",
            "black.king.role=absent",
            "black.check.to_win=99",
            "black.check.allowed=false",
            "black.extinction.enabled=true",
            "black.scoring.wins_draws=first-check",
            "black.scoring.repetition=quarter",
            "black.scoring.bare_king=three-quarters",
        ],
    ),
    (
        "rebirth",
        &[
            "black.rebirth.pieces=[pawn,bishop,rook]",
            "black.rebirth.pieces=[rook,bishop]",
            "black.rebirth.keep=[pawn]",
            "black.rebirth.result=knight",
            "black.rebirth.lines=[diagonal,orthogonal]",
            "black.rebirth.when=always",
            "black.rebirth.guard=after",
            "black.rebirth.guard=never",
            "black.rebirth.check=after",
            "black.rebirth.check=never",
        ],
    ),
    (
        "chessreformed",
        &[
            "black.pass_through.pieces=[rook,bishop]",
            "black.pass_through.when=always",
            "black.poison.pieces=[pawn,queen]",
            "black.poison.ranks=[7,2]",
            "black.poison.immune=[]",
            "black.poison.immune=[king,knight]",
        ],
    ),
    ("atomic", &["black.blast.immune=[pawn,knight]"]),
    ("three-check", &["black.check.to_win=4"]),
    ("extinction", &["black.extinction.when=all", "black.extinction.result=win", "black.extinction.pieces=[king]"]),
    ("racing-kings", &["black.goal.last_word=false"]),
    ("graded-wins", &["black.scoring.bare_king=win", "black.scoring.bare_king_ends=false"]),
    ("king.role=capturable", &["black.king.loss=any", "black.king.role=ordinary"]),
    ("scoring.wins_draws=first-check", &["scoring.wins_draws=last-capture"]),
    ("no-castling-10", &["castling.from_move=12"]),
    ("king-of-the-hill", &["goal.king_squares=[d4,e4,d5]"]),
    ("draws.repetitions=20", &["draws.repetitions=21"]),
];

#[test]
fn rule_sets_that_differ_in_one_key_are_told_apart() {
    for (base, key) in ONE_KEY_APART.iter().flat_map(|(base, keys)| keys.iter().map(move |key| (base, key))) {
        let mut diff = Diff::new(&rules(base), &rules(&format!("{base}+{key}")), 1);
        while diff.differences().is_empty() {
            assert!(diff.cases() < 20_000, "{key} makes no difference to {base}");
            diff.run(500);
        }
    }
}

#[test]
fn other_spellings_of_one_game_show_no_difference() {
    assert_eq!(differences("rebirth", "rebirth+pieces.queen=RB+pieces.bishop=BF", 5000), []);
    assert_eq!(differences("chess", "pieces.rook=WW+pieces.knight=fhNbhN+pieces.king=Q1", 5000), []);
}

#[test]
fn a_draw_that_one_side_wins_is_a_difference_before_the_game_ends() {
    let found = differences("chess", "armageddon", 500);
    let caption = &of_kind(&found, "A draw has another result").caption;
    assert!(caption.contains("as a draw under chess, and as a win for Black under armageddon"), "{caption}");
}

#[test]
fn a_repetition_may_differ_only_in_its_result() {
    let found = differences("chess", "scoring.repetition=loss", 500);
    let caption = &of_kind(&found, "Another outcome: repetition has another result").caption;
    assert!(caption.contains("drawn by repetition under chess, and White has won by repetition"), "{caption}");
}

#[test]
fn a_move_that_differs_is_legal_under_exactly_one() {
    let (first, second) = ("rebirth", "rebirth+rebirth.guard=after");
    let found = differences(first, second, 10_000);
    assert!(
        matches!(&found[..], [only] if pieces(only) <= 6 && only.caption.contains("is attacked from")),
        "{found:#?}"
    );
    for example in &found {
        let is_legal = |name| position(&rules(name), example).parse_uci(example.uci.as_ref().unwrap()).is_ok();
        assert_ne!(is_legal(first), is_legal(second), "{example:?}");
    }
}

#[test]
fn the_moves_given_for_a_repetition_draw_under_exactly_one() {
    let found = differences("chess", "draws.repetitions=4", 500);
    let example = of_kind(&found, "A draw by repetition under chess, not yet under draws.repetitions=4");
    let line = example.command.as_ref().unwrap().rsplit("--play ").next().unwrap();
    let is_over = |name| {
        let rules = rules(name);
        let mut game = Game::new(position(&rules, example));
        shlex::split(line).unwrap().iter().for_each(|san| game.play(game.position().parse_move(san).unwrap()));
        game.outcome().is_some()
    };
    assert_eq!([is_over("chess"), is_over("draws.repetitions=4")], [true, false]);
}

#[test]
fn differences_do_not_depend_on_threads() {
    let [one, many] = [1, 5].map(|threads| on_threads(threads, || differences("torpedo", "self-capture", 1000)));
    assert_eq!(one, many);
}
