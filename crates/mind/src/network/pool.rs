//! Spreading through a proposition that very many modules bring about.
//!
//! Each module that needs it has a link to each that achieves it, so the links grow with the square
//! of the modules. A module keeps only its strongest link, though, so only the strongest senders
//! need send. That gives the same activations, bit for bit.

use super::{Literal, Network};

/// With no more achievers than this, every sender sends, and an explanation shows every link.
pub const WIDE: usize = 32;

/// What a module would send through a literal.
#[derive(Clone, Copy, Debug, Default)]
pub struct Offer {
    pub amount: f64,
    pub sender: usize,
}

/// The strongest offers for one literal.
#[derive(Clone, Debug)]
pub struct Pool {
    pub literal: Literal,
    /// Of those that activate, and of those that inhibit. The second is for the module that made the
    /// first, which has no link to itself.
    strongest: [[Offer; 2]; 2],
}

impl Pool {
    /// One for each literal with many achievers, in the order of their indices.
    pub fn all_of(network: &Network) -> Vec<Self> {
        let wide = network.literals().filter(|&literal| network.achievers(literal).len() > WIDE);
        wide.map(|literal| Self { literal, strongest: Default::default() }).collect()
    }

    pub fn add(&mut self, offer: Offer) {
        let [first, second] = &mut self.strongest[usize::from(offer.amount < 0.0)];
        if offer.amount.abs() > first.amount.abs() {
            *second = std::mem::replace(first, offer);
        } else if offer.amount.abs() > second.amount.abs() {
            *second = offer;
        }
    }

    pub fn drain(&mut self) -> impl Iterator<Item = Offer> + use<> {
        std::mem::take(&mut self.strongest).into_iter().flatten()
    }
}
