//! Reading moves, FENs and PGN as people write them, and what the errors say.

use rulesmith_rules::{Color, GameResult, Position, RuleSet, Rules, pgn};

fn rules(name: &str) -> Rules {
    Rules::new(&RuleSet::load(name).unwrap()).unwrap()
}

fn read_move(name: &str, fen: &str, text: &str) -> Result<String, String> {
    let rules = rules(name);
    let position = Position::from_fen(&rules, fen).unwrap();
    position.parse_move(text).map(|mv| position.uci(mv)).map_err(|error| error.to_string())
}

#[test]
fn san_may_be_longer_or_looser_than_it_is_written() {
    let fen = "4k3/1P6/8/3pP3/8/5N2/8/4K2R w K d6 0 1";
    let spellings = [
        ("e1g1", &["O-O", "0-0", "O-O+", "o-o"][..]),
        ("f3d4", &["Nd4", "Nfd4", "Nf3d4", "Nf3-d4", "♘d4", "Nd4!?", "Nd4#"]),
        ("b7b8q", &["b8=Q+", "b8=Q", "b8Q", "b8=q", "b7b8Q"]),
        ("e5d6", &["exd6", "ed6", "exd6 e.p.", "exd6e.p.", "e5xd6"]),
    ];
    for (uci, texts) in spellings {
        for text in texts {
            assert_eq!(read_move("chess", fen, text).as_deref(), Ok(uci), "{text}");
        }
    }
    for text in ["d6", "b8", "Nxd4", "O-O-O", "Kg1", "Nd4=Q", "", "é"] {
        assert!(read_move("chess", fen, text).is_err(), "{text}");
    }
}

#[test]
fn a_rebirth_may_be_written_in_any_longer_form_but_not_ambiguously() {
    let one = "8/1k6/8/4R3/3B4/2P5/P7/6K1 w - - 0 1";
    for text in ["Kh2=Q", "Kh2=Qe5", "Kh2=Qe5:d4", "g1h2,e5d4"] {
        assert_eq!(read_move("rebirth", one, text).as_deref(), Ok("g1h2,e5d4"));
    }
    let two = "8/7k/8/4R3/3B1B2/2P3P1/8/6K1 w - - 0 1";
    let message = read_move("rebirth", two, "Kh2=Qe5").unwrap_err();
    assert!(["ambiguous", "`Kh2=Qe5:d4`", "`Kh2=Qe5:f4`"].iter().all(|part| message.contains(part)), "{message}");
}

#[test]
fn an_illegal_move_is_answered_with_the_nearest_legal_one() {
    let start = Rules::chess().start().fen();
    assert!(read_move("chess", &start, "nf3").unwrap_err().ends_with("did you mean `Nf3`?"));
}

#[test]
fn a_refused_fen_gives_its_cause() {
    let cases = [
        ("chess", "4k3/8/8/8/8/8/8/4K3 w", "4 to 6 fields"),
        ("chess", "4k3/8/8/8/8/8/4K3 w - -", "8 ranks"),
        ("chess", "4k4/8/8/8/8/8/8/4K3 w - -", "rank 8 (`4k4`) has 9 squares"),
        ("chess", "4k3/8/8/8/8/8/8/4K2X w - -", "rank 1 has `X`"),
        ("chess", "4k3/8/8/8/8/8/8/4K3 x - -", "`w` or `b`"),
        ("chess", "4k3/8/8/8/8/8/8/4K3 w - - -1 1", "halfmove clock"),
        ("chess", "4k3/8/8/8/8/8/8/3KK3 w - -", "White has 2 kings"),
        ("chess", "P3k3/8/8/8/8/8/8/4K3 w - -", "a pawn stands on a8"),
        ("chess", "4k3/8/8/8/8/8/8/4K2R w H -", "only Chess960"),
        ("chess", "4k3/8/8/8/8/8/8/4K2R w KK -", "given twice"),
        ("chess960", "4k3/8/8/8/8/8/8/4K1RR w KG -", "two castling rights on one side"),
        ("chess960", "4k3/8/8/8/8/8/8/4K2R w Q -", "lacks its king or rook"),
        ("pawn-one-square", "4k3/8/8/8/4P3/8/8/4K3 b - e3", "no double step"),
    ];
    for (name, fen, cause) in cases {
        let message = Position::from_fen(&rules(name), fen).unwrap_err().to_string();
        assert!(message.contains(cause), "{fen}: {message}");
    }
}

#[test]
fn a_position_may_have_more_than_256_moves() {
    let rules = rules("amazon");
    let position = Position::from_fen(&rules, "knQQQQQQ/ppp4Q/R6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w - -").unwrap();
    let mut texts = Vec::from_iter(position.legal_moves().into_iter().map(|mv| position.uci(mv)));
    texts.sort();
    texts.dedup();
    assert!(texts.len() > 256 && texts.len() == position.count_moves() as usize, "{}", texts.len());
}

/// Each game's moves in UCI notation, or its error.
fn read_games(text: &str) -> Vec<Result<String, String>> {
    let rules = Rules::chess();
    let moves =
        |game: pgn::PgnGame| Ok(Vec::from_iter(game.play(&rules)?.plies().map(|(at, mv)| at.uci(mv))).join(" "));
    pgn::read(text).map(|game| game.and_then(moves).map_err(|error| error.to_string())).collect()
}

#[test]
fn pgn_is_read_with_or_without_tags_blank_lines_and_annotations() {
    let forms = [
        "[Event \"a\"]\n\n1. e4 e5 2. Nf3 1-0\n\n[Event \"b\"]\n\n1. d4 *\n",
        "[Event \"a \\\"]\\\" \"]\n1.e4 e5 2.Nf3\n[Event \"b\"][Site \"the \"Club\"\"]\n1.d4",
        "1. e4 e5 2. Nf3\n1. d4",
        "1 e4 e5 2 Nf3\n1 d4",
        "1. e4 e5 2. Nf3 1–0 1-0\n*\n1. d4 ½–½",
        "% escaped\n{first} 1. e4! $1 {1. d4 (} 1. ... e5 (1... c5 (1... e6) 2. c3) ; 2. d4\n2. ♘f3 +- ½-½ 1. d4 0-1 {end}",
    ];
    for text in forms {
        assert_eq!(read_games(text), [Ok("e2e4 e7e5 g1f3".into()), Ok("d2d4".into())], "{text}");
    }
}

#[test]
fn a_faulty_game_is_named_by_its_line_and_the_next_is_still_read() {
    let games = read_games("1. e4\ne5 2. Ke3 *\n[Event broken]\n1. e4 *\n1. c4 *\n1. d4 { open");
    assert!(games[0].as_ref().unwrap_err().starts_with("line 2: `Ke3` is not a legal move"));
    assert!(games[1].as_ref().unwrap_err().starts_with("line 3: a tag is written"));
    assert_eq!(games[2..], [Ok("c2c4".into()), Err("line 6: a comment is not closed with `}`".into())]);
}

#[test]
fn a_repeated_tag_starts_another_game_even_without_moves() {
    let games = read_games("[White \"a\"]\n[Result \"1-0\"]\n\n[White \"b\"]\n1. d4 0-1");
    assert_eq!(games, [Ok(String::new()), Ok("d2d4".into())]);
}

#[test]
fn the_last_comment_says_how_a_game_ended_on_either_side_of_the_result() {
    let rules = Rules::chess();
    for (ending, reason) in [
        ("1-0 {White wins on time}", "time"),
        ("{time} 1-0", "time"),
        ("1-0\n{Next: a game won on time}", "resignation"),
        ("{in this position time was no issue} 1-0", "resignation"),
        ("{Black resigned rather than forfeit the queen} 1-0", "resignation"),
        ("{Black disconnects} 1-0", "forfeit"),
        ("{Draw by adjudication} 1/2-1/2", "adjudication"),
    ] {
        let text = pgn::read(&format!("1. e4 {ending}")).next().unwrap().unwrap();
        assert_eq!(text.outcome(&text.play(&rules).unwrap()).unwrap().reason.name(), reason, "{ending}");
    }
}

#[test]
fn files_of_different_encodings_may_be_joined() {
    assert_eq!(rulesmith_rules::text::decode(&[b"caf\xe9\n", "\u{feff}♘f3\n".as_bytes()].concat()), "café\n♘f3\n");
}

#[test]
fn pgn_in_blocks_gives_the_same_games_wherever_the_blocks_end() {
    let text = "[Event \"a\"]\n[Site \"b\"]\n\n1. e4 {two\nlines} e5\n2. Nf3 1-0\n{after}\n1. d4\n1. c4 (1. a3\n) {open\n\
                [Event \"c\"]\n% skipped\n1. f4 * 1. g4 1/2-1/2\n[Event \"d\"]\n[Event \"e\"]\n1. b4";
    let whole: Vec<_> = pgn::read(text).collect();
    assert_eq!(whole.len(), 7);
    for size in 1..text.len() {
        let blocks = text.as_bytes().chunks(size).map(|block| Ok(String::from_utf8(block.into()).unwrap()));
        assert_eq!(pgn::read_blocks(blocks).flat_map(Result::unwrap).collect::<Vec<_>>(), whole, "blocks of {size}");
    }
}

#[test]
fn a_large_file_in_blocks_is_the_same_text_as_in_one_piece() {
    let (folder, text) = (tempfile::tempdir().unwrap(), "\u{feff}".to_owned() + &"a♘\r\né\r\n".repeat(300_000));
    for bytes in [text.clone().into_bytes(), text.encode_utf16().flat_map(u16::to_be_bytes).collect()] {
        let path = folder.path().join("large");
        std::fs::write(&path, bytes).unwrap();
        let blocks: Vec<String> = rulesmith_rules::text::blocks(&path).unwrap().map(Result::unwrap).collect();
        assert!(blocks.len() > 2 && blocks.concat() == "a♘\né\n".repeat(300_000));
    }
}

#[test]
fn written_pgn_has_the_roster_the_start_and_the_scores() {
    let rules = rules("rebirth");
    let text = "[FEN \"7k/8/6R1/5B2/4P3/8/8/K7 b - - 0 9\"] 9... Kh7 10. Ka2+";
    let game = pgn::read(text).next().unwrap().unwrap().play(&rules).unwrap();
    let tags = [("Variant", "re\"birth\n"), ("White", "a\\b")];
    let written = pgn::write(&game, &tags, &[-5, 31_997], Some(GameResult::win_for(Color::White)));
    let expected = r#"[Event "?"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "a\\b"]
[Black "?"]
[Result "1-0"]
[Variant "re\"birth "]
[SetUp "1"]
[FEN "7k/8/6R1/5B2/4P3/8/8/K7 b - - 0 9"]

9... Kh7 { [%eval -0.05] } 10. Ka2 { [%eval #1] } 1-0
"#;
    assert_eq!(written, expected);
    assert_eq!(pgn::read(&written).next().unwrap().unwrap().scores(), [-5, 31_997]);
}

#[test]
fn a_game_that_ends_for_a_compulsory_capture_en_passant_keeps_that_square() {
    let set = RuleSet::load("capture.compulsory=true+goal.king_squares=[h4,b5]+goal.last_word=true").unwrap();
    let (rules, fen) = (Rules::new(&set).unwrap(), "8/8/8/5Ppk/K7/8/8/8 w - g6 0 1");
    let position = Position::from_fen(&rules, fen).unwrap();
    assert_eq!((position.fen().as_str(), position.count_moves()), (fen, 0));
}
