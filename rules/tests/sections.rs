//! Sections of Fairy-Stockfish's `variants.ini`. The games themselves are held to pyffish by the tests of the program.

use rulesmith_rules::{Color, Game, IniSection, Position, RuleSet, Rules, RulesError};
use tempfile::TempDir;

/// The section `mine` of a file with this text, with `more` after its name.
fn load_with(text: impl AsRef<[u8]>, more: &str) -> Result<RuleSet, RulesError> {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("v.ini"), text).unwrap();
    RuleSet::load(&format!("{}:mine{more}", folder.path().join("v.ini").display()))
}

/// A child of chess with these lines, the first of which is line 2.
fn section(lines: &str) -> Result<RuleSet, RulesError> {
    load_with(format!("[mine:chess]\n{lines}\n"), "")
}

fn moves(set: &RuleSet, fen: &str) -> Vec<String> {
    let rules = Rules::new(set).unwrap();
    let position = Position::from_fen(&rules, fen).unwrap();
    let mut moves = Vec::from_iter(position.legal_moves().into_iter().map(|mv| position.uci(mv)));
    moves.sort();
    moves
}

fn after(name: &str, fen: &str, text: &str) -> String {
    let rules = Rules::new(&RuleSet::load(name).unwrap()).unwrap();
    let mut position = Position::from_fen(&rules, fen).unwrap();
    position.make(position.parse_uci(text).unwrap());
    position.fen()
}

#[test]
fn a_section_without_changes_is_chess_in_another_notation() {
    let set = section("# nothing\n; nor this").unwrap();
    assert_eq!(
        (set.to_line(), set.name, set.ini_warnings),
        (r#"chess+notation="fairy""#.into(), "mine".into(), vec![])
    );
}

#[test]
fn each_built_in_game_loads_or_names_its_key_and_prints_as_a_rule_file_of_the_same_game() {
    let all = IniSection::all_in("fairy:").unwrap().unwrap();
    assert_eq!((all.len(), all.iter().filter(|section| section.rules.is_ok()).count()), (121, 103));
    for IniSection { name, rules, .. } in all {
        match rules {
            Ok(set) => {
                assert_eq!(RuleSet::from_toml(&set.to_toml()).unwrap().to_line(), set.to_line(), "{name}");
                assert_eq!(RuleSet::from_line(&set.to_line()).unwrap().to_line(), set.to_line(), "{name}");
                assert_eq!(set.warnings(), [""; 0], "{name}");
            }
            Err(error) => {
                assert!(error.to_string().contains(&format!("`fairy:{name}` cannot be played: its `")), "{error}");
            }
        }
    }
}

#[test]
fn a_trap_is_played_as_fairy_stockfish_plays_it_and_gets_a_warning_with_its_line() {
    for (lines, warning, same_as) in [
        ("mustCapture = True", "2: `True` is read as `false`", ""),
        ("mustCapture = true ", "2: `true ` is read as `false`", ""),
        ("mustcapture = true", "2: the key `mustcapture` is unknown, and so ignored; did you mean `mustCapture`?", ""),
        ("  mustCapture = true", "2: the key `  mustCapture` is unknown, and so ignored; remove the space", ""),
        ("promotionRegion = *7", "write `promotionRegionWhite` and `promotionRegionBlack`", ""),
        ("mustCapture", "2: this line is ignored, since it has no `=`", ""),
        ("mustCapture = true\nmustCapture = false", "2: this line is ignored, since line 3", ""),
        (" [other]\nmustCapture = true", "2: an indented header", "+capture.compulsory=true"),
        ("promotionPieceTypes = q, r", "2: no piece has the letter `,`", "+pawn.promotions=[queen]"),
        ("queen = q", "2: pawns no longer promote to `q`", "+pawn.promotions=[rook,bishop,knight]"),
        ("king = k:sK", "2: Fairy-Stockfish reads `sK` as the moves that rulesmith writes `FsW`", "+pieces.king=FsW"),
        ("king = k:sF", "2: Fairy-Stockfish reads `sF`", "+pieces.king=F"),
        ("king = k:fsK", "2: Fairy-Stockfish reads `fsK`", "+pieces.king=sWfF"),
        ("king = k:fhK", "2: Fairy-Stockfish reads `fhK`", "+pieces.king=fhKsW"),
        ("king = k:KDD", "2: `DD` gives no move", ""),
        ("king = k:KAA", "2: `AA` gives no move", ""),
        ("king = k:KnC", "2: `nC` gives no move", ""),
        ("king = k:KU", "2: the `U` in `KU` is ignored", ""),
        ("nFoldValue = loss", "2: `loss` is for the side to move", "+scoring.repetition=win"),
        ("[mine:chess]\nmustCapture = true", "2: this section is ignored", ""),
    ] {
        let (set, expected) = (section(lines).unwrap(), RuleSet::load(&format!("chess{same_as}")).unwrap());
        assert!(set.ini_warnings.iter().any(|own| own.contains(warning)), "{lines}: {:?}", set.ini_warnings);
        let king_alone = "7k/8/8/8/3K4/8/8/8 w - - 0 1";
        assert_eq!(moves(&set, king_alone), moves(&expected, king_alone), "{lines}");
        assert!(lines.starts_with("king") || set.same_rules(&expected), "{lines}: {}", set.to_line());
    }
}

#[test]
fn a_section_that_fairy_stockfish_would_lose_loads_with_a_warning() {
    let set = load_with("\u{feff}[mine:chess]\r\nmustCapture = true\r\n", "").unwrap();
    assert!(
        set.side(Color::Black).capture.compulsory && set.ini_warnings[0].contains("v.ini:1: Fairy-Stockfish loses")
    );
    assert_eq!(load_with("\u{feff}# A comment takes the mark.\n[mine:chess]\n", "").unwrap().ini_warnings, [""; 0]);
}

#[test]
fn a_parent_without_double_steps_hands_down_no_region_for_them() {
    let set = load_with("[mine:losalamos]\ndoubleStep = true\n", "").unwrap();
    assert!(
        set.side(Color::White).pawn.double_step_ranks.is_empty()
            && set.ini_warnings[0].contains("still no double steps")
    );
}

#[test]
fn a_refusal_names_the_key_and_its_line() {
    for (text, cause, line) in [
        ("[mine:chess]\n\ntwoBoards = true", "`twoBoards` brings a second board", 3),
        ("[other:chess]\npieceDemotion = true\n[mine:other]", "`pieceDemotion` brings demotion", 2),
        ("\n[mine:bughouse]", "`twoBoards`, as this section inherits it,", 2),
        ("[mine:chess]\nblastOnCapture = true", "`blastOnCapture` is not translated in a game with a `king`", 2),
        ("[mine:chess]\nmaxFile = z", "`maxFile` cannot have this value", 2),
        ("[mine:chess]\nflagRegion = d4,e4", "`flagRegion` cannot have this value", 2),
        ("[mine:chess]\nmaxFile = j", "`startFen`, as this section inherits it, does not fit the board", 1),
        ("[mine:chess]\nstartFen = 4k3/8/8/8/8/8/8/3ZK3", "`startFen` has `Z`, which is no piece", 2),
        ("[mine:chess]\nstartFen = 4k3/8/8/8/8/8/8/3KK3", "cannot be translated into a rule file: `start`", 2),
        ("[mine:chess]\nflagRegion = *1 *8", "is over at its start", 1),
        ("[mine:chss]", "did you mean `chess`?", 1),
        ("[mine:later]\n[later:chess]", "must stand above this section", 1),
    ] {
        let error = load_with(text, "").unwrap_err().to_string();
        assert!(error.contains(cause) && error.contains(&format!("v.ini:{line}:")), "{text}\n{error}");
    }
    assert!(load_with("[other:bughouse]\n[mine:chess]", "").is_ok());
    assert!(
        load_with("[min:chess]", "").unwrap_err().to_string().contains("has no section `mine`; did you mean `min`?")
    );
}

#[test]
fn a_royal_rook_does_not_castle_and_a_royal_knight_does_not_go_with_blasts() {
    let set = section("extinctionPseudoRoyal = true\nextinctionPieceTypes = r").unwrap();
    assert!(moves(&set, "r3k3/8/8/8/8/8/PP6/1R2K2R w K - 0 1").contains(&"e1g1".into()));
    assert!(!moves(&set, "r3k3/8/8/8/8/8/PP6/4K2R w K - 0 1").contains(&"e1g1".into()));
    let error = RuleSet::load("knightmate+blast.enabled=true").unwrap().to_ini("mine").unwrap_err().to_string();
    assert!(error.contains("captures by a step"), "{error}");
}

#[test]
fn later_parts_change_a_section() {
    let set = load_with("[mine:makruk]\nmustCapture = true", "+rule.far=win if I have a silver on rank 8").unwrap();
    assert!(set.has_sentences() && set.leaves_out == "its counting rules" && set.ini_warnings.len() == 1);
    assert!(set.changed_section().is_some_and(|base| base.name == "mine" && !base.has_sentences()));
    assert_eq!(RuleSet::from_toml(r#"extends = "fairy:spartan""#).unwrap().changed_section(), None);
}

#[test]
fn the_side_that_repeats_wins_under_n_fold_value_loss() {
    let rules = Rules::new(&section("nFoldRule = 2\nnFoldValue = loss").unwrap()).unwrap();
    let mut game = Game::new(rules.start());
    ["Nf3", "Nf6", "Ng1", "Ng8"].into_iter().for_each(|text| game.play(game.position().parse_move(text).unwrap()));
    assert_eq!(game.outcome().unwrap().to_string(), "0-1 by repetition");
}

#[test]
fn positions_and_moves_are_written_as_fairy_stockfish_has_them() {
    let start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
    assert_eq!(after("fairy:duck", start, "e2e4,e4e5"), "rnbqkbnr/pppppppp/8/4*3/4P3/8/PPPP1PPP/RNBQKBNR b - - 0 1");
    let pinned = "3k4/8/8/8/3p4/8/4P3/3RK3 w 0 1";
    assert_eq!(after("fairy:chess", pinned, "e2e4"), "3k4/8/8/8/3pP3/8/8/3RK3 b - e3 0 1");
    let triple = section("tripleStepRegionWhite = *2").unwrap();
    assert!(moves(&triple, "k7/8/8/3pP3/8/8/8/K7 b - e4 0 1").contains(&"d5e4".into()));

    let duck = Rules::new(&RuleSet::load("fairy:duck").unwrap()).unwrap();
    let why = duck.start().why("e2e4,e4e7").unwrap();
    assert!(!why.legal && why.rule.as_deref() == Some("duck"), "{why:?}");
}

#[test]
fn a_rule_that_no_section_states_is_named() {
    for (name, rule) in [
        ("rebirth", "`rebirth.enabled`"),
        ("circe", "the sentence `reborn`"),
        ("white.capture.compulsory=true", "capture.compulsory`"),
        ("goal.stalemate=quarter", "`goal.stalemate`"),
        ("draws.quiet_plies=9", "`draws.quiet_plies`"),
        ("pieces.knight=DD", "the moves of the knight"),
        ("pieces.knight=NimD", "first moves"),
    ] {
        let error = RuleSet::load(name).unwrap().to_ini("mine").unwrap_err().to_string();
        assert!(error.contains(rule), "{name}: {error}");
    }
    assert!(RuleSet::default().to_ini("shogi").unwrap_err().to_string().contains("cannot name a section"));
}

#[test]
fn a_sentence_is_written_as_the_keys_that_mean_it() {
    let written = |name: &str| RuleSet::load(name).unwrap().to_ini("mine").unwrap();
    let flag = written("rule.far=win if I have a knight on rank 7-8");
    assert!(flag.contains("flagPiece = n\nflagRegionWhite = *7 *8\nflagRegionBlack = *1 *2\n"), "{flag}");
    let few = written("rule.few=lose if I have at most 2 pawns");
    assert!(few.contains("extinctionValue = loss\nextinctionPieceTypes = p\nextinctionPieceCount = 2\n"), "{few}");
}

#[test]
fn no_damage_to_a_file_causes_a_panic() {
    let text = "[base:minishogi]\ncustomPiece1 = z:mRcpRifmnD\npromotionLimit = g:2\n[mine:base]\nmaxRank = 5\nmaxFile = e\n\
                flagRegionWhite = *5 c* b3\nflagPiece = p\npromotedPieceType = p:z s:-\ncastlingRank = 1\nconnectN = 6\nnMoveRule = 20\n\
                startFen = rbsgk/4p/5/P4/KGSBR[z] w KQ - 2+2 0 1\n";
    let mut loaded = 0;
    for (place, damage) in
        (0..text.len()).flat_map(|place| ["", "9", "é", "*", "\n", ":"].map(|damage| (place, damage)))
    {
        loaded += usize::from(load_with([&text[..place], damage, &text[place + 1..]].concat(), "").is_ok());
    }
    assert!(loaded > 300, "{loaded}");
}
