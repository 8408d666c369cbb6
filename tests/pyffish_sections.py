"""Holds sections of variants.ini to pyffish, as they are read and as they are written.

Usage: pyffish_sections.py PROGRAM [COUNT [SEED]]
"""

import json
import random
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyffish
from random_sections import ENDINGS, random_rules, random_section

MOST_PLIES = 70


@dataclass
class Game:
    """One game in both programs."""

    program: str
    rules: str
    variant: str
    compares_history: bool
    compares_clock: bool


def score(value: int, fen: str) -> str:
    for_white = value if fen.split()[1] == "w" else -value
    return "1-0" if for_white > 0 else "0-1" if for_white < 0 else "1/2-1/2"


def comparable(game: Game, fen: str) -> list[object]:
    """The board, the hands in one order, the side to move and the clock."""
    fields = [field for field in fen.split() if "=" not in field]
    board, _, hands = fields[0].partition("[")
    clock = fields[-2] if game.compares_clock else ""
    return [board, sorted(hands.strip("-]")), fields[1], clock]


def legal_moves(game: Game, fen: str, ours: list[str]) -> list[str]:
    """pyffish lists a drop that may not mate, and scores it as a loss."""

    def is_barred_mate(move: str) -> bool:
        is_odd_drop = "@" in move and move not in ours
        return is_odd_drop and not pyffish.legal_moves(game.variant, fen, [move])

    moves = pyffish.legal_moves(game.variant, fen, [])
    return sorted(move for move in moves if not is_barred_mate(move))


def choose(moves: list[dict[str, Any]], seen: list[str], dice: random.Random) -> Any:
    """Prefers captures and checks, which bring endings, and at times a position that has been seen."""
    repeats = [move for move in moves if move["fen"].split()[0] in seen]
    forcing = [move for move in moves if set(move["san"]) & set("x+#=O")]
    wish = dice.random()
    return dice.choice(
        (repeats if wish < 0.3 else forcing if wish < 0.6 else []) or moves
    )


def compare_positions(game: Game, dice: random.Random) -> tuple[list[str], str]:
    """Plays a random game in which pyffish gives each FEN. Gives its moves, and the reason if it has ended."""
    command = [game.program, "moves", game.rules, "--json", "--fen", "-"]
    fen, pipe = pyffish.get_fen(game.variant, "startpos", []), subprocess.PIPE
    played: list[str] = []
    seen: list[str] = []
    with subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, text=True
    ) as ours:
        assert ours.stdin and ours.stdout
        while len(played) < MOST_PLIES:
            print(fen, file=ours.stdin, flush=True)
            answer = json.loads(ours.stdout.readline())
            assert "error" not in answer, (fen, answer)
            moves = [move["uci"] for move in answer["moves"]]
            odd = set(moves) ^ set(legal_moves(game, fen, moves))
            assert not odd, (fen, sorted(odd - set(moves)), sorted(odd & set(moves)))
            if not moves:
                if not pyffish.legal_moves(game.variant, fen, []):
                    theirs = score(pyffish.game_result(game.variant, fen, []), fen)
                    assert answer["outcome"]["result"] == theirs, (fen, answer, theirs)
                return played, answer["outcome"]["reason"]
            move = choose(answer["moves"], seen, dice)
            after = pyffish.get_fen(game.variant, fen, [move["uci"]])
            is_same = comparable(game, move["fen"]) == comparable(game, after)
            assert is_same, (fen, move, after)
            seen.append(fen.split()[0])
            played.append(move["uci"])
            fen = after
    return played, "unfinished"


def compare_history(game: Game, moves: list[str]) -> str:
    """Holds the first end by repetition or by the clock to pyffish's, and gives its reason."""
    start = pyffish.start_fen(game.variant)

    def ours(plies: int) -> Any:
        play = ["--play", *moves[:plies]] if plies else []
        command = [game.program, "moves", game.rules, "--json", *play]
        return json.loads(
            subprocess.run(command, capture_output=True, check=True).stdout
        )

    for plies in range(1, len(moves)):
        has_ended, value = pyffish.is_optional_game_end(
            game.variant, start, moves[:plies]
        )
        if has_ended:
            before, (answer, at_end) = (
                ours(plies - 1)["outcome"],
                (ours(plies), moves[:plies]),
            )
            assert not before or before["reason"] == "insufficient-material", (
                at_end,
                before,
            )
            outcome = answer["outcome"]
            assert outcome and outcome["result"] == score(value, answer["fen"]), (
                at_end,
                outcome,
            )
            return str(outcome["reason"])
    return "unfinished"


def compare(game: Game, dice: random.Random, endings: Counter[str]) -> None:
    for _ in range(2):
        moves, reason = compare_positions(game, dice)
        endings[reason] += 1
        if game.compares_history:
            endings[compare_history(game, moves)] += 1


def rules(program: str, *arguments: str) -> "subprocess.CompletedProcess[str]":
    done = subprocess.run(
        [program, "rules", *arguments], capture_output=True, text=True, check=False
    )
    assert done.returncode in (0, 2), done.stderr
    return done


def read(
    program: str, text: str, name: str, dice: random.Random, endings: Counter[str]
) -> bool:
    """Whether the section loads."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "mine.ini")
        path.write_text(text)
        done = rules(program, f"{path}:{name}")
        if done.returncode == 0:
            pyffish.load_variant_config(text)
            is_whole = "leaves_out" not in done.stdout
            compare(
                Game(
                    program,
                    f"{path}:{name}",
                    name,
                    is_whole,
                    is_whole and 'quiet_plies = "off"' not in done.stdout,
                ),
                dice,
                endings,
            )
    return done.returncode == 0


def written(
    program: str, text: str, name: str, dice: random.Random, endings: Counter[str]
) -> bool:
    """Whether the rule set is written, with its own letters."""
    done = rules(program, f"{text}+name={name}", "--format", "ini")
    if done.returncode != 0 or " is written " in done.stdout:
        return False
    pyffish.load_variant_config(done.stdout)
    is_whole = "#" not in done.stdout
    has_clock = is_whole and "nMoveRule = 0" not in done.stdout
    compare(
        Game(program, f"{text}+notation=fairy", name, is_whole, has_clock),
        dice,
        endings,
    )
    return True


def main(program: str, count: str = "40", seed: str = "0") -> None:
    endings: Counter[str] = Counter()
    loads: Counter[str] = Counter()
    faults = 0
    cases = [("ending", read, text) for text in ENDINGS]
    for number in range(int(count)):
        dice = random.Random(f"{seed} {number}")
        cases += [
            ("read", read, random_section(dice)),
            ("written", written, random_rules(dice)),
        ]
    for number, (sort, check, text) in enumerate(cases):
        name = f"case{number}"
        try:
            loads[sort] += check(
                program, text.replace("NAME", name), name, random.Random(text), endings
            )
        except AssertionError as fault:
            print(f"{text}\n{fault}\n", flush=True)
            faults += 1
    print(dict(loads), dict(endings))
    assert not faults
    assert loads["ending"] == len(ENDINGS)
    assert min(loads["read"], loads["written"]) >= int(count) // 3
    assert set(endings) >= {
        "repetition",
        "quiet-moves",
        "checks",
        "king-goal",
        "flag",
        "extinct",
    }


if __name__ == "__main__":
    main(*sys.argv[1:])
