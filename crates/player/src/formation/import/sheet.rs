//! One of librcsc's files, whatever its layout.

use reasm_base::geometry::Point;
use reasm_rules::protocol::TEAM_SIZE;

use crate::formation::load::{MAX_SAMPLES, REACH};
use crate::formation::samples::{Partners, Sample, sample_at};

/// The ball's x and y, and then each player's.
pub(super) type Coordinates = [[f64; 2]; 1 + TEAM_SIZE];

#[derive(Debug, Default, PartialEq)]
pub(super) struct Sheet {
    pub name: String,
    pub roles: [String; TEAM_SIZE],
    /// `None` if no player has a partner.
    pub partners: Option<Partners>,
    pub samples: Vec<Sample>,
}

/// How a file's samples become places.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Method {
    Static,
    Delaunay,
}

impl Method {
    pub fn named(name: &str) -> Result<Self, String> {
        match name.to_ascii_lowercase().as_str() {
            "static" => Ok(Self::Static),
            "delaunaytriangulation" => Ok(Self::Delaunay),
            _ => Err(format!("the method must be Static or DelaunayTriangulation, not {name:?}")),
        }
    }
}

impl Sheet {
    pub fn is_goalie(role: &str) -> bool {
        role.eq_ignore_ascii_case("goalie")
    }

    /// Takes librcsc's number for a player's partner: 0 in the centre, and -1 if it is the partner
    /// that names the pair.
    pub fn pair(&mut self, player: usize, number: f64) -> Result<(), String> {
        if number.fract() != 0.0 || !(-1.0..=TEAM_SIZE as f64).contains(&number) {
            return Err(format!("a partner must be a number from -1 to {TEAM_SIZE}, not {number}"));
        }
        let Some(partner) = (number as usize).checked_sub(1) else { return Ok(()) };
        let partners = self.partners.get_or_insert(std::array::from_fn(|player| player));
        if partners[player] != partner {
            if partners[player] != player || partners[partner] != partner {
                return Err(format!("number {} or {number} already has a partner", player + 1));
            }
            partners.swap(player, partner);
        }
        Ok(())
    }

    pub fn add_sample(&mut self, coordinates: Coordinates) -> Result<(), String> {
        for (value, reach) in coordinates.iter().flat_map(|point| point.iter().zip(REACH)) {
            if !(-reach..=reach).contains(value) {
                return Err(format!("a coordinate must be from -{reach} to {reach}, not {value}"));
            }
        }
        let [ball, places @ ..] = coordinates.map(|point| Point::from(point.map(to_centimetres)));
        if sample_at(&self.samples, ball).is_some() {
            return Err(format!(
                "there is already a sample with the ball at {} {}",
                ball.x, ball.y
            ));
        }
        if self.samples.len() == MAX_SAMPLES {
            return Err(format!("a file has at most {MAX_SAMPLES} samples"));
        }
        self.samples.push(Sample { ball, places });
        Ok(())
    }
}

/// Metres, as precise as librcsc keeps them.
pub(super) fn to_centimetres(metres: f64) -> f64 {
    (metres * 100.0).round() / 100.0
}
