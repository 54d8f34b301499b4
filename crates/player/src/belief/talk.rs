//! What teammates tell each other, packed into the ten characters that `say` allows.
//!
//! A report is one number, written in base 70 and built field by field in mixed radix.

use reasm_base::geometry::pitch::{HALF_LENGTH, HALF_WIDTH};
use reasm_base::geometry::{Point, Vector};
use reasm_rules::protocol::{Speech, TEAM_SIZE, Unum};

use super::Party;
use crate::signals::{SIGNAL_KINDS, Signal};

/// The characters that the server accepts, less the brackets and the space.
const ALPHABET: &[u8; 70] =
    b"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.+*/?<>_";
/// Each character's place in the alphabet.
const PLACES: [Option<u8>; 256] = {
    let (mut places, mut place) = ([None; 256], 0);
    while place < ALPHABET.len() {
        places[ALPHABET[place] as usize] = Some(place as u8);
        place += 1;
    }
    places
};
/// The length of every report.
pub const REPORT_LENGTH: usize = 10;
/// A signal starts with this character, which the server accepts and the alphabet lacks.
const SIGNAL_MARK: u8 = b'-';
const KINDS: u64 = 3;
const BALL_STEP_M: f64 = 0.1;
const PLAYER_STEP_M: f64 = 0.5;
const VELOCITY_STEP: f64 = 0.04;
const FASTEST_BALL: f64 = 3.0;

/// Where a player stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlayerReport {
    pub party: Party,
    pub unum: Unum,
    pub position: Point,
}

/// The ball as it will be when the report is heard, one step after it is said.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BallReport {
    pub position: Point,
    pub velocity: Vector,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Report {
    Ball {
        ball: BallReport,
        player: PlayerReport,
    },
    /// A pass is on its way to `target`; without the ball, it is being set up.
    Pass {
        receiver: Unum,
        target: Point,
        ball: Option<BallReport>,
    },
    /// The speaker's own place and two other players'.
    Players {
        speaker: Point,
        others: [PlayerReport; 2],
    },
    /// One of the team's own messages, or the call of a set play.
    Signal(Signal),
}

/// A number that fields are pushed onto, and popped from in the reverse order.
#[derive(Default)]
struct Digits(u64);

fn levels(limit: f64, step: f64) -> u64 {
    (2.0 * limit / step + 0.5) as u64 + 1
}

// Inlined, each radix is a constant, and dividing by it is cheap.
impl Digits {
    fn push(&mut self, value: u64, radix: u64) {
        self.0 = self.0 * radix + value.min(radix - 1);
    }

    fn pop(&mut self, radix: u64) -> u64 {
        let value = self.0 % radix;
        self.0 /= radix;
        value
    }

    #[inline(always)]
    fn push_pair(&mut self, pair: Vector, limit: Vector, step: f64) {
        for (value, limit) in [(pair.x, limit.x), (pair.y, limit.y)] {
            self.push(((value + limit) / step + 0.5) as u64, levels(limit, step));
        }
    }

    #[inline(always)]
    fn pop_pair(&mut self, limit: Vector, step: f64) -> Vector {
        let y = self.pop(levels(limit.y, step)) as f64 * step - limit.y;
        Vector::new(self.pop(levels(limit.x, step)) as f64 * step - limit.x, y)
    }

    #[inline(always)]
    fn push_place(&mut self, place: Point, step: f64) {
        self.push_pair(place.to_vector(), Vector::new(HALF_LENGTH, HALF_WIDTH), step);
    }

    #[inline(always)]
    fn pop_place(&mut self, step: f64) -> Point {
        self.pop_pair(Vector::new(HALF_LENGTH, HALF_WIDTH), step).to_point()
    }

    fn push_unum(&mut self, unum: Unum) {
        self.push(u64::from(unum.saturating_sub(1)), TEAM_SIZE as u64);
    }

    fn pop_unum(&mut self) -> Unum {
        self.pop(TEAM_SIZE as u64) as Unum + 1
    }

    fn push_ball(&mut self, ball: BallReport) {
        self.push_place(ball.position, BALL_STEP_M);
        self.push_pair(ball.velocity, Vector::splat(FASTEST_BALL), VELOCITY_STEP);
    }

    fn pop_ball(&mut self) -> BallReport {
        let velocity = self.pop_pair(Vector::splat(FASTEST_BALL), VELOCITY_STEP);
        BallReport { position: self.pop_place(BALL_STEP_M), velocity }
    }

    fn push_player(&mut self, player: PlayerReport) {
        self.push(player.party as u64, 2);
        self.push_unum(player.unum);
        self.push_place(player.position, PLAYER_STEP_M);
    }

    fn pop_player(&mut self) -> PlayerReport {
        let (position, unum) = (self.pop_place(PLAYER_STEP_M), self.pop_unum());
        PlayerReport {
            party: if self.pop(2) == 0 { Party::Us } else { Party::Them },
            unum,
            position,
        }
    }
}

impl Report {
    pub fn encode(&self) -> Speech {
        let mut digits = Digits::default();
        match *self {
            Self::Ball { ball, player } => {
                digits.push_ball(ball);
                digits.push_player(player);
                digits.push(0, KINDS);
            }
            Self::Pass { receiver, target, ball } => {
                if let Some(ball) = ball {
                    digits.push_ball(ball);
                }
                digits.push(u64::from(ball.is_some()), 2);
                digits.push_unum(receiver);
                digits.push_place(target, PLAYER_STEP_M);
                digits.push(1, KINDS);
            }
            Self::Players { speaker, others } => {
                digits.push_player(others[1]);
                digits.push_player(others[0]);
                digits.push_place(speaker, PLAYER_STEP_M);
                digits.push(2, KINDS);
            }
            Self::Signal(Signal { kind, value }) => {
                digits = Digits(value);
                digits.push(kind as u64, SIGNAL_KINDS as u64);
                digits.push(0, ALPHABET.len() as u64);
            }
        }
        let mut letters = [0; REPORT_LENGTH];
        letters.fill_with(|| ALPHABET[digits.pop(ALPHABET.len() as u64) as usize]);
        if matches!(self, Self::Signal(_)) {
            letters[0] = SIGNAL_MARK;
        }
        str::from_utf8(&letters).expect("the alphabet is ASCII").into()
    }

    /// `None` for words that are not a report.
    pub fn decode(text: &str) -> Option<Self> {
        if text.len() != REPORT_LENGTH {
            return None;
        }
        let mut digits = Digits::default();
        let signal = text.as_bytes().strip_prefix(&[SIGNAL_MARK]);
        for &letter in signal.unwrap_or(text.as_bytes()).iter().rev() {
            digits.push(PLACES[usize::from(letter)]?.into(), ALPHABET.len() as u64);
        }
        if signal.is_some() {
            let kind = digits.pop(SIGNAL_KINDS as u64) as usize;
            return Some(Self::Signal(Signal { kind, value: digits.0 }));
        }
        let report = match digits.pop(KINDS) {
            0 => {
                let player = digits.pop_player();
                Self::Ball { ball: digits.pop_ball(), player }
            }
            1 => {
                let (target, receiver) = (digits.pop_place(PLAYER_STEP_M), digits.pop_unum());
                Self::Pass {
                    receiver,
                    target,
                    ball: (digits.pop(2) == 1).then(|| digits.pop_ball()),
                }
            }
            _ => Self::Players {
                speaker: digits.pop_place(PLAYER_STEP_M),
                others: [digits.pop_player(), digits.pop_player()],
            },
        };
        (digits.0 == 0).then_some(report)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_largest_report_of_each_kind_fits_and_comes_back() {
        let corner = Point::new(HALF_LENGTH, HALF_WIDTH);
        let ball = BallReport { position: corner, velocity: Vector::splat(FASTEST_BALL) };
        let player = PlayerReport { party: Party::Them, unum: 11, position: corner };
        let other = PlayerReport { party: Party::Us, unum: 3, position: Point::new(-7.5, 2.0) };
        for report in [
            Report::Ball { ball, player },
            Report::Pass { receiver: 11, target: corner, ball: Some(ball) },
            Report::Pass { receiver: 2, target: other.position, ball: None },
            Report::Players { speaker: corner, others: [other, player] },
        ] {
            assert_eq!(Report::decode(&report.encode()), Some(report));
        }
    }

    #[test]
    fn other_words_are_no_report() {
        for words in ["", "hello", "pass to me", "__________"] {
            assert_eq!(Report::decode(words), None, "{words}");
        }
    }
}
