//! Tests that drive the `reasm` binary as a user does.

mod layers;
mod live;
mod matches;
mod outside;
mod program;
mod serve;
mod stats;
mod team_files;
mod usage;
