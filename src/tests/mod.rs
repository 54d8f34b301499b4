//! Tests that need whole teams and games, and so stand above the crates.

pub mod formats;
mod games;
mod reference;
mod scenarios;
mod team;
