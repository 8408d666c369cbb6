//! Making the built-in weights from the player's own games of chess. The example `train` drives this.

mod descent;
mod sample;

use std::sync::Arc;

use rulesmith_rules::Rules;

pub use self::descent::Trainer;
pub use self::sample::{Sample, play_samples};
use crate::eval::Evaluator;
use crate::eval::network::Network;
use crate::learn::fit::Model;
use crate::player::{Base, Player};

/// Knows the textbook values of the pieces, and that moves are good to have.
pub const FIRST_TERMS: &str = "material 100/100 300/300 300/300 500/500 900/900\nmobility 4/4 4/4 2/2 1/1\n";

/// A player from the contents of `terms.txt` and, if it has a network, `network.bin`.
pub fn player(terms: &str, network: Option<&[u8]>) -> Option<Player> {
    Base::new(terms, network.unwrap_or(&vec![0; Network::BYTES])).map(|base| Player::untaught(Arc::new(base)))
}

/// The linear weights that fit `samples` best without a network, as the contents of `terms.txt`.
pub fn fit_terms<'s>(samples: impl Iterator<Item = &'s Sample>, result_share: f32) -> String {
    let (rules, first) = (Rules::chess(), player(FIRST_TERMS, None).expect("the first terms are well formed"));
    let mut evaluator = Evaluator::new(&first, &rules, 0);
    let model = Model { is_symmetric: true, evidence: 1.0 };
    let observe =
        |sample: &Sample| model.observe(&mut evaluator, &sample.position(&rules), sample.target(result_share).into());
    let [changes, _] = model.fit(&samples.map(observe).collect::<Vec<_>>());
    let mut text = String::new();
    first.base().weights.plus(&changes).write("", &mut text);
    text
}
