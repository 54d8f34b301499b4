//! Tests that drive the `reasm` binary as a user does.

mod conform;
mod import;
mod layers;
mod live;
mod matches;
mod outside;
mod program;
mod replay;
mod scenario;
mod serve;
mod stats;
mod study;
mod team_files;
mod usage;
