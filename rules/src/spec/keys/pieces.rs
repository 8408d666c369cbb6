//! `[pieces]`: how all pieces but pawns move, in Betza's notation.

use cozy_chess::Piece;

use super::{Clauses, Matchup, Mechanic, tags_where};
use crate::board::Size;
use crate::board::betza::{self, Term};
use crate::spec::{Advice, Explanation, Fault, Key, Tag, key};
use crate::spelling::{list, piece_name};

/// The table `[pieces]`: a string in Betza's notation for each kind.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pieces {
    /// `N` in chess.
    pub knight: String,
    /// `B` in chess.
    pub bishop: String,
    /// `R` in chess.
    pub rook: String,
    /// `Q` in chess.
    pub queen: String,
    /// `K` in chess.
    pub king: String,
}

impl Default for Pieces {
    fn default() -> Self {
        Self { knight: "N".into(), bishop: "B".into(), rook: "R".into(), queen: "Q".into(), king: "K".into() }
    }
}

impl Pieces {
    /// Each kind with its terms. The keys must be settled.
    pub(crate) fn terms(&self) -> impl Iterator<Item = (Piece, Vec<Term>)> {
        let Self { knight, bishop, rook, queen, king } = self;
        let terms = [knight, bishop, rook, queen, king].map(|text| betza::settled(text));
        Piece::ALL.into_iter().skip(1).zip(terms)
    }
}

impl Mechanic for Pieces {
    fn table(&self) -> &'static str {
        "pieces"
    }

    fn keys(&mut self) -> Vec<Key<'_>> {
        let Self { knight, bishop, rook, queen, king } = self;
        vec![key("knight", knight), key("bishop", bishop), key("rook", rook), key("queen", queen), key("king", king)]
    }

    fn settle(&mut self, size: Size) -> Result<(), Fault> {
        let Self { knight, bishop, rook, queen, king } = self;
        for (piece, text) in Piece::ALL.into_iter().skip(1).zip([knight, bishop, rook, queen, king]) {
            let terms = betza::parse(text, size).map_err(|cause| Fault::new(piece_name(piece), cause))?;
            *text = betza::write(&terms);
        }
        Ok(())
    }

    fn explain(&self, _: Matchup<'_>, out: &mut Explanation) {
        for ((piece, terms), (_, orthodox)) in self.terms().zip(Self::default().terms()) {
            if terms != orthodox {
                let use_of_all = if terms.iter().all(Term::is_plain) { ", to move and to capture" } else { "" };
                out.rules.push(format!(
                    "The {} {}{use_of_all}.",
                    piece_name(piece),
                    list(terms.iter().map(Term::words), "or")
                ));
            }
        }
    }

    fn clauses(&self, out: &mut Clauses) {
        self.terms().for_each(|(piece, terms)| out.first_moves(piece.into(), &betza::write(&terms)));
    }

    fn tags(&self, Matchup { set, .. }: Matchup<'_>) -> Vec<Tag> {
        tags_where([(*self != Self::default() || set.kind_names().len() > Piece::NUM, Tag::NEW_MOVEMENT)]).collect()
    }

    fn advise(&self, advice: &mut Advice) {
        advice.limit_kinship(self.king != Self::default().king, 60);
    }
}
