//! Context maps: a value for each direction.

pub const MAX_DIRECTIONS: usize = 32;

/// A value for each direction of the profile. Slots beyond those are zero.
pub type Map = [f32; MAX_DIRECTIONS];

/// How much speaks for and against each direction.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Maps {
    pub interest: Map,
    pub danger: Map,
}
