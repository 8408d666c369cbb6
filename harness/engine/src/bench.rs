//! A fixed piece of search, whose node count is the player's signature.

use rulesmith_rules::{Game, Position, RuleSet, Rules};

use crate::player::Player;
use crate::searcher::{Limits, Searcher};

const DEPTH: u32 = 12;

/// The rule sets and positions that [`bench()`] searches. Those of chess run from the opening to the ending.
pub const BENCH_POSITIONS: [(&str, &str); 16] = [
    ("chess", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"),
    ("chess", "r1bq1rk1/pp2bppp/2n1pn2/2pp4/2PP4/1PN1PN2/PB3PPP/R2QKB1R w KQ - 1 8"),
    ("chess", "r2q1rk1/1b2bppp/p1np1n2/1p2p3/3PP3/1B3N1P/PP1N1PP1/R1BQR1K1 b - - 2 13"),
    ("chess", "2kr3r/ppq2pp1/2pbpn1p/7P/3P4/3Q1N2/PPPB1PP1/2KR3R w - - 4 17"),
    ("chess", "3r2k1/p4ppp/1pn1b3/2p1P3/2P2B2/P4N1P/5PP1/3R2K1 w - - 1 25"),
    ("chess", "6k1/5pq1/p2p2p1/1p1Pr2p/1P2P2P/P2Q1RP1/6K1/8 b - - 3 38"),
    ("chess", "8/5pk1/R5p1/P6p/7P/r5P1/5PK1/8 w - - 5 44"),
    ("chess", "8/2k2p2/1p2p1p1/pP1nP2p/P1K2P1P/6P1/3B4/8 w - - 7 51"),
    ("rebirth", "r4rk1/pp2bppp/2n1pn2/8/3P4/2P2N2/PB3PPP/R4RK1 w - - 0 16"),
    ("chessreformed", "r1b2rk1/pp1Pbppp/2n2n2/8/8/2N2N2/PP2BPPP/R1B1K2R b KQ - 0 13"),
    ("torpedo", "8/p4pk1/1p4p1/2p5/P3P3/1P3K2/6P1/8 w - - 0 36"),
    ("stalemate-win", "8/8/4k3/8/3P4/3K4/8/8 w - - 0 60"),
    ("king-of-the-hill", "r4rk1/ppp2ppp/2n5/8/8/2N2P2/PPP2KPP/R6R w - - 0 18"),
    ("amazon", "r1bqk2r/pppp1ppp/2n2n2/2b1p3/2B1P3/3P1N2/PPP2PPP/RNBQK2R w KQkq - 1 5"),
    ("self-capture+pawn-sideways+pawn-back", "r2q1rk1/ppp2ppp/2n2n2/3p4/3P4/2NQ1N2/PPP2PPP/R3K2R w KQ - 2 10"),
    ("chess960", "nrbkqbrn/pppppppp/8/8/8/8/PPPPPPPP/NRBKQBRN w KQkq - 0 1"),
];

/// Searches each of the [`BENCH_POSITIONS`] to a fixed depth, and gives the total of nodes. Nearly any change to the
/// search or the evaluation changes it.
pub fn bench(player: &Player) -> u64 {
    let nodes = |(name, fen): &(&str, &str)| {
        let rules = Rules::new(&RuleSet::load(name).ok()?).ok()?;
        let game = Game::new(Position::from_fen(&rules, fen).ok()?);
        let limits = Limits { depth: Some(DEPTH), ..Limits::default() };
        Some(Searcher::new(player, &rules, 20_000).search(&game, &limits)?.nodes)
    };
    BENCH_POSITIONS.iter().map(|entry| nodes(entry).expect("each position is valid and has a move")).sum()
}
