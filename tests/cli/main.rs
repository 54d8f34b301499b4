//! Tests that drive the `reasm` binary as a user does.

mod brains;
mod conform;
mod explain;
mod faults;
mod formats;
mod import;
mod install;
mod layers;
mod live;
mod manual;
mod matches;
mod outside;
mod package;
mod pages;
mod program;
mod proxy;
mod replay;
mod scenario;
mod serve;
mod servers;
mod stadium;
mod stats;
mod study;
mod team_files;
mod unwritable;
mod usage;
