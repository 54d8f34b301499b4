//! The viewer in the browser, and the explanations that it shares with `explain`.
//!
//! The page in `page/` is plain ES modules, compiled in as they stand. Its routes are internal.

mod assets;
mod course;
mod editor;
mod explanation;
mod export;
mod footage;
mod guard;
mod http;
mod live;
mod minds;
mod play_on;
mod review;
mod secret;
mod sentence;
mod shelf;
mod shirt;
mod sources;
#[cfg(test)]
mod tests;
mod usage;
mod what_if;

pub use course::Course;
pub use editor::{Drawn, Editor};
pub use explanation::Explanation;
pub use export::export;
pub use http::Server;
pub use live::Live;
pub use minds::Minds;
pub use review::Review;
pub use shelf::Shelf;
pub use shirt::Shirt;
pub use sources::{Request, Sources};
pub use usage::{ModuleUse, Usage};
