//! Tests that drive the `reasm` binary as a user does.

mod layers;
mod matches;
mod outside;
mod program;
mod stats;
mod team_files;
mod usage;
