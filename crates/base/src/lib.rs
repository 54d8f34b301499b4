//! What every part of reasm needs: geometry, and reading and writing users' files.

pub mod bits;
pub mod files;
pub mod geometry;
