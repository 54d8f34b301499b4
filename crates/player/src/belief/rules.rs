//! The server's parameters and player types, with what follows from them worked out once.

use reasm_rules::physics::{catch, kick, motion};
use reasm_rules::protocol::{PlayerType, ServerParams};

/// More player types than any server makes; a higher id is a garbled one.
const MOST_TYPES: usize = 256;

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
}

impl Build {
    fn new(server: &ServerParams, kind: PlayerType) -> Self {
        let (sure, possible) = catch::catch_lengths(server, &kind);
        let top_speed = motion::top_speed(server, &kind, kind.effort_max);
        Self {
            touching: kind.player_size + server.ball_size,
            kickable: kick::kickable_distance(server, &kind),
            catchable: (sure + possible) / 2.0,
            push: top_speed * (1.0 - kind.player_decay),
            top_speed,
            kind,
        }
    }

    /// The cycles that a standing start loses against a flying one.
    pub fn start_lag(&self) -> f64 {
        self.kind.player_decay / (1.0 - self.kind.player_decay)
    }
}

/// What the server has told of its physics.
#[derive(Clone, Debug)]
pub struct Rules {
    pub server: ServerParams,
    builds: Vec<Build>,
    /// Stands for a player whose type is not told: the middle one of the quicker half, as coaches
    /// pick the quick ones.
    unknown: Build,
}

impl Default for Rules {
    fn default() -> Self {
        let server = ServerParams::default();
        let standard = Build::new(&server, PlayerType::default());
        Self { server, builds: vec![standard.clone()], unknown: standard }
    }
}

impl Rules {
    pub(super) fn set_server(&mut self, server: &ServerParams) {
        self.server = server.clone();
        for build in self.builds.iter_mut().chain([&mut self.unknown]) {
            *build = Build::new(server, build.kind.clone());
        }
    }

    pub(super) fn set_type(&mut self, kind: &PlayerType) {
        let Some(id) = usize::try_from(kind.id).ok().filter(|id| *id < MOST_TYPES) else { return };
        if id >= self.builds.len() {
            self.builds.resize(id + 1, self.builds[0].clone());
        }
        self.builds[id] = Build::new(&self.server, kind.clone());
        let mut by_speed: Vec<&Build> = self.builds.iter().collect();
        by_speed.sort_by(|a, b| b.top_speed.total_cmp(&a.top_speed));
        let mut unknown = by_speed[by_speed.len() / 4].clone();
        unknown.kickable = unknown.kickable.max(self.builds[0].kickable);
        self.unknown = unknown;
    }

    pub fn types(&self) -> impl Iterator<Item = &PlayerType> {
        self.builds.iter().map(|build| &build.kind)
    }

    /// The build of a type, or a likely one if the type is not known.
    pub fn build(&self, player_type: Option<i32>) -> &Build {
        let id = player_type.and_then(|id| usize::try_from(id).ok());
        id.and_then(|id| self.builds.get(id)).unwrap_or(&self.unknown)
    }
}
