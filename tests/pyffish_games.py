"""Holds the built-ins on other boards to pyffish. Usage: pyffish_games.py PROGRAM [GAMES [RULES...]]."""

import json
import random
import subprocess
import sys
from collections import Counter
from typing import Any

import pyffish

BUILT_INS = "crazyhouse capablanca grand gardner los-alamos seirawan grasshopper shatranj makruk minishogi shogi xiangqi"
# pyffish writes their moves with other letters than their FEN has.
OTHER_SAN = {"minishogi", "shogi", "xiangqi"}
# It resets their clocks at every drop, unlike Lichess, or keeps makruk's count there.
OTHER_CLOCK = {"crazyhouse", "minishogi", "shogi", "makruk"}
MOST_PLIES = 200


def legal_moves(variant: str, fen: str) -> list[str]:
    """pyffish lists a pawn's drop that mates in shogi, and scores it as a loss. Here it is illegal."""

    def is_mate_by_pawn_drop(move: str) -> bool:
        return move.startswith("P@") and not pyffish.legal_moves(variant, fen, [move])

    moves = sorted(pyffish.legal_moves(variant, fen, []))
    return [m for m in moves if not ("shogi" in variant and is_mate_by_pawn_drop(m))]


def result(variant: str, fen: str) -> str:
    value = pyffish.game_result(variant, fen, [])
    for_white = value if fen.split()[1] == "w" else -value
    return "1-0" if for_white > 0 else "0-1" if for_white < 0 else "1/2-1/2"


def comparable(variant: str, fen: str) -> list[str]:
    """The fields of a FEN, with the hands in one order."""
    pieces, turn, castling, en_passant, clock, number = fen.split()
    board, _, hands = pieces.rstrip("]").partition("[")
    en_passant = "-" if variant == "makruk" else en_passant
    clock = "0" if variant in OTHER_CLOCK else clock
    hands = f"[{''.join(sorted(hands))}]" if "[" in pieces else ""
    return [board + hands, turn, castling, en_passant, clock, number]


def compare_game(
    ours: "subprocess.Popen[str]", variant: str, dice: random.Random
) -> tuple[int, str]:
    """Plays a random game in both programs. Gives its positions and its ending."""
    assert ours.stdin and ours.stdout
    fen = pyffish.start_fen(variant)
    for count in range(1, MOST_PLIES):
        print(fen, file=ours.stdin, flush=True)
        answer: dict[str, Any] = json.loads(ours.stdout.readline())
        moves, outcome = legal_moves(variant, fen), answer["outcome"]
        assert [move["uci"] for move in answer["moves"]] == moves, fen
        assert answer["check"] == pyffish.gives_check(variant, fen, []), fen
        if not moves:
            assert outcome["result"] == result(variant, fen), fen
        elif outcome and outcome["reason"] == "insufficient-material":
            assert all(pyffish.has_insufficient_material(variant, fen, [])), fen
        elif outcome:
            assert pyffish.is_optional_game_end(variant, fen, [])[0], fen
        if outcome:
            return count, outcome["reason"]

        move = dice.choice(answer["moves"])
        san = pyffish.get_san(variant, fen, move["uci"]).replace("P@", "@")
        if variant not in OTHER_SAN:
            assert move["san"].rstrip("+#") == san.rstrip("+#"), (fen, move, san)
        after = comparable(variant, pyffish.get_fen(variant, fen, [move["uci"]]))
        assert comparable(variant, move["fen"]) == after, (fen, move, after)
        fen = " ".join(after)
    return MOST_PLIES - 1, "unfinished"


def main(program: str, games: str = "1", *names: str) -> None:
    for rules in names or BUILT_INS.split():
        command = [program, "moves", rules, "--json", "--fen", "-"]
        pipe, variant, dice = subprocess.PIPE, rules.replace("-", ""), random.Random(1)
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as ours:
            played = [compare_game(ours, variant, dice) for _ in range(int(games))]
        endings = Counter(ending for _, ending in played)
        print(rules, sum(count for count, _ in played), "positions agree;", endings)


if __name__ == "__main__":
    main(*sys.argv[1:])
