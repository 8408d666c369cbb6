//! What a player knows, and the file that keeps it.

use std::sync::{Arc, LazyLock};

use rulesmith_rules::Color;
use rulesmith_rules::narrow::Rules;
use sha2::{Digest, Sha256};

use crate::dials::Dials;
use crate::eval::network::Network;
use crate::eval::prior;
use crate::eval::refined::Refined;
use crate::eval::weights::Weights;

const HEADER: &str = "rulesmith player, format ";
/// A file holds changes to the built-in weights, so each new set of those has a new format.
const FORMAT: u32 = 2;
const CHECKSUM: &str = "sha256 ";
const COLOR_PREFIXES: [&str; Color::NUM] = ["white ", "black "];
const NETWORK: &str = "network";

/// What was trained on chess.
#[derive(Clone)]
pub(crate) struct Base {
    pub weights: Weights,
    pub network: Arc<Network>,
    pub dials: Dials,
    digest: [u8; 32],
    /// That of the files of the players that start from it.
    format: u32,
}

impl Base {
    pub fn new(weights: &str, network: &[u8], dials: &str) -> Option<Self> {
        let text = [weights, dials].concat().replace('\r', "");
        let digest = Sha256::new().chain_update(text).chain_update(network).finalize().into();
        Some(Self {
            weights: Weights::read(weights)?,
            network: Arc::new(Network::from_bytes(network)?),
            dials: Dials::read(dials)?,
            digest,
            format: FORMAT,
        })
    }
}

static BUILT_IN: LazyLock<Arc<Base>> = LazyLock::new(|| {
    let base = Base::new(
        include_str!("../weights/terms.txt"),
        include_bytes!("../weights/network.bin"),
        include_str!("../weights/search.txt"),
    );
    Arc::new(base.expect("the built-in weights are well formed"))
});

/// The built-in weights of release 0.1.0, whose search had the same dials.
static OF_FORMAT_1: LazyLock<Arc<Base>> = LazyLock::new(|| {
    let base = Base::new(
        include_str!("../weights/format-1/terms.txt"),
        include_bytes!("../weights/format-1/network.bin"),
        include_str!("../weights/search.txt"),
    );
    Arc::new(Base { format: 1, ..base.expect("the weights of format 1 are well formed") })
});

/// The built-in weights, and what has been learned on top of them for each colour. The default has learned nothing.
#[derive(Clone)]
pub struct Player {
    base: Arc<Base>,
    pub(crate) learned: [Weights; Color::NUM],
    /// In the place of the built-in network.
    pub(crate) refined: Option<Arc<Refined>>,
}

/// Text was refused as a player file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlayerError {
    /// It does not start as one.
    #[error("it is not a player file; `rulesmith learn` writes those")]
    Foreign,
    /// A later release wrote it.
    #[error("it has format {0}, and this release reads formats up to {FORMAT}; use a newer release")]
    Newer(u32),
    /// It was cut short or changed.
    #[error("it is damaged: its checksum does not match its content")]
    Damaged,
    /// It is whole, but has weights that this release does not know.
    #[error("line {0} has weights that this release does not know; use a newer release")]
    Unknown(usize),
}

impl Default for Player {
    fn default() -> Self {
        Self::untaught(Arc::clone(&BUILT_IN))
    }
}

impl Player {
    /// A hash of all its weights, in hexadecimal. Players with the same fingerprint play the same moves.
    pub fn fingerprint(&self) -> String {
        hexadecimal(&Sha256::new().chain_update(self.base.digest).chain_update(self.to_text()).finalize())
    }

    /// The player file: a header, what was learned for each colour, its network if it has trained one, and a checksum.
    pub fn to_text(&self) -> String {
        self.to_text_after(&Self::default())
    }

    /// Reads a player file.
    pub fn from_text(text: &str) -> Result<Self, PlayerError> {
        Self::from_text_after(text, &Self::default())
    }

    /// The file of a player that was taught from `pupil`, without the network if that is still the pupil's. It is a
    /// hundred times shorter then, and needs [`from_text_after`](Self::from_text_after) with the same pupil.
    pub fn to_text_after(&self, pupil: &Self) -> String {
        let mut text = format!("{HEADER}{}\n", self.base.format);
        self.learned.iter().zip(COLOR_PREFIXES).for_each(|(weights, prefix)| weights.write(prefix, &mut text));
        let is_the_pupils = |own| pupil.refined.as_ref().is_some_and(|other| Arc::ptr_eq(own, other));
        if let Some(refined) = self.refined.as_ref().filter(|own| !is_the_pupils(own)) {
            refined.write(NETWORK, &mut text);
        }
        format!("{text}{CHECKSUM}{}\n", checksum(&text))
    }

    /// Reads a player file. If it has no network, the player shares that of `pupil`.
    pub fn from_text_after(text: &str, pupil: &Self) -> Result<Self, PlayerError> {
        let format = text.lines().next().and_then(|line| line.strip_prefix(HEADER)).ok_or(PlayerError::Foreign)?;
        let base = match format.trim().parse() {
            Ok(1) => &OF_FORMAT_1,
            Ok(FORMAT) => &BUILT_IN,
            Ok(newer) if newer > FORMAT => return Err(PlayerError::Newer(newer)),
            _ => return Err(PlayerError::Damaged),
        };
        Self { base: Arc::clone(base), ..pupil.clone() }.after_lesson(text)
    }

    /// Reads the file of a player that was taught from this one. A program that reads no other files need not hold the
    /// weights of earlier formats.
    #[doc(hidden)]
    pub fn after_lesson(&self, text: &str) -> Result<Self, PlayerError> {
        let checked = text.rsplit_once(CHECKSUM).filter(|(body, sum)| checksum(body) == sum.trim());
        let (body, _) = checked.ok_or(PlayerError::Damaged)?;

        let lines: Vec<&str> = body.lines().collect();
        let (terms, network) = lines.split_at(lines.iter().take_while(|line| !line.starts_with(NETWORK)).count());
        let mut player = Self { learned: Default::default(), ..self.clone() };
        for (index, line) in terms.iter().enumerate().skip(1) {
            let mut colors = player.learned.iter_mut().zip(COLOR_PREFIXES);
            let read = colors.find_map(|(weights, prefix)| weights.read_line(line.strip_prefix(prefix)?));
            read.ok_or(PlayerError::Unknown(index + 1))?;
        }
        if !network.is_empty() {
            let refined = Refined::read(NETWORK, network).ok_or(PlayerError::Unknown(terms.len() + 1))?;
            player.refined = Some(Arc::new(refined));
        }
        Ok(player)
    }

    pub(crate) fn untaught(base: Arc<Base>) -> Self {
        Self { base, learned: Default::default(), refined: None }
    }

    pub(crate) fn base(&self) -> &Base {
        &self.base
    }

    /// Its own network, if that is for the board and the kinds of the `wide` rules, or without any for the narrow layout.
    pub(crate) fn own_network(&self, wide: Option<&rulesmith_rules::wide::Rules>) -> Option<&Refined> {
        let own = self.refined.as_deref();
        own.filter(|own| wide.map_or(!own.draft.shape.is_wide, |wide| own.draft.shape.fits(wide)))
    }

    /// Its own network if that is for the narrow layout, or else the built-in one.
    pub(crate) fn narrow_network(&self) -> &Arc<Network> {
        self.own_network(None).map_or(&self.base.network, |own| &own.network)
    }

    /// How the weights of `color` under `rules` differ from the built-in ones.
    pub(crate) fn adjustments(&self, rules: &Rules, color: Color) -> Weights {
        prior::adjustments(&self.base.weights, rules, color).plus(&self.learned[color as usize])
    }
}

fn checksum(text: &str) -> String {
    hexadecimal(&Sha256::digest(text))
}

fn hexadecimal(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
