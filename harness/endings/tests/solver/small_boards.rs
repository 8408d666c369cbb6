//! Rules that a solver could easily get wrong, each held to a plain search of every position on a small board.

use rulesmith_endings::{Material, Solver};
use rulesmith_rules::general::{Letter, Piece, Square};
use rulesmith_rules::{Color, Position, Rules};

use crate::plain::{self, Graph};
use crate::{SMALL, rules, solve};

/// Three by four.
const TINY: &str = r#"board.files=3+board.ranks=4+start="k2/3/3/2K w - - 0 1"+pawn.double_step_ranks=[]"#;

/// The positions of some material with White to move.
fn all_positions<'r>(rules: &'r Rules, material: &str) -> Vec<Position<'r>> {
    let (general, (white, black)) = (rules.general(), material.split_once('v').unwrap());
    let piece = |letter| general.kinds().into_iter().find(|&piece| general.letter(piece) == Letter::plain(letter));
    let mut placements: Vec<Vec<(Color, Piece, Square)>> = vec![Vec::new()];
    for (color, letters) in [(Color::White, white), (Color::Black, black)] {
        for piece in letters.chars().map(|letter| piece(letter).unwrap()) {
            let extended = |men: &Vec<_>| {
                Vec::from_iter(
                    general.squares().into_iter().map(|square| [&men[..], &[(color, piece, square)]].concat()),
                )
            };
            placements = placements.iter().flat_map(extended).collect();
        }
    }
    placements.iter().filter_map(|men| plain::position(rules, men, Color::White)).collect()
}

/// Gives the FENs of all that can be reached.
fn holds(name: &str, material: &str) -> Vec<String> {
    let rules = rules(name);
    let graph = Graph::from(all_positions(&rules, material), usize::MAX).unwrap();
    let wins = graph.hold(&mut Solver::new(&rules)).unwrap_or_else(|refusal| panic!("{name}: {refusal}"));
    assert!(wins > 0, "nothing is won in {material} under {name}");
    graph.positions.iter().map(Position::fen).collect()
}

#[test]
fn en_passant_is_a_part_of_the_position() {
    let narrow = r#"board.files=2+board.ranks=6+start="k1/2/2/2/2/1K w - - 0 1"+pawn.promotions=[queen]+stalemate-win"#;
    let fens = holds(narrow, "KPvKP");
    assert!(fens.iter().any(|fen| fen.contains(" b - a3 ")) && fens.iter().any(|fen| fen.contains(" w - b4 ")));
}

#[test]
fn games_end_and_are_scored_by_the_rules() {
    for (change, material) in [
        ("stalemate-win", "KNvK"),
        ("goal.stalemate=loss", "KPvK"),
        ("goal.checkmate=loss+goal.stalemate=win", "KQvK"),
        ("goal.king_squares=[b4]", "KNvK"),
        ("check.to_win=2", "KBvK"),
        ("armageddon", "KPvK"),
        ("white.scoring.repetition=loss+black.scoring.repetition=win", "KPvK"),
        ("scoring.wins_draws=first-check", "KNvK"),
        ("draws.quiet_plies=1", "KRvK"),
    ] {
        holds(&format!("{SMALL}+{change}"), material);
    }
    holds(&format!("{TINY}+scoring.bare_king=three-quarters+scoring.bare_king_ends=false"), "KNvKB");
    holds(&format!("{TINY}+king.role=ordinary+capture.compulsory=true+goal.stalemate=loss"), "NRvB");
}

#[test]
fn effects_lead_to_other_material() {
    holds(&format!("{TINY}+poison.pieces=[knight]+poison.ranks=[3]"), "KRvKN");
    holds(&format!("{TINY}+atomic"), "KRvKN");
    holds(&format!("{TINY}+rebirth.pieces=[bishop,knight]"), "KBNvK");
    holds(&format!(r#"{TINY}+start="r1k/3/3/R1K w - - 0 1"+pieces.king=W+circe"#), "KRvKR");
    holds(&format!("{SMALL}+rule.turn=after a move by my rook to rank 2: convert the mover"), "KRvK");
    let grows = "rule.grow=after a move by my rook to a1 if I have no pawn and I have no queen: put my pawn on c2";
    let fens = holds(&format!("{TINY}+pawn.promotions=[queen]+{grows}"), "KRvK");
    assert!(fens.iter().any(|fen| fen.contains('R') && fen.contains('Q')));
}

#[test]
fn turns_hands_counters_and_marks_are_a_part_of_the_position() {
    for (change, material, sign) in [
        ("marseillais", "KRvK", "step=2"),
        ("rule.more=after a move by my rook if step = 1: may move again", "KRvK", "step=2"),
        ("hand.captures=true+pawn.promotions=[queen]", "KPvK", "Q~"),
        ("counters.fuel.max=3+rule.burn=after a move by my rook: add 1 to my fuel", "KRvK", "fuel=3/0"),
        ("marks.wall={blocks=true}+rule.build=after a move by my rook to b2: mark c3 as wall", "KRvK", "wall=c3"),
        ("marks.crown={travels=true}+rule.get=after a move to a4: mark the mover as crown", "KRvK", "crown=b2"),
    ] {
        let fens = holds(&format!("{SMALL}+{change}"), material);
        assert!(fens.iter().any(|fen| fen.contains(sign)), "{change}");
    }
}

#[test]
fn a_symmetry_is_not_used_where_a_rule_breaks_it() {
    for change in [
        "pieces.rook=fRsWbW",
        "pieces.rook=vRlR",
        "board.holes=[b2]",
        "kinds.king.zone=file a-c",
        "kinds.rook.promotions=[queen]",
        "black.pieces.king=WfF",
        "rule.shade=my rook cannot move quietly to file of my king on dark squares",
        "rule.line=my king on file of enemy king can move as D",
        "rule.white=my king can move as N if I am white",
        r#"start="k1r1/4/4/R2K w - - 0 1"+circe"#,
        "rule.pawn=after a move by my rook from a1/a4/d1/d4: turn the mover into a pawn",
    ] {
        let rules = rules(&format!("{SMALL}+{change}"));
        let graph = Graph::from([all_positions(&rules, "KRvK"), all_positions(&rules, "KvKR")].concat(), usize::MAX);
        assert!(graph.unwrap().hold(&mut Solver::new(&rules)).unwrap() > 0, "{change}");
    }
    holds(&format!("{SMALL}+promotion.a=[knight]"), "KPvK");
}

#[test]
fn the_colours_differ_where_one_must_keep_more_kings() {
    let rules = rules(&format!(r#"{SMALL}+start="k3/4/4/2KK w - - 0 1"+king.role=capturable+king.loss=any"#));
    let mut solver = Solver::new(&rules);
    let mut wins = |first| {
        solver.solve(&Material::parse(&rules, "KRvK").unwrap(), first).map(|ending| (ending.wins, ending.positions))
    };
    assert_eq!([wins(Color::White), wins(Color::Black)], [Ok((0, 3360)), Ok((3360, 3360))]);
}

#[test]
fn the_counts_are_those_of_the_different_positions() {
    for (name, material) in [(SMALL, "KPvK"), (TINY, "KRRvK"), (TINY, "KvKQ")] {
        let rules = rules(name);
        let mut starts = all_positions(&rules, material);
        starts.sort_by_key(Position::hash);
        starts.dedup();
        let forecasts = Graph::from(starts.clone(), usize::MAX).unwrap().forecasts();
        let with = |winner| forecasts[..starts.len()].iter().filter(move |forecast| forecast.winner == winner);
        let counts = [Some(Color::White), None, Some(Color::Black)].map(|winner| with(winner).count() as u64);
        let ending = solve(name, material);
        assert_eq!([ending.wins, ending.draws, ending.losses], counts, "{material}");
        assert_eq!(ending.longest.map(|win| win.plies), with(Some(Color::White)).filter_map(|win| win.plies).max());
    }
}
