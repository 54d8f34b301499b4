//! The truth as numbers, in a team's frame.

use reasm_base::geometry::Vector;
use reasm_player::policy::{BODY_COMMANDS, FAR_M, NEAR_M, Names, Numbers, Sheet};
use reasm_rules::physics::kick::kickable_distance;
use reasm_rules::protocol::{PlayMode, Side, TEAM_SIZE};
use reasm_sim::{Field, PlayerId, Rules, Simulator};

/// The numbers that all the seats of a team share.
pub const SHARED: usize = 10 + 7 * PlayerId::COUNT;

/// One look at the field, for any number of seats.
pub struct Truth<'a> {
    field: &'a Field,
    /// A unit vector along each player's body.
    headings: [Vector; PlayerId::COUNT],
}

/// Those of a seat's observation, or only those that a team shares.
pub fn names(of_a_seat: bool) -> Vec<String> {
    let simulator = Simulator::new(&Rules::default(), 0).expect("the default rules hold");
    let (truth, mut names) = (Truth::of(simulator.field()), Names::default());
    if of_a_seat {
        truth.own(simulator.field().players[0].id, &mut names);
    }
    truth.shared(Side::Left, &mut names);
    names.0
}

impl<'a> Truth<'a> {
    pub fn of(field: &'a Field) -> Self {
        let headings = field.players.each_ref().map(|player| {
            let (sin, cos) = if player.on_pitch { player.body.sin_cos() } else { (0.0, 0.0) };
            Vector::new(cos, sin)
        });
        Self { field, headings }
    }

    pub fn shared_by(&self, side: Side) -> [f32; SHARED] {
        let mut numbers = [0.0; SHARED];
        self.shared(side, &mut Numbers::new(&mut numbers));
        numbers
    }

    fn shared(&self, side: Side, sheet: &mut impl Sheet) {
        let (Field { ball, mode, clock, .. }, sign) = (self.field, side.sign());
        let (place, velocity) = (ball.position * (sign / FAR_M), ball.velocity * sign);
        sheet.put("ball", ["x", "y", "vx", "vy"], [place.x, place.y, velocity.x, velocity.y]);
        let taker = reasm_sim::taker(*mode);
        let flags = [
            *mode == PlayMode::PlayOn,
            taker == Some(side),
            taker == Some(side.other()),
            self.lines_up(),
        ];
        sheet.put(
            "play",
            ["live", "our_restart", "their_restart", "line_up"],
            flags.map(f64::from),
        );
        let [left, right] = self.field.score().map(f64::from);
        let half = self.field.server.half_cycles().map_or(f64::INFINITY, f64::from).max(1.0);
        sheet.put(
            "match",
            ["lead", "halves_used"],
            [(left - right) * sign, f64::from(clock.cycle) / half],
        );
        for (name, side) in [("ours", side), ("theirs", side.other())] {
            for player in &self.field.players[side.index() * TEAM_SIZE..][..TEAM_SIZE] {
                let scale = if player.on_pitch { sign } else { 0.0 };
                let (place, velocity) =
                    (player.position * (scale / FAR_M), player.velocity * scale);
                let body = self.headings[player.id.index()] * scale;
                sheet.put(
                    format_args!("{name}{}", player.id.unum()),
                    ["present", "x", "y", "vx", "vy", "body_cos", "body_sin"],
                    [scale.abs(), place.x, place.y, velocity.x, velocity.y, body.x, body.y],
                );
            }
        }
    }

    fn lines_up(&self) -> bool {
        matches!(self.field.mode, PlayMode::BeforeKickOff | PlayMode::AfterGoal(_))
    }

    /// What is a seat's own. Gives which of the body's commands make sense for it.
    #[inline]
    pub fn own(&self, id: PlayerId, sheet: &mut impl Sheet) -> [bool; BODY_COMMANDS] {
        let (server, me, sign) = (&*self.field.server, &self.field[id], id.side().sign());
        let (heading, way) = (self.headings[id.index()], self.field.ball.position - me.position);
        let (place, velocity, body) =
            (me.position * (sign / FAR_M), me.velocity * sign, heading * sign);
        let (stamina, number) =
            (me.stamina.level / server.stamina_max, f64::from(id.unum()) / TEAM_SIZE as f64);
        sheet.put(
            "self",
            ["x", "y", "vx", "vy", "body_cos", "body_sin", "stamina", "number"],
            [place.x, place.y, velocity.x, velocity.y, body.x, body.y, stamina, number],
        );
        let (ahead, beside) = (way.dot(heading), heading.cross(way));
        let within = |reach_m: f64| way.square_length() <= reach_m * reach_m;
        let kickable = within(kickable_distance(server, &me.kind));
        sheet.put(
            "ball",
            ["ahead", "beside", "kickable"],
            [ahead / NEAR_M, beside / NEAR_M, kickable.into()],
        );
        let may_tackle =
            (0.0..server.tackle_dist).contains(&ahead) && beside.abs() < server.tackle_width;
        let may_catch =
            me.goalie && within(server.catchable_area_l * me.kind.catchable_area_l_stretch);
        [true, true, kickable, may_tackle, may_catch, self.lines_up()]
    }
}
