"""Holds `rulesmith uci` and `moves` to python-chess. Usage: python_chess.py PROGRAM."""

import json
import random
import subprocess
import sys

import chess
import chess.engine
import chess.variant

LICHESS = {
    "three-check": "Three-check",
    "horde": "Horde",
    "antichess": "Antichess",
    "atomic": "Atomic",
    "racing-kings": "Racing Kings",
    "crazyhouse": "Crazyhouse",
}


def play_out(engine: chess.engine.SimpleEngine, board: chess.Board) -> None:
    """python-chess raises on a move that its own rules forbid."""
    clocks = chess.engine.Limit(white_clock=0.1, black_clock=0.1, white_inc=0.001)
    limits = [chess.engine.Limit(nodes=500), chess.engine.Limit(depth=3), clocks]
    while not board.is_game_over(claim_draw=True):
        move = engine.play(board, limits[board.ply() % len(limits)]).move
        assert move is not None
        board.push(move)


def analyse_until_stopped(engine: chess.engine.SimpleEngine) -> None:
    board = chess.Board("7k/8/5K2/8/8/8/8/R7 w - - 0 1")
    with engine.analysis(board) as analysis:
        mate = next(info for info in analysis if info["score"].is_mate())
    assert mate["score"].white() == chess.engine.Mate(2), mate
    assert analysis.wait().move == mate["pv"][0]


def compare_random_games(program: str, rules: str, name: str) -> None:
    """The FEN, the moves, their SAN and the result agree in every position."""
    dice, boards = random.Random(1), []
    for _ in range(12):
        board = chess.variant.find_variant(name)()
        while not board.is_game_over() and board.halfmove_clock < 100:
            board.push(dice.choice(list(board.legal_moves)))
            boards.append(board.copy(stack=False))
    fens = "".join(board.fen() + "\n" for board in boards)
    command = [program, "moves", rules, "--json", "--fen", "-"]
    lines = subprocess.check_output(command, input=fens, text=True).splitlines()
    for board, ours in zip(boards, map(json.loads, lines), strict=True):
        assert ours["fen"] == board.fen(), (ours["fen"], board.fen())
        moves = {move["uci"]: move["san"] for move in ours["moves"]}
        assert moves == {m.uci(): board.san(m) for m in board.legal_moves}, board
        if board.halfmove_clock < 100:
            result = ours["outcome"]["result"] if ours["outcome"] else "*"
            assert result == board.result(), board.fen()


def main(program: str) -> None:
    with chess.engine.SimpleEngine.popen_uci([program, "uci"]) as engine:
        engine.configure({"Hash": 2})
        play_out(engine, chess.Board())
        play_out(engine, chess.Board.from_chess960_pos(77))
        for name in ["King of the Hill", *LICHESS.values()]:
            play_out(engine, chess.variant.find_variant(name)())
        analyse_until_stopped(engine)
    for rules, name in LICHESS.items():
        compare_random_games(program, rules, name)


if __name__ == "__main__":
    main(sys.argv[1])
