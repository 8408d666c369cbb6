//! Perft speed against cozy-chess, measured in the same run. Both count the last ply in bulk.

use std::hint::black_box;
use std::time::{Duration, Instant};

use rulesmith_rules::{Position, RuleSet, Rules};

const DEPTH: u32 = 4;
/// The two sides take turns, and each keeps its best time, which is the one least disturbed by other work.
const ROUNDS: usize = 15;

const CHESS: [&str; 4] = [
    "r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 3",
    "r3k2r/pbq1bppp/1pnppn2/2p5/2PPP3/2N1BN2/PPQ1BPPP/R3K2R w KQkq - 2 10",
    "2r2rk1/1p2qppp/p1nb1n2/3p4/3P2b1/P1NB1N2/1P1BQPPP/2R2RK1 b - - 5 15",
    "3r2k1/p4ppp/1pn1b3/2p1P3/2P2B2/P4N1P/5PP1/3R2K1 w - - 1 25",
];
const CHESS960: [&str; 2] = [
    "rk2q2r/pbp1bppp/1pnp1n2/4p3/2P1P3/1PNP1N2/PB2BPPP/RK2Q2R w KQkq - 2 9",
    "1r2k1r1/ppqb1pbp/2nppnp1/2p5/2P5/2NPPNP1/PPQB1PBP/1R2K1R1 w KQkq - 0 9",
];
/// No queens. A formation stands for both sides; for one side; and for neither, with both a move away.
const REBIRTH: [&str; 3] = [
    "r4rk1/pb3ppp/2p1pn2/8/3P4/2P2N2/PB3PPP/R4RK1 w - - 0 16",
    "2r1k2r/pp1n1ppp/2p1b3/4p3/4P3/P4N1P/1PP2PB1/2KR1R2 w k - 1 17",
    "r1b1r1k1/p4ppp/2p2n2/2b1p3/4P3/2P2N1P/P3BPP1/R1B2RK1 w - - 2 15",
];
/// No queens, and pawns on their seventh rank that can be taken.
const REFORMED: [&str; 2] = [
    "r1b2rk1/pp1Pbppp/2n2n2/8/8/2N2N2/PP1pBPPP/R1B2RK1 b - - 0 13",
    "2r2rk1/1pP2ppp/p1nb1n2/3p4/6b1/P1NB1N2/1P1BpPPP/2R1R1K1 w - - 0 19",
];
/// Kings within two steps of the centre.
const HILL: [&str; 2] = [
    "r2r4/pp3ppp/2n1kn2/2p5/8/2N1KN2/PPP2PPP/R2R4 w - - 4 18",
    "r1b4r/pp1k1ppp/2n2n2/2b5/5B2/2NK1N2/PPP2PPP/R4B1R b - - 6 14",
];

const HORDE: [&str; 1] = ["r1bqk2r/1p1nbppp/p1P1pn2/PP1P1P2/P1PPP1PP/PPPP1PPP/PPPPPPPP/1PPP1PP1 w kq - 0 9"];
const RACE: [&str; 1] = ["8/8/8/8/1k4K1/2n2N2/1rb2BR1/qrbnNBRQ w - - 6 4"];

/// Positions in which the built-in's rule is live. Those of chess serve for pawns, castling and captures, and for
/// `stalemate-win`, which changes no list of moves.
fn positions(name: &str) -> &'static [&'static str] {
    match name {
        "chess960" => &CHESS960,
        "rebirth" => &REBIRTH,
        "chessreformed" | "chessreformed-strict" | "chessreformed-lite" => &REFORMED,
        "king-of-the-hill" => &HILL,
        "horde" => &HORDE,
        "racing-kings" => &RACE,
        _ => &CHESS,
    }
}

fn cozy_perft(board: &cozy_chess::Board, depth: u32) -> u64 {
    let mut leaves = 0;
    if depth == 1 {
        board.generate_moves(|moves| {
            leaves += moves.len() as u64;
            false
        });
    } else {
        board.generate_moves(|moves| {
            for mv in moves {
                let mut next = board.clone();
                next.play_unchecked(mv);
                leaves += cozy_perft(&next, depth - 1);
            }
            false
        });
    }
    leaves
}

/// The best time so far for a piece of work, and its leaves.
struct Best(Duration, u64);

impl Best {
    fn time(&mut self, work: impl Fn() -> u64) {
        let start = Instant::now();
        self.1 = black_box(work());
        self.0 = self.0.min(start.elapsed());
    }

    fn millions_a_second(&self) -> f64 {
        self.1 as f64 / self.0.as_secs_f64() / 1e6
    }
}

fn main() {
    let boards = CHESS.map(|fen| fen.parse::<cozy_chess::Board>().expect("a valid FEN"));
    println!("{:<22}{:>12}{:>12}{:>8}{:>8}", "perft, M leaves/s", "rulesmith", "cozy-chess", "ratio", "target");
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    for name in RuleSet::builtin_names().filter(|name| name.contains(&filter)) {
        let rules = Rules::new(&RuleSet::load(name).expect("a built-in")).expect("a built-in");
        // Their trees are of another size, and the benchmarks `rules` and `boards` measure them.
        if rules.set().has_sentences() || !rules.is_narrow() {
            continue;
        }
        let starts = Vec::from_iter(positions(name).iter().map(|fen| Position::from_fen(&rules, fen).expect(fen)));
        let [mut ours, mut peer] = [(); 2].map(|()| Best(Duration::MAX, 0));
        for _ in 0..ROUNDS {
            ours.time(|| starts.iter().map(|start| black_box(start).perft(DEPTH)).sum());
            peer.time(|| boards.iter().map(|board| cozy_perft(black_box(board), DEPTH)).sum());
        }
        assert!(name != "chess" || ours.1 == peer.1, "both must count the same leaves");
        let (speed, peer_speed) = (ours.millions_a_second(), peer.millions_a_second());
        let (ratio, target) = (speed / peer_speed, if name == "chess" { 0.8 } else { 0.4 });
        let verdict = if ratio >= target { "" } else { "  missed" };
        println!("{name:<22}{speed:>12.0}{peer_speed:>12.0}{ratio:>8.2}{target:>8.1}{verdict}");
    }
}
