//! What the coach tells its players, most of it about the rival. It sees the whole pitch, and they do not.

use std::fmt;

/// How the rival plays.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Advice {
    /// How far from its goal its last field player stands, while we have the ball in midfield.
    pub line_m: f64,
    /// How far from the long axis its widest forward stands, while it attacks.
    pub width_m: f64,
    /// How many of its players come within 35 m of our goal line, while the ball is there.
    pub attackers: f64,
    /// What the coach wants of its players, by its place among the advice that its network has.
    pub wish: Option<usize>,
}

/// What is expected of a rival that has not been watched yet.
impl Default for Advice {
    fn default() -> Self {
        Self { line_m: 38.0, width_m: 22.0, attackers: 4.5, wish: None }
    }
}

/// As a message of the coach language.
impl fmt::Display for Advice {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { line_m, width_m, attackers, wish } = self;
        let wish = wish.map(|wish| format!(" {wish}")).unwrap_or_default();
        write!(formatter, "(freeform \"rival {line_m:.1} {width_m:.1} {attackers:.1}{wish}\")")
    }
}

impl Advice {
    /// `None` for other words.
    pub(super) fn read(text: &str) -> Option<Self> {
        /// No figure of a true advice is larger.
        const MOST: f64 = 120.0;
        let mut words = text.split('"').nth(1)?.strip_prefix("rival ")?.split(' ');
        let mut figure = || words.next()?.parse().ok().filter(|it| (0.0..MOST).contains(it));
        let (line_m, width_m, attackers) = (figure()?, figure()?, figure()?);
        Some(Self { line_m, width_m, attackers, wish: words.next().and_then(|it| it.parse().ok()) })
    }
}
