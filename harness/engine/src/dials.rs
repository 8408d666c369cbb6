//! The numbers that steer the search. Their values are tuned by matches, and kept in `weights/search.txt`.
//!
//! Scores are in centipawns, and reductions in 1,024ths of a ply.

/// Declares [`Dials`] from lines of `name: step`. A step is a change that a match can just about feel.
macro_rules! dials {
    ($($(#[$doc:meta])+ $($name:ident: $step:literal),+;)+) => {
        #[derive(Clone, Copy, Debug, Default)]
        pub struct Dials {
            $($(pub $name: i32,)+)+
        }

        impl Dials {
            /// Each dial's name, value and step.
            pub fn each(&mut self) -> Vec<(&'static str, &mut i32, i32)> {
                vec![$($((stringify!($name), &mut self.$name, $step),)+)+]
            }
        }
    };
}

dials! {
    /// Reverse futility: the lead that is enough for each ply left, and how much less while improving.
    lead_per_ply: 14, lead_improving: 16, lead_base: 16;
    /// Razoring: the deficit that is hopeless.
    razor_base: 50, razor_per_ply: 40;
    /// Null move: the lead that it needs, and its reduction: at least, for each ply left and for each pawn of lead.
    pass_lead: 20, pass_base: 500, pass_per_ply: 90, pass_per_pawn: 160;
    /// Late moves: how many are tried, in sixteenths, at least and by the square of the depth; then while improving.
    late_base: 10, late_growth: 3, late_base_improving: 14, late_growth_improving: 4;
    /// Futility: the deficit that a quiet move will not make up, and that a capture will not beyond its gain.
    futile_base: 26, futile_per_ply: 22, futile_capture_base: 45, futile_capture_per_ply: 35;
    /// The loss in an exchange that rules out a capture, for each ply, and a quiet move, by the square of the depth.
    capture_loss: 26, quiet_loss: 10;
    /// The rank, below zero and for each ply, that rules out a quiet move.
    poor_rank: 1400;
    /// Reductions of quiet moves: at least, and by the logarithms of the depth and of the moves tried, in 256ths.
    reduce_base: 280, reduce_growth: 45;
    /// More at a node that should cut, and while not improving.
    reduce_cut: 330, reduce_worsening: 300;
    /// Less at the root, and for each 1,024 of rank.
    relief_root: 330, relief_rank: 40;
    /// The reduction of a capture that loses its exchange.
    reduce_losing: 500;
    /// Quiescence: what a move may bring beyond its material, and the loss in an exchange that rules it out.
    quiescence_margin: 36, quiescence_loss: 30;
    /// Ranks: of the killer move, of a check, and of 16 centipawns of better placement.
    rank_killer: 5000, rank_check: 1800, rank_placement: 260;
    /// For leaving the attack of a lesser piece, against entering it, and for leaving the attack of any piece.
    rank_flight: 2600, rank_risk: 2600, rank_shelter: 700;
    /// The loss in an exchange that puts a capture behind the quiet moves.
    losing_capture: 32;
    /// History: the reward for a refutation and the penalty for a failure, for each ply and at least.
    reward_per_ply: 100, reward_base: 110, penalty_per_ply: 100, penalty_base: 110;
    /// The reward, for each ply, of a quiet move that left no good answer.
    reward_unanswered: 80;
    /// The reward of a quiet move for each 16 centipawns that it added to the evaluation.
    reward_evaluation: 50;
    /// How fast corrections of the evaluation are learned, and how much they count, in 64ths.
    correction_rate: 26, correction_weight: 18;
    /// The first window of an iteration, to either side of the last score.
    aspiration_window: 9;
    /// How much earlier a search ends, in thousandths of its limit: for each iteration that kept the move, and if
    /// that move took all of the nodes. Then how much later for each pawn that the score fell.
    haste_stable: 18, haste_effort: 110, patience_falling: 150;
}

impl Dials {
    /// Reads a line of `name value` for each dial, in their order.
    pub fn read(text: &str) -> Option<Self> {
        let (mut dials, mut lines) = (Self::default(), text.lines());
        for (name, value, _) in dials.each() {
            *value = libm::round(lines.next()?.strip_prefix(name)?.trim().parse().ok()?) as i32;
        }
        lines.next().is_none().then_some(dials)
    }
}
