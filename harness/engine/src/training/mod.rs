//! Making the built-in weights from the player's own games of chess. The example `train` drives this.

mod descent;
mod sample;
mod selfplay;
mod tuning;

use std::sync::Arc;

use rulesmith_rules::Rules;

pub use self::descent::Trainer;
pub use self::sample::Sample;
pub use self::selfplay::{DOUBLING, Played, play_out, timed};
pub use self::tuning::Tuner;
use crate::eval::Judge;
use crate::eval::network::Network;
use crate::eval::shape::{Encoding, Shape};
use crate::learn::fit::{Fit, Model};
use crate::player::{Base, Player};

/// Of the fit of the linear terms.
const STEPS: usize = 3;

/// The contents of the files in a folder of weights.
#[derive(Clone)]
pub struct Kit {
    /// `terms.txt`
    pub terms: String,
    /// `network.bin`
    pub network: Vec<u8>,
    /// `search.txt`
    pub search: String,
}

/// Knows the textbook values of the pieces and that moves are good to have, and searches like the built-in player.
impl Default for Kit {
    fn default() -> Self {
        Self {
            terms: "material 100/100 300/300 300/300 500/500 900/900\nmobility 4/4 4/4 2/2 1/1\n".into(),
            network: vec![0; 2 * Network::value_count(&Encoding::new(Shape::CHESS))],
            search: include_str!("../../weights/search.txt").into(),
        }
    }
}

impl Kit {
    /// `None` if the files do not fit this program.
    pub fn player(&self) -> Option<Player> {
        Base::new(&self.terms, &self.network, &self.search).map(|base| Player::untaught(Arc::new(base)))
    }
}

/// The linear weights that fit `samples` best without a network, as the contents of `terms.txt`.
pub fn fit_terms<'s>(samples: impl Iterator<Item = &'s Sample>, result_share: f32) -> String {
    let (rules, first) = (Rules::chess(), Kit::default().player().expect("the first terms are well formed"));
    let mut judge = Judge::new(&first, &rules);
    let model = Model { is_symmetric: true, is_narrow: true, evidence: 1.0, boldness: 1.0, doubt: 1.0 };
    let observe =
        |sample: &Sample| model.observe(&mut judge, &sample.position(&rules), sample.target(result_share).into());
    let (observations, mut fit) = (samples.map(observe).collect::<Vec<_>>(), Fit::new(model));
    let [.., [changes, _]] = [(); STEPS].map(|()| {
        observations.iter().for_each(|observation| fit.add(observation));
        fit.step(0.0)
    });
    let mut text = String::new();
    first.base().weights.plus(&changes).write("", &mut text);
    text
}
