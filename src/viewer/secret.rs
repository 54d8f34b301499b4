//! The secret in the page's address, which keeps other accounts and other machines out.
//!
//! It is the first part of every path. The page names its files and routes relative to its own
//! address, so each request carries it. A cookie would not do: a browser sends those to every port
//! of a host, whoever listens there.

use anyhow::anyhow;

#[derive(Clone)]
pub struct Secret {
    root: String,
}

impl Secret {
    /// Draws 128 bits from the operating system.
    pub fn new() -> anyhow::Result<Self> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes)
            .map_err(|error| anyhow!("cannot draw a secret for the page's address: {error}"))?;
        Ok(Self { root: format!("/{:032x}/", u128::from_le_bytes(bytes)) })
    }

    /// The page's path, with a slash at either end.
    pub fn root(&self) -> &str {
        &self.root
    }

    /// What follows the root in a path, if it starts with it.
    pub fn strip<'a>(&self, path: &'a str) -> Option<&'a str> {
        let (given, rest) = path.split_at_checked(self.root.len())?;
        // Every byte is compared, so that the time taken does not tell how much of a guess is right.
        let pairs = given.bytes().zip(self.root.bytes());
        let difference = pairs.fold(0, |so_far, (a, b)| std::hint::black_box(so_far | (a ^ b)));
        (difference == 0).then_some(rest)
    }
}
