//! The server's parameters and player types, with what follows from them worked out once.

use reasm_rules::physics::{catch, kick, motion};
use reasm_rules::protocol::{PlayerType, ServerParams};

/// More player types than any server makes; a higher id is a garbled one.
const MOST_TYPES: usize = 256;
const USUAL_TYPES: usize = 18;

/// A player type and its derived figures.
#[derive(Clone, Debug)]
pub struct Build {
    pub kind: PlayerType,
    /// The distance between centres at which the ball touches it.
    pub touching: f64,
    /// The greatest distance at which it can kick the ball.
    pub kickable: f64,
    /// The distance at which a catch holds half the time.
    pub catchable: f64,
    /// The acceleration of a full dash straight ahead, at full effort.
    pub push: f64,
    pub top_speed: f64,
    /// The inverses of those two, as races need them.
    pub cycles_per_push: f32,
    pub cycles_per_metre: f32,
    /// The cycles that a standing start loses against a flying one.
    pub start_lag: f32,
    /// How far a speed of 1 carries it in two cycles.
    pub drift: f64,
}

impl Build {
    fn new(server: &ServerParams, kind: PlayerType) -> Self {
        let (sure, possible) = catch::catch_lengths(server, &kind);
        let top_speed = motion::top_speed(server, &kind, kind.effort_max);
        let push = top_speed * (1.0 - kind.player_decay);
        Self {
            touching: kind.player_size + server.ball_size,
            kickable: kick::kickable_distance(server, &kind),
            catchable: (sure + possible) / 2.0,
            push,
            top_speed,
            cycles_per_push: (push as f32).recip(),
            cycles_per_metre: (top_speed as f32).recip(),
            drift: 1.0 + kind.player_decay,
            start_lag: (kind.player_decay / (1.0 - kind.player_decay)) as f32,
            kind,
        }
    }
}

/// What the server has told of its physics.
#[derive(Clone, Debug)]
pub struct Rules {
    pub server: ServerParams,
    builds: Vec<Build>,
    /// Their ids, the quickest first, and of equals the lower.
    by_speed: Vec<usize>,
    /// Stands for a player whose type is not told: the middle one of the quicker half, as coaches
    /// pick the quick ones.
    unknown: Build,
}

impl Default for Rules {
    fn default() -> Self {
        let server = ServerParams::default();
        let standard = Build::new(&server, PlayerType::default());
        let (mut builds, mut by_speed) =
            (Vec::with_capacity(USUAL_TYPES), Vec::with_capacity(USUAL_TYPES));
        builds.push(standard.clone());
        by_speed.push(0);
        Self { server, builds, by_speed, unknown: standard }
    }
}

impl Rules {
    pub(super) fn set_server(&mut self, server: &ServerParams) {
        self.server = server.clone();
        self.by_speed.clear();
        for build in self.builds.iter_mut().chain([&mut self.unknown]) {
            *build = Build::new(server, build.kind.clone());
        }
        (0..self.builds.len()).for_each(|id| self.rank(id));
    }

    pub(super) fn set_type(&mut self, kind: &PlayerType) {
        let Some(id) = usize::try_from(kind.id).ok().filter(|id| *id < MOST_TYPES) else { return };
        while self.builds.len() <= id {
            self.builds.push(self.builds[0].clone());
            self.rank(self.builds.len() - 1);
        }
        self.builds[id] = Build::new(&self.server, kind.clone());
        self.rank(id);
        self.unknown.clone_from(&self.builds[self.by_speed[self.builds.len() / 4]]);
        self.unknown.kickable = self.unknown.kickable.max(self.builds[0].kickable);
    }

    /// Gives a new or changed type its place among the others.
    fn rank(&mut self, id: usize) {
        let Self { builds, by_speed, .. } = self;
        by_speed.retain(|other| *other != id);
        let is_before = |other: &usize| {
            builds[id].top_speed.total_cmp(&builds[*other].top_speed).then(other.cmp(&id)).is_lt()
        };
        by_speed.insert(by_speed.partition_point(is_before), id);
    }

    pub fn types(&self) -> impl Iterator<Item = &PlayerType> {
        self.builds.iter().map(|build| &build.kind)
    }

    /// The build of a type, or a likely one if the type is not known.
    #[inline]
    pub fn build(&self, player_type: Option<i32>) -> &Build {
        let id = player_type.and_then(|id| usize::try_from(id).ok());
        id.and_then(|id| self.builds.get(id)).unwrap_or(&self.unknown)
    }
}
