use rulesmith_rules::{Game, GameRecord, Position, Reason, RuleSet, Rules, Scope, pgn};

use crate::{file, played, rules};

fn sans(position: &Position<'_>) -> Vec<String> {
    let mut sans = Vec::from_iter(position.legal_moves().into_iter().map(|mv| position.san(mv)));
    sans.sort();
    sans
}

fn ending(game: &Game<'_>) -> Option<String> {
    game.outcome().map(|outcome| game.position().outcome_text(outcome))
}

#[test]
fn each_other_way_to_write_it_plays_as_its_plain_form() {
    let fen = "r3k2r/1P2qppp/2n5/3pP3/1b3B2/2N2Q2/P4PPP/R3K2R w KQkq d6 0 12";
    let chess = Position::from_fen(&rules("chess"), fen).unwrap().perft(2);
    for (other, plain) in [
        ("forbid any capture unless I am black", "forbid a capture if I am white"),
        ("forbid move leaving count(my pawns) - 5 != 1 + 0", "forbid any move leaving not count(my pawns) = 6"),
        ("my pieces cannot move to my rank 1/3/enemy rank 1", "my pieces cannot move to rank 1/rank 3/their rank 1"),
        ("my pieces cannot move to file a/h/c-d", "my pieces cannot move to file a/file h/file c-d"),
        ("forbid a capture if I have at least 2 rooks and enemy has exactly 1 king", "forbid a capture"),
        ("forbid any move leaving all my rooks are on rank 1", "forbid any move leaving I have no rook except rank 1"),
        (
            "forbid any move from rank 3 to the color of e4",
            "forbid any move if origin is rank 3 and target is colour of e4",
        ),
        ("my king can move as a knight", "my king can move as N"),
        ("my queen can only move as a bishop", "my queen cannot move to squares except B from the mover"),
        ("I cannot castle if I have a queen", "forbid castling"),
        ("my pawns cannot be captured by queens", "my queen cannot capture enemy pawns"),
        (
            "after a capture: put a pawn on the origin, swap e1 with h1",
            "after a capture: put my pawn on origin, swap e1 and h1",
        ),
        ("after a capture: move again", "move again where there is victim"),
    ] {
        let perft = |sentence| Position::from_fen(&rules(&file(sentence)), fen).unwrap().perft(2);
        assert_eq!(perft(other), perft(plain), "{other}");
        assert_ne!(perft(other), chess, "{other}");
    }
}

#[test]
fn a_side_that_may_move_again_can_end_its_turn() {
    let rules = rules("rule.more=after a capture: may move again");
    let game = played(&rules, "", "e4 d5 exd5");
    assert_eq!(game.position().fen(), "rnbqkbnr/ppp1pppp/8/3P4/8/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2 step=2");
    let end = game.position().parse_move(",more").unwrap();
    assert_eq!((game.position().san(end), end.squares()), ("/more".into(), None));
    assert_eq!(
        played(&rules, "", "e4 d5 exd5 /more").position().fen(),
        "rnbqkbnr/ppp1pppp/8/3P4/8/8/PPPP1PPP/RNBQKBNR b KQkq - 1 2"
    );
    assert!(rules.start().parse_move(",more").is_err());
}

#[test]
fn an_ending_as_an_effect_needs_a_legal_move_and_stays_in_the_fen() {
    let rules = rules("rule.regicide=after a capture of a queen: win");
    let game = played(&rules, "4k3/8/8/3q4/4P3/8/8/K7 w - - 0 1", "exd5");
    assert_eq!(game.position().fen(), "4k3/8/8/3P4/8/8/8/K7 b - - 0 1 ended=regicide");
    assert_eq!(ending(&played(&rules, &game.position().fen(), "")).unwrap(), "1-0 by regicide");
    assert!(played(&rules, "4r1k1/8/8/3q4/4P3/8/8/4K3 w - - 0 1", "").position().parse_move("exd5").is_err());

    let record = GameRecord::new(&game, game.outcome().unwrap());
    assert_eq!(
        (record.outcome.reason, record.outcome.reason.name(), record.reason_name()),
        (Reason::Sentence, "sentence", "regicide")
    );
}

#[test]
fn a_choice_names_its_squares_in_san_only_where_it_must() {
    let rules =
        rules("rule.enter=for each kind in knight/rook: instead of moving: may choose spot in my kind: remove spot");
    let sans = sans(played(&rules, "4k3/8/8/8/8/8/8/RN2K2R w - - 0 1", "").position());
    assert_eq!(sans[..3], ["/enter.knight", "/enter.rook:a1", "/enter.rook:h1"]);
}

#[test]
fn a_move_carries_the_name_of_each_sentence_that_gives_or_changes_it() {
    for (set, fen, text, tags) in [
        ("circe", "4k3/8/8/3n4/4P3/8/8/K7 w - - 0 1", "exd5", "reborn"),
        ("circe", "4k1r1/8/8/3n4/4P3/8/8/K7 w - - 0 1", "exd5", ""),
        ("conditional-powers", "4k3/8/8/8/8/8/8/K6N w - - 0 1", "Kb3", "mounted"),
        ("conditional-powers", "4k3/8/8/8/8/8/8/K6N w - - 0 1", "Kb2", ""),
        ("pass-through", "4k3/8/8/8/8/8/P7/R6K w - - 0 1", "Ra5", "pass-through"),
        ("duck", "4k3/8/8/8/8/8/8/K7 w - - 0 1", "Ka2/duck:e4", "duck"),
        ("marseillais", "4k3/8/8/8/8/8/8/K7 w - - 0 5 step=2", "Ka2", "twice"),
    ] {
        let rules = rules(set);
        let position = Position::from_fen(&rules, fen).unwrap();
        assert_eq!(rules.tag_names(position.tags(position.parse_move(text).unwrap())).join(" "), tags, "{set}: {text}");
    }
    let circe = rules("circe");
    assert_eq!(circe.tag_named("reborn").map(|tag| (tag.name(), circe.tag_name(tag))), Some(("sentence", "reborn")));
}

#[test]
fn stems_and_their_branches_are_the_legal_moves() {
    for (set, stems) in [("duck", 20), ("avalanche", 20), ("royal-swap", 21)] {
        let rules = rules(set);
        let (start, mut all, mut count) = (rules.start(), Vec::new(), 0);
        let position = start.narrow().unwrap();
        position.each_stem(Scope::All, |stem| {
            count += 1;
            position.each_branch(stem, |mv| all.push(mv));
        });
        let mut legal = position.legal_moves();
        all.sort();
        legal.sort();
        assert!(legal.iter().all(|&mv| position.move_for(mv.key()) == Some(mv)), "{set}");
        assert_eq!((count, all), (stems, legal), "{set}");
    }
}

#[test]
fn too_many_ways_of_choosing_are_a_fault_that_names_the_sentence() {
    let rules =
        rules("rule.litter=after any move: may choose x in empty, y in empty, z in empty, w in empty: remove x");
    let error = rules.start().check_limits().unwrap_err().to_string();
    assert!(error.contains("`litter`") && error.contains("100000"), "{error}");
    assert_eq!(Game::new(rules.start()).outcome().map(|outcome| outcome.reason), Some(Reason::TooManyChoices));

    let two_ducks =
        crate::rules("duck+rule.duck=after any move: must choose x in empty, y in empty except x: mark x/y as duck");
    assert_eq!((two_ducks.start().check_limits(), two_ducks.start().count_moves()), (Ok(()), 20 * 32 * 31));
}

#[test]
fn a_game_under_sentences_comes_back_from_its_pgn() {
    for (set, moves) in
        [("marseillais", "e4 e5 d5 exd5 Nf3 Qxd5"), ("duck", "e4/duck:e5 d5/duck:e2"), ("passing", "/pass e5 /pass")]
    {
        let rules = rules(set);
        let (game, tags) = (played(&rules, "", moves), pgn::rule_tags(rules.set()));
        let text =
            pgn::write(&game, &Vec::from_iter(tags.iter().map(|(name, value)| (*name, value.as_str()))), &[], None);
        let [Ok(read)] = &Vec::from_iter(pgn::read(&text))[..] else { panic!("{text}") };
        let tagged = Rules::new(&pgn::tagged_rules(read.tag("Variant"), read.tag("Rules")).unwrap()).unwrap();
        assert_eq!(read.play(&tagged).unwrap().position().fen(), game.position().fen());
    }
}

#[test]
fn a_malformed_field_of_a_fen_is_refused_with_its_cause() {
    let rules = rules(&file("forbid castling"));
    for (field, cause) in [
        ("fuel=10/0", "its `max` is 9"),
        ("fuel=3", "as in `3/0`"),
        ("zone=e4", "as in `e1,e2/-`"),
        ("zome=-/-", "did you mean `zone`?"),
    ] {
        let error =
            Position::from_fen(&rules, &format!("4k3/8/8/8/8/8/8/K7 w - - 0 1 {field}")).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn cannot_be_captured_is_the_enemys_cannot_capture() {
    let fen = "4k3/8/8/8/8/p7/8/R3K3 w - - 0 1";
    let moves = |sentence: &str| {
        let file = format!("capture.own_pieces = true\n{sentence}");
        sans(&Position::from_fen(&rules(&file), &fen.replace('p', "P")).unwrap())
    };
    let spared = moves("black.rule.a = 'pawns cannot be captured'");
    assert_eq!(spared, moves("white.rule.a = 'my pieces cannot capture pawns'"));
    assert!(!spared.contains(&"Rxa3".into()) && moves("").contains(&"Rxa3".into()));
}

#[test]
fn the_end_of_a_turn_has_no_kind_of_a_for_each() {
    let rules = rules("rule.more=for each kind in knight/pawn: after a capture by a kind: may move again");
    assert!(sans(played(&rules, "", "e4 d5 exd5").position()).contains(&"/more".into()));
}

#[test]
fn a_check_counts_as_it_stands_before_the_turn_passes() {
    let fen_after = |condition| {
        let file = format!("check.to_win = 3\nrule.leap = 'my rook can capture as N if {condition}'");
        played(&rules(&file), "4k3/8/8/8/8/8/5R2/K7 w - - 0 1", "Rf6").position().fen()
    };
    assert_eq!(fen_after("I am to move"), "4k3/8/5R2/8/8/8/8/K7 b - - 2+3 1 1");
    assert_eq!(fen_after("enemy is to move"), "4k3/8/5R2/8/8/8/8/K7 b - - 3+3 1 1");
}

#[test]
fn a_move_that_only_a_sentence_gives_has_no_tag_of_a_key() {
    let rules = rules("pieces.queen = 'QN'\nblack.pawn.sideways = true\nrule.odd = 'my rook/pawn can move as sWN'");
    let position = Position::from_fen(&rules, "4k3/8/8/8/8/8/4P3/R3K3 w - - 0 1").unwrap();
    for text in ["a1b3", "e2d2"] {
        let tags = position.tags(position.parse_uci(text).unwrap());
        assert_eq!(Vec::from_iter(tags.iter().map(|tag| rules.tag_name(tag))), ["odd"], "{text}");
    }
}

#[test]
fn a_move_with_two_ways_past_pieces_has_the_tag_of_passing() {
    let rules = rules("pieces.rook = 'DDHH'\nrule.ghost = 'my rook can pass through pawns'");
    let position = Position::from_fen(&rules, "4k3/8/8/8/P7/P7/8/R3K3 w - - 0 1").unwrap();
    assert!(!position.tags(position.parse_uci("a1a7").unwrap()).is_empty());
}

#[test]
fn a_position_repeats_although_pawns_have_moved_in_between() {
    let rules = rules("rule.back=my pawns can move quietly as bW");
    let game = played(&rules, "", &"e2e3 e7e6 e3e2 e6e7 ".repeat(2));
    assert_eq!((game.position().halfmove_clock(), ending(&game)), (0, Some("1/2-1/2 by repetition".into())));
}

#[test]
fn a_finished_game_keeps_en_passant_only_if_its_end_depends_on_it() {
    let rules = rules("black.rule.caught=lose if enemy can play en passant");
    let fen = |text| Position::from_fen(&rules, text).unwrap().fen();
    assert_eq!(fen("k7/8/8/4pP2/6K1/8/8/8 w - e6 0 1"), "k7/8/8/4pP2/6K1/8/8/8 w - e6 0 1");
    assert_eq!(fen("8/8/8/4pP2/6K1/8/8/8 w - e6 0 1"), "8/8/8/4pP2/6K1/8/8/8 w - - 0 1");
}

#[test]
fn a_capture_that_is_legal_only_because_a_rebirth_dodges_a_must_is_compulsory() {
    let text = r#"capture.compulsory = true
        rebirth.lines = ["orthogonal"]
        rule.stuck = "after a capture: must do nothing leaving I am in check"

        [[example]]
        fen = "8/8/8/2R5/2B5/2q5/1P4k1/1K6 w - - 0 1"
        legal = ["b2c3,c5c4"]
        illegal = ["b2c3", "b1a1"]"#;
    RuleSet::from_toml(text).unwrap();
}

#[test]
fn of_two_home_squares_of_one_colour_the_nearer_is_meant() {
    let text = r#"start = "r3k1r1/8/8/8/8/8/8/4K3 w - - 0 1"
        rule.reborn = "after a capture of a rook: put enemy rook on home of enemy rook from the target"

        [[example]]
        fen = "4k3/8/8/8/1r6/P7/8/4K3 w - - 0 1"
        move = "axb4"
        after = "r3k3/8/8/8/1P6/8/8/4K3""#;
    RuleSet::from_toml(text).unwrap();
}

#[test]
fn a_clause_that_holds_attacked_by_gives_no_check_although_its_condition_always_holds() {
    let is_check = |condition: &str| {
        let rules = rules(&format!("white.rule.ghost = 'my rook can pass through my pieces if {condition}'"));
        Position::from_fen(&rules, "7k/8/8/8/8/8/7K/7R b - - 0 1").unwrap().in_check()
    };
    assert!(is_check("I am white"));
    assert!(!is_check("I am white or my rook is squares attacked by enemy pieces"));
}

#[test]
fn a_double_step_that_promotes_offers_en_passant_if_an_effect_makes_it_a_pawn_again() {
    let keys = "pawn.double_step_ranks = [6]\npawn.captures = ['backward-diagonal']";
    for (kind, offer) in [("pawn", "c7"), ("rook", "-")] {
        let rules = rules(&format!("{keys}\nwhite.rule.back = 'after a promotion: turn the mover into {kind}'"));
        let game = played(&rules, "7k/8/2Pp4/8/8/8/8/K7 w - - 0 1", "c6c8n");
        assert_eq!(game.position().fen().split(' ').nth(3), Some(offer));
    }
}

#[test]
fn a_king_that_a_sentence_lets_capture_from_afar_may_not_blast_itself() {
    let rules = rules("blast.enabled = true\nrule.idea = 'my king can move as a queen'");
    let position = Position::from_fen(&rules, "8/B1k5/8/K7/8/8/8/8 b - - 0 1").unwrap();
    assert!(position.parse_move("c7b7").is_ok() && position.parse_move("c7h7").is_ok());
    assert!(position.parse_move("c7a7").is_err());
}
