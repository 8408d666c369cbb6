"""Drives `rulesmith uci` as python-chess does. Usage: python_chess.py PROGRAM."""

import sys

import chess
import chess.engine
import chess.variant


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


def main(program: str) -> None:
    with chess.engine.SimpleEngine.popen_uci([program, "uci"]) as engine:
        engine.configure({"Hash": 2})
        play_out(engine, chess.Board())
        play_out(engine, chess.Board.from_chess960_pos(77))
        play_out(engine, chess.variant.KingOfTheHillBoard())
        analyse_until_stopped(engine)


if __name__ == "__main__":
    main(sys.argv[1])
