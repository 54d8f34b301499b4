//! A player as links and flags name it: `l7`, `r11`.

use std::fmt;
use std::str::FromStr;

use reasm_rules::protocol::Side;
use reasm_sim::PlayerId;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shirt(pub PlayerId);

impl FromStr for Shirt {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let lower = text.trim().to_ascii_lowercase();
        let parts = lower.split_at_checked(1);
        parts
            .and_then(|(side, unum)| PlayerId::new(Side::from_name(side)?, unum.parse().ok()?))
            .map(Self)
            .ok_or_else(|| "expected a side and a number from 1 to 11, such as l7 or r11".into())
    }
}

impl fmt::Display for Shirt {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl Serialize for Shirt {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Shirt {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
