"""Random sections of variants.ini, each called NAME, and random rule sets that a section may be able to state."""

import random

SMALL = "[NAME:gardner]\nstartFen = 1r2k/p4/P4/5/K2R1 w - - 0 1\n"

# Games in which random play soon comes to one sort of end.
ENDINGS = [
    SMALL + keys.replace("; ", "\n").replace("=", " = ")
    for keys in [
        "nFoldRule=2",
        "nFoldRule=2; nFoldValue=loss; flagPiece=k; flagRegion=e3",
        "nFoldRule=2; nFoldValue=win; flagPiece=k; flagRegion=e3",
        "nFoldRule=2; nFoldValue=win; nFoldValueAbsolute=true; flagPiece=k; flagRegion=e3",
        "nFoldRule=2; perpetualCheckIllegal=true",
        "nFoldRule=2; materialCounting=blackdrawodds",
        "nFoldRule=0; nMoveRule=3",
        "checkCounting=true",
        "flagPiece=k; flagRegion=*3",
        "flagPiece=k; flagRegion=*3; flagMove=true",
        "flagRegionWhite=*5; flagRegionBlack=*1; flagPieceSafe=true",
        "flagRegion=*3; flagPieceCount=2",
        "extinctionValue=win; extinctionPieceTypes=*; extinctionPieceCount=1",
    ]
]

# Each with its files and ranks, and the letters of its pieces other than the king.
PARENTS = [
    *[("chess", 8, 8, "pnbrq")] * 4,
    *[("gardner", 5, 5, "pnbrq"), ("losalamos", 6, 6, "pnrq")] * 3,
    *[
        (name, 8, 8, "pnbrq")
        for name in [
            "crazyhouse",
            "atomic",
            "giveaway",
            "extinction",
            "horde",
            "berolina",
        ]
    ],
    *[
        (name, 8, 8, "pnbrq")
        for name in [
            "seirawan",
            "coregal",
            "petrified",
            "shatranj",
            "fischerandom",
            "duck",
        ]
    ],
    ("spartan", 8, 8, "hlcgw"),
    ("capablanca", 10, 8, "pnbrqac"),
    ("minishogi", 5, 5, "psgbr"),
    ("judkins", 6, 6, "psgbrn"),
    ("dobutsu", 3, 4, "ceg"),
    ("minixiangqi", 7, 7, "prnc"),
]
FLAGS = """mustCapture checking castling doubleStep mandatoryPawnPromotion mandatoryPiecePromotion immobilityIllegal
    dropChecks dropLoop mustDrop firstRankPawnDrops promotionZonePawnDrops sittuyinRookDrop shogiPawnDropMateIllegal pass
    passOnStalemate passWhite makpongRule flyingGeneral stalematePieceCount perpetualCheckIllegal nFoldValueAbsolute
    checkCounting blastOnCapture extinctionClaim extinctionPseudoRoyal dupleCheck flagMove flagPieceSafe""".split()
TYPES = "fers alfil silver bers archbishop knibis lance shogiKnight gold cannon janggiCannon soldier horse elephant banner wazir commoner".split()
RESULTS = ["win", "loss", "draw"]


def betza(dice: random.Random) -> str:
    def term() -> str:
        mode = dice.choice(["", "", "", "m", "c"])
        heading = dice.choice(
            ["", "", "", "f", "b", "s", "v", "fs", "fh", "fl", "rb", "ff", "l", "hl"]
        )
        bodies = "W F D N A C Z H K R B Q R2 B3 W1 NN N2 DD pR gB pB2 gQ nN nA nD nZ nC"
        return mode + heading + dice.choice(bodies.split())

    return "".join(term() for _ in range(dice.randint(1, 3)))


def random_section(dice: random.Random) -> str:
    parent, files, ranks, letters = dice.choice(PARENTS)

    def letter() -> str:
        return dice.choice(letters)

    def some() -> str:
        return "".join(dice.sample(letters, dice.randint(1, 3)))

    def squares() -> str:
        file, rank = "abcdefghij"[dice.randrange(files)], dice.randint(1, ranks)
        return dice.choice([f"*{rank}", f"*{rank}", f"{file}*", f"{file}{rank}"])

    def region() -> str:
        return " ".join(squares() for _ in range(dice.randint(1, 4)))

    def colour() -> str:
        return dice.choice(["White", "Black"])

    def far(key: str) -> dict[str, str]:
        depth = range(dice.randint(1, min(3, ranks - 2)))
        white, black = (
            " ".join(f"*{ranks - n}" for n in depth),
            " ".join(f"*{1 + n}" for n in depth),
        )
        return {f"{key}White": white, f"{key}Black": black}

    pawn = dice.choice(
        ["mfWcfFimfnD", "mfFcfWimfnA", "mfsWcfFimfnD", "fKimfnD", "mWcFimfD", "mfWcefF"]
    )
    changes: list[dict[str, str]] = [
        *[
            {dice.choice(FLAGS): dice.choice(["true", "true", "false"])}
            for _ in range(8)
        ],
        *[
            {
                f"customPiece{n}": f"{letter()}:{betza(dice)}",
                "promotionPieceTypes": some().replace(letters[0], "") or "-",
            }
            for n in (5, 6, 7)
        ],
        *[{dice.choice(TYPES): dice.choice(letters[1:])} for _ in range(2)],
        {"king": "k:" + dice.choice(["KN", "W", "N", "R", "mKcN", "fKbW"])},
        {"customPiece4": f"{letters[0]}:{pawn}", "pawnTypes": letters[0]},
        {
            "king": "-",
            "commoner": "k",
            "castlingKingPiece": "k",
            "extinctionPieceTypes": "k",
            "extinctionValue": "loss",
            "extinctionPseudoRoyal": dice.choice(["true", "false"]),
        },
        {"pieceDrops": "true", "capturesToHand": "true"},
        {
            "pieceDrops": "true",
            "capturesToHand": "true",
            f"dropRegion{colour()}": region(),
        },
        {"dropNoDoubled": letter(), "dropNoDoubledCount": str(dice.randint(0, 2))},
        far("promotionRegion"),
        {f"promotionRegion{colour()}": region()},
        {
            "centaur": "z",
            "promotedPieceType": f"{letter()}:z {letter()}:{dice.choice(letters[1:])}",
            **far("promotionRegion"),
        },
        {"promotionLimit": f"{letter()}:1 {letter()}:2", **far("promotionRegion")},
        {
            "promotionPawnTypes": letters[0] + letter(),
            "promotionPieceTypes": letters[-1],
        },
        {f"doubleStepRegion{colour()}": region(), "doubleStep": "true"},
        {f"tripleStepRegion{colour()}": region()},
        {"enPassantRegion": region()},
        {"enPassantTypes": some()},
        {
            f"mobilityRegion{colour()}{dice.choice(['Rook', 'Knight', 'King', 'Queen'])}": region()
            + " "
            + region()
        },
        {"soldier": letters[0], "soldierPromotionRank": str(dice.randint(1, ranks))},
        {
            "castlingKingsideFile": dice.choice("fgh"),
            "castlingQueensideFile": dice.choice("abcd"),
        },
        {"stalemateValue": dice.choice(RESULTS)},
        {"checkmateValue": dice.choice(RESULTS)},
        {"nFoldRule": "2", "nFoldValue": dice.choice(RESULTS)},
        {"nMoveRule": str(dice.randint(0, 5))},
        {
            "extinctionValue": dice.choice(RESULTS),
            "extinctionPieceTypes": dice.choice([letter(), some(), "*"]),
            "extinctionPieceCount": dice.choice("0001"),
        },
        {
            "extinctionPseudoRoyal": "true",
            "extinctionPieceTypes": letter(),
            "extinctionPieceCount": dice.choice("001"),
        },
        {"extinctionOpponentPieceCount": dice.choice("12")},
        {
            "flagPiece": dice.choice([letter(), "k", "*"]),
            **far("flagRegion"),
            dice.choice(
                ["flagMove", "flagPieceSafe", "flagPieceBlockedWin", "castling"]
            ): "true",
        },
        {"flagPieceCount": "2"},
        {
            "connectN": "4",
            "connectPieceTypes": letters[1:3],
            "connectHorizontal": "false",
        },
        {
            dice.choice(
                ["petrifyOnCaptureTypes", "mutuallyImmuneTypes", "blastImmuneTypes"]
            ): dice.choice(letters[1:])
        },
        {"materialCounting": "whitedrawodds"},
    ]
    keys = {
        key: value
        for change in dice.sample(changes, dice.randint(1, 4))
        for key, value in change.items()
    }
    return f"[NAME:{parent}]\n" + "".join(
        f"{key} = {value}\n" for key, value in keys.items()
    )


BASES = """chess chess chess gardner gardner los-alamos crazyhouse capablanca minishogi antichess atomic horde berolina
    knightmate seirawan grasshopper duck fairy:spartan fairy:minixiangqi fairy:dobutsu""".split()
SETTINGS = """pieces.knight=NN pieces.bishop=BmW pieces.rook=mRcpR pieces.queen=gQK pieces.king=KN pieces.knight=nN
    pieces.rook=fsR4bW pieces.bishop=flBbrFA pawn.sideways=true pawn.backward=true pawn.double_step_ranks=[]
    pawn.double_step_ranks=[2,3] pawn.en_passant=false white.pawn.en_passant=false pawn.promotions=[rook,knight]
    black.pawn.promotions=[rook] pawn.promotions=[] pawn.triple_step_zone='rank_2' promotion.optional=true
    promotion.zone='rank_4-5' kinds.rook.limit=2 kinds.knight.zone='rank_1-4' kinds.queen.royal=last
    kinds.knight.promotions=[queen] castling.allowed=false white.castling.allowed=false castling.queenside=b
    capture.compulsory=true blast.enabled=true check.to_win=2 check.allowed=false king.role=capturable
    king.role=ordinary extinction.pieces=[knight] goal.stalemate=win goal.checkmate=loss goal.king_squares=[c3,d3]
    scoring.repetition=loss scoring.perpetual_check=loss black.scoring.wins_draws=always draws.repetitions=2
    draws.quiet_plies=8 hand.captures=true hand.reverts=false hand.zone='rank_1-3' hand.one_per_file=[pawn]
    hand.resets_clock=true pass.when=stalemated white.pass.when=always
    rule.far='win_if_I_have_a_rook_on_rank_4' rule.few='lose_if_I_have_at_most_3_pawns'
    rule.facing='forbid_any_move_leaving_enemy_has_a_king_on_R_from_my_king'""".split()


def random_rules(dice: random.Random) -> str:
    def spaced(setting: str) -> str:
        key, _, value = setting.partition("=")
        return f"{key}={value.replace('_', ' ')}"

    return "+".join(
        [dice.choice(BASES), *map(spaced, dice.sample(SETTINGS, dice.randint(1, 3)))]
    )
