//! Other boards, kinds and hands: published counts, shuffled starts, and what is refused.

use std::collections::BTreeSet;

use rulesmith_rules::{Position, RuleSet, Rules, pgn};

fn rules(name: &str) -> Rules {
    Rules::new(&RuleSet::load(name).unwrap()).unwrap()
}

#[test]
fn perft_from_each_start_gives_the_published_count() {
    let counts = [
        ("crazyhouse", 5, 4_888_832),
        ("capablanca", 4, 805_128),
        ("grand", 3, 259_514),
        ("gardner", 6, 572_874),
        ("los-alamos", 5, 191_846),
        ("seirawan", 4, 782_599),
        ("grasshopper", 4, 635_298),
        ("shatranj", 4, 68_122),
        ("makruk", 4, 273_026),
        ("minishogi", 5, 533_203),
        ("shogi", 4, 719_731),
        ("xiangqi", 4, 3_290_240),
    ];
    for (name, depth, leaves) in counts {
        assert_eq!(rules(name).start().perft(depth), leaves, "{name}");
    }
}

#[test]
fn a_file_that_cannot_be_played_is_refused_with_its_cause() {
    let kinds = |count: usize| -> String {
        let letters = "ACDEFGHIJLMOSTUVWXYZ".chars().take(count);
        letters
            .map(|letter| format!("kinds.kind{} = {{ letter = '{letter}', moves = 'W' }}\n", letter.to_lowercase()))
            .collect()
    };
    assert!(RuleSet::from_toml(&kinds(18)).is_ok());
    let faults = [
        ("board.files = 13", "1 to 12"),
        ("board.ranks = 11", "2 to 10"),
        (&kinds(19), "24"),
        ("kinds.nightrider = { letter = 'N', moves = 'NN' }", "the knight has it"),
        ("kinds.one = { letter = 'A', moves = 'W' }\nkinds.two = { letter = 'A', moves = 'F' }", "letter A to both"),
        ("kinds.mage = { letter = '+B', moves = 'BW' }\npawn.promotions = ['mage', 'bishop']", "both B and +B"),
        ("kinds.king.promotions = ['queen']", "lets the king promote"),
        ("kinds.bishop.promotions = ['pawn']", "cannot promote to a pawn"),
        ("board.files = 10", "`start`"),
        ("board.files = 7\nstart = '4k3/8/8/8/8/8/8/4K3 w - -'", "has 8 squares, and needs 7"),
        ("board.holes = ['e1']", "e1"),
        ("board.holes = ['i1']", "i1"),
        ("extends = 'gardner'\nrule.far = 'win if I have a king on f3'", "f3"),
        ("extends = 'gardner'\nrule.far = 'win if I have a king on rank 6'", "rank"),
        ("rule.far = 'win if I have a king on a9'", "a9"),
        ("kinds.bishop = 'off'\npawn.promotions = ['bishop']", "bishop"),
    ];
    for (text, cause) in faults {
        let error = RuleSet::from_toml(text).and_then(|set| Rules::new(&set)).map(drop).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}\n{error}");
    }
}

#[test]
fn a_shuffle_gives_each_order_once() {
    let orders = |name: &str| {
        let rules = rules(name);
        BTreeSet::from_iter((0..rules.start_count()).map(|number| rules.start_numbered(number).fen()))
    };
    assert_eq!(orders("shuffle.enabled=true"), orders("chess960"));
    assert_eq!(orders("gardner+shuffle.enabled=true").len(), 120);
    assert_eq!(orders(r#"gardner+shuffle.pieces=["rook","knight"]+shuffle.black=independent"#).len(), 4);
}

#[test]
fn a_change_is_nearest_to_the_built_in_that_it_extends() {
    let nearest = |name| RuleSet::load(name).unwrap().nearest_builtin().map(|set| set.name.clone());
    assert_eq!(nearest("capablanca+rebirth").as_deref(), Some("capablanca"));
    assert_eq!(nearest("crazyhouse+chessreformed").as_deref(), Some("crazyhouse"));
    assert_eq!(nearest("gardner+circe").as_deref(), Some("gardner"));
    assert_eq!(nearest("minishogi+hand.no_mate=[]").as_deref(), Some("minishogi"));
    assert_eq!(nearest("rebirth"), None);
}

#[test]
fn a_refused_drop_names_its_rule() {
    let shogi = rules("shogi");
    let position = Position::from_fen(&shogi, "7lk/7l1/8G/9/9/9/P8/9/K8[NP] w - - 0 1").unwrap();
    for (text, rule) in [("P@a5", "hand.one_per_file"), ("P@i8", "hand.no_mate"), ("N@a9", "hand"), ("R@a5", "hand")] {
        let why = position.why(text).unwrap();
        assert!(!why.legal && why.rule.as_deref().is_some_and(|own| own.starts_with(rule)), "{text}: {why:?}");
    }
}

#[test]
fn a_game_of_crazyhouse_is_read_as_lichess_writes_it() {
    let text = "[Variant \"Crazyhouse\"]\n[Result \"1-0\"]\n\n\
                1. e4 { [%clk 0:03:00] } 1... d5 2. exd5 Qxd5 3. Nc3 Qd8 4. Bc4 @a3 5. @e6 axb2 6. exf7+ Kd7 7. Qg4+ 1-0\n";
    let game = pgn::read(text).next().unwrap().unwrap();
    let rules = Rules::new(&pgn::tagged_rules(game.variant().as_deref(), None).unwrap()).unwrap();
    let fen = "rnbq1bnr/pppkpPpp/8/8/2B3Q1/2N5/PpPP1PPP/R1B1K1NR[Pp] b KQ - 2 7";
    assert_eq!(game.play(&rules).unwrap().position().fen(), fen);
}

#[test]
fn a_dropped_piece_is_on_no_square_and_is_no_mover_until_it_is_played() {
    let forbids_drop = |pattern: &str| {
        let rules = from_toml(&format!("extends = 'crazyhouse'\nrule.ban = 'forbid {pattern}'"));
        Position::from_fen(&rules, "k7/8/8/8/8/8/8/7K[N] w - - 0 1").unwrap().parse_move("N@d4").is_err()
    };
    assert!(forbids_drop("any move by a knight not attacked by enemy rooks"));
    assert!(forbids_drop("any move by a knight not next to the target"));
    assert!(!forbids_drop("any move by a knight next to the target"));
    assert!(!forbids_drop("any move by a knight attacked by enemy rooks"));
    assert!(!forbids_drop("any move by a square"));
    assert!(!forbids_drop("any move if the mover is a knight"));
}

#[test]
fn a_last_pawn_that_goes_to_its_own_hand_is_extinct() {
    let keys =
        "capture.own_pieces = true\nextinction.enabled = true\nhand.captures = true\nwhite.poison.enabled = true";
    for more in ["", "marks.zone = {}"] {
        let rules = from_toml(&format!("{keys}\n{more}"));
        let mut position = Position::from_fen(&rules, "rnbqk3/8/p7/8/7P/7R/8/1NBQK3[] w - - 0 1").unwrap();
        assert!(position.outcome(1).is_none());
        position.make(position.parse_move("h3h4").unwrap());
        assert!(position.outcome(1).is_some(), "{more}");
    }
}

fn after<'r>(rules: &'r Rules, fen: &str, mv: &str) -> Position<'r> {
    let mut position = Position::from_fen(rules, fen).unwrap();
    position.make(position.parse_move(mv).unwrap());
    position
}

fn from_toml(text: &str) -> Rules {
    Rules::new(&RuleSet::from_toml(text).unwrap()).unwrap()
}

#[test]
fn a_promotion_resets_the_clock_though_an_effect_undoes_it() {
    let rules = from_toml(
        "kinds.rook.promotions = ['queen']\nrule.back = 'after any move by a rook: turn the mover into a rook'",
    );
    assert_eq!(after(&rules, "8/R7/8/7k/8/8/8/K7 w - - 7 9", "a7a8q").fen(), "R7/8/8/7k/8/8/8/K7 b - - 0 9");
}

#[test]
fn a_pawn_that_is_dropped_on_its_last_rank_checks_from_there() {
    let rules = from_toml("extends = 'crazyhouse'\nkinds.pawn.stranded = true\npawn.captures = ['backward']");
    assert!(after(&rules, "8/k7/8/8/8/8/8/K7[P] w - - 0 1", "P@a8").in_check());
}

#[test]
fn a_piece_that_leaves_the_zone_promotes_wherever_an_effect_takes_it() {
    let rules = from_toml(
        "kinds.rook.promotions = ['queen']\npromotion.leaving = true\nrule.slide = 'after any move by a rook: move the mover to b2'",
    );
    assert_eq!(after(&rules, "R7/8/8/7k/8/8/8/7K w - - 0 1", "a8a6q").fen(), "8/8/8/7k/8/8/1Q6/7K b - - 0 1");
}

#[test]
fn bare_kings_that_both_go_further_to_their_right_are_a_draw() {
    let rules = rules("gardner+pieces.king=KrD");
    let outcome = Position::from_fen(&rules, "4k/5/5/5/K4 w - - 0 1").unwrap().outcome(1);
    assert_eq!(outcome.map(|outcome| outcome.reason), Some(rulesmith_rules::Reason::InsufficientMaterial));
}

#[test]
fn a_side_whose_only_moves_are_forbidden_for_what_could_follow_passes() {
    let pass = "pass = { enabled = true, when = 'stalemated' }";
    let sentence =
        from_toml(&format!("{pass}\nrule.still = 'forbid any move from squares leaving enemy can play any move'"));
    let start = sentence.start();
    assert_eq!(Vec::from_iter(start.legal_moves().into_iter().map(|mv| start.uci(mv))), ["e1e1"]);

    let key = from_toml(&format!("extends = 'crazyhouse'\n{pass}\nhand = {{ no_mate = ['rook'], zone = 'a8' }}"));
    let position = Position::from_fen(&key, "7k/6pp/8/8/8/1pp5/p7/K7[R] w - - 0 1").unwrap();
    assert_eq!(Vec::from_iter(position.legal_moves().into_iter().map(|mv| position.uci(mv))), ["a1a1"]);
}

#[test]
fn no_double_step_comes_from_beside_the_board() {
    let rules = rules("capablanca+pawn.steps=[forward,forward-diagonal]");
    let position = Position::from_fen(&rules, "k9/10/10/8p1/10/10/10/K9 w - j6 0 1");
    assert!(position.is_err_and(|error| error.to_string().contains("no double step")));
}

#[test]
fn a_king_does_not_check_a_last_royal_whose_capture_would_end_it() {
    let fen = "7k/8/8/8/8/8/1n6/K7 b - - 0 1";
    let is_check = |more: &str| {
        let rules = from_toml(&format!("kinds.knight.royal = 'last'\nrule.idle = 'forbid castling'\n{more}"));
        Position::from_fen(&rules, fen).unwrap().in_check()
    };
    assert!(is_check(""));
    assert!(!is_check("rule.fatal = 'after a capture of a knight: turn the mover into a rook'"));
}

#[test]
fn a_gate_protects_no_king_that_has_left_it() {
    let keys = "hand.gating = true\nwhite.rule.guard = \"pieces next to gates cannot be captured\"";
    let rules = from_toml(keys);
    let may_step_up = |fen| Position::from_fen(&rules, fen).unwrap().parse_move("e1d2").is_ok();
    assert!(!may_step_up("8/8/8/8/8/2k5/8/4K3[] w E - 0 1"));
    assert!(may_step_up("8/8/8/8/8/2k5/8/3NK3[] w D - 0 1"));
}

#[test]
fn a_wall_on_either_skipped_square_of_a_triple_step_ends_en_passant() {
    let keys = "pawn.triple_step_zone = \"rank 2\"\nmarks.wall = { shared = true, blocks = true }";
    let keys = format!("{keys}\nrule.build = \"after a capture: mark the origin as wall\"");
    let rules = from_toml(&keys);
    let is_offered = |wall| {
        let fen = format!("4k3/8/8/2P5/2Pp4/8/8/4K3 w - d6 0 1 wall={wall}");
        Position::from_fen(&rules, &fen).unwrap().fen().contains(" d6")
    };
    assert_eq!(["a1", "d5", "d6"].map(is_offered), [true, false, false]);
}

#[test]
fn a_move_wins_by_the_gate_that_it_closes() {
    let rules = from_toml("hand.gating = true\nwhite.rule.out = \"win if count(gates) = 0\"");
    let position = Position::from_fen(&rules, "4k3/8/8/8/8/8/8/3NK3[] w D - 0 1").unwrap();
    assert_eq!(["d1c3", "e1e2"].map(|mv| position.wins_suddenly(position.parse_move(mv).unwrap())), [true, false]);
}

#[test]
fn a_kind_that_counts_as_a_pawn_captures_en_passant_as_it_captures_otherwise() {
    let may_capture = |moves: &str, passes: bool| {
        let hawk = format!("kinds.hawk = {{ letter = 'H', moves = '{moves}', pawn = true }}");
        let rules = from_toml(&format!("{hawk}\npass_through = {{ enabled = {passes}, pieces = ['hawk'] }}"));
        let mut position = Position::from_fen(&rules, "4k3/8/8/8/8/hn6/4P3/4K3 w - - 0 1").unwrap();
        position.make(position.parse_move("e2e4").unwrap());
        position.parse_move("Hxe3").is_ok()
    };
    assert_eq!([may_capture("cR", false), may_capture("cR", true)], [false, true]);
    assert_eq!([may_capture("cpR", false), may_capture("cpR", true)], [true, false]);
}

#[test]
fn san_reads_back_beside_en_passant_and_beside_a_promotion_with_a_plus() {
    let eagles = "kinds.eagle = { letter = 'E', moves = 'mHcD', pawn = true }";
    let tokins = "kinds.tokin = { letter = '+P', moves = 'W' }
        pawn = { promotions = ['tokin'], steps = ['forward', 'forward-diagonal'] }
        promotion = { zone = 'rank 6-8', optional = true }";
    let cases = [
        (eagles, "7k/8/1EE5/4p3/8/8/8/K7 w - e6 0 1", [("b6e6", "Ee6"), ("c6e6", "Exe6")]),
        (tokins, "8/1k6/8/PP6/8/8/8/K7 w - - 0 1", [("a5a6", "a5-a6+"), ("a5a6+", "a5-a6=+P")]),
    ];
    for (keys, fen, moves) in cases {
        let rules = from_toml(keys);
        let position = Position::from_fen(&rules, fen).unwrap();
        for (uci, san) in moves {
            let mv = position.parse_uci(uci).unwrap();
            assert_eq!((position.san(mv).as_str(), position.parse_move(san).unwrap()), (san, mv));
        }
    }
}

#[test]
fn a_rider_and_a_special_leap_of_one_letter_are_written_apart() {
    for moves in ["NNiN", "N3nN", "WWiW"] {
        let set = RuleSet::from_toml(&format!("kinds.yak = {{ letter = 'Y', moves = '{moves}' }}")).unwrap();
        assert!(set.to_toml().contains(&format!("\"{moves}\"")), "{}", set.to_toml());
    }
}

#[test]
fn a_king_that_poison_would_destroy_gives_a_last_royal_piece_no_check() {
    let may_approach = |immune| {
        let poison = format!("poison = {{ enabled = true, pieces = ['knight'], ranks = [2], immune = [{immune}] }}");
        let rules = from_toml(&format!("kinds.knight.royal = 'last'\n{poison}"));
        Position::from_fen(&rules, "8/8/8/8/8/3K3k/8/4N3 w - - 0 1").unwrap().parse_move("e1g2").is_ok()
    };
    assert_eq!(["", "'king'"].map(may_approach), [true, false]);
}
