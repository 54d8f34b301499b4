//! Holds our `see` messages to those that a player got from the server.
//!
//! The simulator looks from the logged state, whenever its own timer says so. The quantiser leaves
//! nothing to chance, so both must name the same things at the same distances and directions.
//! Under `gaussian_see` a distance is drawn by chance, so there the sizes of the errors must agree.

use std::fmt;
use std::path::{Path, PathBuf};

use reasm_base::files::FileError;
use reasm_base::geometry::{Point, Polar};
use reasm_player::recording::RecordingReader;
use reasm_rules::physics::vision::SPEED_STEP;
use reasm_rules::protocol::{LandmarkName, Message, See, ServerParams, Sighting, ViewWidth};
use reasm_sim::{Clock, Field, Onlooker, Player, PlayerId};
use serde::Serialize;

use super::spread::{Spread, share};

/// A true value within the log's rounding of a step of the quantiser may fall either way.
const MOST_DIFFERING: f64 = 0.01;
/// The most cycles, as a share, in which only one of the two sees.
const MOST_MISTIMED: f64 = 0.001;
/// The server prints six digits.
const PRINTED_ROUNDING: f64 = 1e-3;
/// Two means of the same noise lie more standard errors apart once in 150,000 comparisons.
const MOST_STANDARD_ERRORS: f64 = 4.5;

#[derive(Debug, Default, Serialize)]
pub struct SightReport {
    pub cycles: u64,
    /// Cycles in which only the server or only the simulator sent a `see`.
    pub mistimed: u64,
    /// Flags, lines, balls and players in the `see`s that both sent.
    pub objects: u64,
    pub differing: u64,
    pub recorded: Errors,
    pub simulated: Errors,
    /// For the players who asked for `gaussian_see`.
    pub gaussian: Option<Gaussian>,
}

/// The noise on the distances of what stands still, and of what moves.
#[derive(Debug, Default, Serialize)]
pub struct Gaussian {
    pub flag: Scatter,
    pub ball: Scatter,
}

/// The size of the error of a seen distance, as a share of the ways from the eye and from the focus
/// point together.
#[derive(Debug, Default, Serialize)]
pub struct Scatter {
    pub recorded: Spread,
    pub simulated: Spread,
}

impl Scatter {
    fn agrees(&self) -> bool {
        let variance = |it: Spread| it.deviation * it.deviation / it.samples.max(1) as f64;
        let standard_error = (variance(self.recorded) + variance(self.simulated)).sqrt();
        (self.recorded.mean - self.simulated.mean).abs() <= MOST_STANDARD_ERRORS * standard_error
    }
}

impl Gaussian {
    fn add(&mut self, field: &Field, me: &Player, see: &See, of: fn(&mut Scatter) -> &mut Spread) {
        let share = |seen: Sighting, truth: Point| {
            let distance = me.position.distance_to(truth);
            let ways = distance + me.focus_point().distance_to(truth);
            (seen.distance - distance).abs() / ways.max(PRINTED_ROUNDING)
        };
        for seen in &see.landmarks {
            if let LandmarkName::Named(flag) = seen.name {
                of(&mut self.flag).add(share(seen.at, flag.position(field.server.goal_width)));
            }
        }
        if let Some(ball) = see.ball {
            of(&mut self.ball).add(share(ball.at, field.ball.position));
        }
    }
}

/// How far what was seen lies from the truth, and how much detail it had.
#[derive(Debug, Default, Serialize)]
pub struct Errors {
    pub flag_distance_m: Spread,
    pub flag_direction_degrees: Spread,
    pub ball_distance_m: Spread,
    pub ball_direction_degrees: Spread,
    /// One for each ball seen with its velocity, zero for each without.
    pub ball_velocity_shown: Spread,
    /// Likewise for each player's number.
    pub number_shown: Spread,
}

/// What a recording holds of one cycle.
struct Heard {
    clock: Clock,
    width: ViewWidth,
    see: Option<See>,
}

/// Follows one player's recording through the match.
pub struct SightCheck {
    path: PathBuf,
    reader: RecordingReader,
    id: Option<PlayerId>,
    onlooker: Onlooker,
    /// The cycle being read, and the last one that was read whole.
    open: Option<Heard>,
    whole: Option<Heard>,
    compared: bool,
    /// Whether the player sees with Gaussian noise.
    gaussian: bool,
}

impl SightCheck {
    pub fn open(path: &Path, server: &ServerParams) -> Result<Self, FileError> {
        let (reader, onlooker) = (RecordingReader::open(path)?, Onlooker::new(server));
        Ok(Self {
            path: path.to_owned(),
            reader,
            id: None,
            onlooker,
            open: None,
            whole: None,
            compared: false,
            gaussian: false,
        })
    }

    /// Compares the cycle that opened with the field as it is.
    pub fn compare(
        &mut self,
        field: &mut Field,
        report: &mut SightReport,
    ) -> Result<(), FileError> {
        while self.whole.as_ref().is_none_or(|cycle| cycle.clock < field.clock) {
            // Cycles that the game log leaves out still move the timer.
            if let Some(unshown) = self.whole.take() {
                self.onlooker.pass_cycle(unshown.see.is_some());
            }
            if !self.read_cycle()? {
                return Ok(());
            }
        }
        let (Some(cycle), Some(id)) = (self.whole.take_if(|it| it.clock == field.clock), self.id)
        else {
            return Ok(());
        };
        field[id].view_width = cycle.width;
        self.compared = true;
        report.cycles += 1;
        match (&cycle.see, self.onlooker.glance(field, id)) {
            (Some(recorded), Some(simulated)) => {
                report.add(field, &field[id], [recorded, simulated], self.gaussian)
            }
            (None, None) => {}
            _ => report.mistimed += 1,
        }
        self.onlooker.pass_cycle(cycle.see.is_some());
        Ok(())
    }

    pub fn finish(&self) -> Result<(), FileError> {
        let cause = "holds no cycle of a player in this match";
        if self.compared { Ok(()) } else { Err(FileError::new(self.path.display(), cause)) }
    }

    fn read_cycle(&mut self) -> Result<bool, FileError> {
        while let Some(message) = self.reader.next_message(|_| true)? {
            match message {
                Message::Init { side, unum, .. } => self.id = PlayerId::new(side, unum),
                Message::Ok(what) if what == "gaussian_see" => {
                    self.onlooker.see_gaussian();
                    self.gaussian = true;
                }
                Message::SenseBody(body) => {
                    let stoppage = match &self.open {
                        Some(open) if open.clock.cycle == body.cycle => open.clock.stoppage + 1,
                        _ => 0,
                    };
                    let clock = Clock { cycle: body.cycle, stoppage };
                    self.whole =
                        self.open.replace(Heard { clock, width: body.view_width, see: None });
                    if self.whole.is_some() {
                        return Ok(true);
                    }
                }
                Message::See(see) => {
                    if let Some(open) = &mut self.open {
                        open.see = Some(see);
                    }
                }
                _ => {}
            }
        }
        Ok(false)
    }
}

impl SightReport {
    pub fn passes(&self) -> bool {
        share(self.differing, self.objects) <= MOST_DIFFERING
            && share(self.mistimed, self.cycles) <= MOST_MISTIMED
            && self.gaussian.as_ref().is_none_or(|it| it.flag.agrees() && it.ball.agrees())
    }

    fn add(
        &mut self,
        field: &Field,
        me: &Player,
        [recorded, simulated]: [&See; 2],
        gaussian: bool,
    ) {
        if gaussian {
            let noise = self.gaussian.get_or_insert_default();
            noise.add(field, me, recorded, |scatter| &mut scatter.recorded);
            noise.add(field, me, simulated, |scatter| &mut scatter.simulated);
        }
        let alike = if gaussian { alike_but_for_distance } else { alike };
        self.recorded.add(field, me, recorded);
        self.simulated.add(field, me, simulated);
        self.pair(&recorded.landmarks, &simulated.landmarks, |a, b| {
            a.name == b.name && alike(a.at, b.at)
        });
        self.pair(recorded.ball.as_slice(), simulated.ball.as_slice(), |a, b| {
            a.in_view == b.in_view && alike(a.at, b.at)
        });
        self.pair(&recorded.lines, &simulated.lines, |a, b| {
            (a.line, a.direction) == (b.line, b.direction) && close(a.distance, b.distance)
        });
        self.pair(&recorded.players, &simulated.players, |a, b| {
            let both_near = a.unum.is_some() && b.unum.is_some();
            (a.in_view, a.team, a.mark) == (b.in_view, b.team, b.mark)
                && alike(a.at, b.at)
                && (!both_near
                    || (a.unum, a.goalie, a.body, a.face) == (b.unum, b.goalie, b.body, b.face))
        });
    }

    fn pair<T>(&mut self, recorded: &[T], simulated: &[T], same: impl Fn(&T, &T) -> bool) {
        let objects = recorded.len().max(simulated.len());
        let paired = recorded.iter().filter(|a| simulated.iter().any(|b| same(a, b))).count();
        self.objects += objects as u64;
        self.differing += (objects - paired) as u64;
    }
}

fn close(a: f64, b: f64) -> bool {
    (a - b).abs() <= PRINTED_ROUNDING
}

/// Whether a change is shown at all is left to chance, so it counts only where both show it.
fn alike(a: Sighting, b: Sighting) -> bool {
    let same_change = a.change.zip(b.change).is_none_or(|(a, b)| {
        close(a.distance, b.distance) && close(a.direction.to_degrees(), b.direction.to_degrees())
    });
    close(a.distance, b.distance) && a.direction.to(b.direction).to_degrees() == 0.0 && same_change
}

/// A change of distance is stretched with the distance, and rounded afterwards.
fn alike_but_for_distance(a: Sighting, b: Sighting) -> bool {
    let same_change = a.change.zip(b.change).is_none_or(|(ours, theirs)| {
        let rounding = (SPEED_STEP / 2.0 + PRINTED_ROUNDING) * (a.distance + b.distance);
        (ours.distance * b.distance - theirs.distance * a.distance).abs() <= rounding
            && close(ours.direction.to_degrees(), theirs.direction.to_degrees())
    });
    a.direction.to(b.direction).to_degrees() == 0.0 && same_change
}

impl Errors {
    fn add(&mut self, field: &Field, me: &Player, see: &See) {
        let errors = |seen: Sighting, truth: Point| {
            let offset = truth - me.position;
            let turn = (me.face() + seen.direction).to(offset.direction());
            ((seen.distance - offset.length()).abs(), turn.abs().to_degrees())
        };
        for seen in &see.landmarks {
            if let LandmarkName::Named(flag) = seen.name {
                let (metres, degrees) = errors(seen.at, flag.position(field.server.goal_width));
                self.flag_distance_m.add(metres);
                self.flag_direction_degrees.add(degrees);
            }
        }
        if let Some(ball) = see.ball {
            let (metres, degrees) = errors(ball.at, field.ball.position);
            self.ball_distance_m.add(metres);
            self.ball_direction_degrees.add(degrees);
            self.ball_velocity_shown.add(ball.at.change.is_some().into());
        }
        see.players.iter().for_each(|player| self.number_shown.add(player.unum.is_some().into()));
    }

    fn rows(&self) -> [(&'static str, Spread); 6] {
        [
            ("flag distance error, m", self.flag_distance_m),
            ("flag direction error, °", self.flag_direction_degrees),
            ("ball distance error, m", self.ball_distance_m),
            ("ball direction error, °", self.ball_direction_degrees),
            ("balls with velocity", self.ball_velocity_shown),
            ("players with number", self.number_shown),
        ]
    }
}

impl fmt::Display for SightReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { cycles, mistimed, objects, differing, .. } = *self;
        writeln!(f, "see timing     {cycles} cycles, {mistimed} differ")?;
        let percent = 100.0 * share(differing, objects);
        writeln!(f, "see contents   {objects} objects, {differing} differ ({percent:.3}%)")?;
        writeln!(f, "mean                        recorded  simulated")?;
        for ((name, recorded), (_, simulated)) in
            self.recorded.rows().into_iter().zip(self.simulated.rows())
        {
            writeln!(f, "  {name:<25} {:>8.4} {:>10.4}", recorded.mean, simulated.mean)?;
        }
        if let Some(Gaussian { flag, ball }) = &self.gaussian {
            for (name, it) in [("gaussian flag noise, %", flag), ("gaussian ball noise, %", ball)] {
                let [recorded, simulated] = [it.recorded, it.simulated].map(|it| 100.0 * it.mean);
                let verdict = if it.agrees() { "" } else { "  differs" };
                writeln!(f, "  {name:<25} {recorded:>8.4} {simulated:>10.4}{verdict}")?;
            }
        }
        Ok(())
    }
}
