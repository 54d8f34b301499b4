//! What is played, how it starts, and when it ends.

use std::fmt::Write;

use reasm_base::files::Source;
use reasm_base::geometry::{Point, Polar};
use reasm_player::formation::Phase;
use reasm_rules::protocol::{PlayMode, RefereeCall, Side, TEAM_SIZE};
use reasm_sim::{PlayerId, Rules};

use crate::scenario::Scenario;
use crate::{Game, Lineup, Seat, Watcher};

/// Long enough for the coaches to choose their player types.
const KICK_OFF_WAIT: i32 = 10;
/// From the corners of the region, players who face the ball have seen everybody by then.
const KEEPAWAY_LOOKS: u32 = 3;
const KEEPAWAY_STEPS: u32 = 3000;
/// As in HFO, an attack is out of time after so many steps in all, or without a touch.
const HALF_FIELD_STEPS: u32 = 1000;
const UNTOUCHED_STEPS: u32 = 100;
/// The numbers and places of the players of half-field offence, in the order in which they are added.
const ATTACKERS: [(u8, [f64; 2]); 4] =
    [(11, [12.0, 0.0]), (9, [14.0, -14.0]), (10, [14.0, 14.0]), (7, [6.0, 0.0])];
const DEFENDERS: [(u8, [f64; 2]); 5] =
    [(1, [50.0, 0.0]), (2, [37.0, -3.0]), (3, [37.0, 5.0]), (4, [35.0, -14.0]), (5, [35.0, 14.0])];

#[derive(Clone, Debug)]
pub enum Task {
    Match,
    /// With so many keepers on the left and takers on the right, by Stone and Sutton's rules.
    Keepaway([usize; 2]),
    /// Half-field offence: a scenario with HFO's endings.
    HalfField(Box<Scenario>),
    Scenario(Box<Scenario>),
}

/// How an episode has ended.
#[derive(Clone, Debug, PartialEq)]
pub struct End {
    pub name: String,
    /// Whether a limit of steps has cut it short.
    pub is_truncated: bool,
    pub is_success: bool,
}

impl Task {
    pub fn keepaway(keepers: usize, takers: usize) -> anyhow::Result<Self> {
        anyhow::ensure!(
            (2..TEAM_SIZE).contains(&keepers) && (1..TEAM_SIZE).contains(&takers),
            "keepaway takes 2 to 10 keepers and 1 to 10 takers, not {keepers} against {takers}"
        );
        Ok(Self::Keepaway([keepers, takers]))
    }

    /// The goalie counts among the defenders.
    pub fn half_field(attackers: usize, defenders: usize) -> anyhow::Result<Self> {
        anyhow::ensure!(
            (1..=ATTACKERS.len()).contains(&attackers)
                && (1..=DEFENDERS.len()).contains(&defenders),
            "half_field takes 1 to 4 attackers and 1 to 5 defenders, not {attackers} against {defenders}"
        );
        let mut text = format!(
            "cycles = {HALF_FIELD_STEPS}\nwarm_up = 6\nsuccess.on = 'goal_l'\n\
             failure.on = ['stoppage', 'kick_r']\nball = {{ position = [20, 0], jitter = 6 }}\n"
        );
        for (side, players) in
            [("left", &ATTACKERS[..attackers]), ("right", &DEFENDERS[..defenders])]
        {
            for (unum, place) in players {
                let jitter = if *unum == 1 { 1 } else { 4 };
                writeln!(
                    text,
                    "[[{side}]]\nunum = {unum}\nposition = {place:?}\njitter = {jitter}"
                )?;
            }
        }
        Ok(Self::HalfField(Scenario::parse(&Source::new("half_field", &text))?.into()))
    }

    /// The rules that a caller's changes start from.
    pub fn rules(&self) -> Rules {
        let mut rules = match self {
            Self::Scenario(scenario) => return scenario.rules.clone(),
            Self::HalfField(scenario) => scenario.rules.clone(),
            Self::Match | Self::Keepaway(_) => Rules::default(),
        };
        let server = &mut rules.server;
        (server.nr_extra_halfs, server.penalty_shoot_outs) = (0, false);
        server.kick_off_wait = KICK_OFF_WAIT;
        if let Self::Keepaway([keepers, _]) = *self {
            // 20 m for three keepers, and 5 m more for each further one.
            let side_m = 5.0 * (keepers.max(3) + 1) as f64;
            (server.keepaway, server.keepaway_length, server.keepaway_width) =
                (true, side_m, side_m);
            (server.use_offside, server.half_time) = (false, -1);
        }
        if !matches!(self, Self::Match) {
            (rules.player.player_types, rules.player.allow_mult_default_type) = (1, true);
        }
        rules
    }

    /// Everybody on the pitch.
    pub fn players(&self) -> Vec<PlayerId> {
        match self {
            Self::Match => PlayerId::all().collect(),
            Self::Keepaway(sizes) => {
                // Number 1 would be a goalie.
                let plays =
                    |id: &PlayerId| (2..=sizes[id.side().index()] + 1).contains(&id.unum().into());
                PlayerId::all().filter(plays).collect()
            }
            Self::HalfField(scenario) | Self::Scenario(scenario) => scenario.players().collect(),
        }
    }

    /// A game at the first cycle that counts.
    pub(super) fn stage<W: Watcher>(
        &self,
        mut lineups: [Lineup; 2],
        rules: &Rules,
        seed: u64,
        watcher: W,
    ) -> anyhow::Result<Game<W>> {
        let players = self.players();
        if let Self::HalfField(scenario) | Self::Scenario(scenario) = self {
            return scenario.stage_under(rules, lineups, seed, watcher);
        }
        for id in PlayerId::all().filter(|id| !players.contains(id)) {
            let lineup = &mut lineups[id.side().index()];
            (lineup.seats[usize::from(id.unum()) - 1], lineup.coach) = (Seat::Empty, false);
        }
        let kick_off = [(0, Phase::OurKickOff), (1, Phase::TheirKickOff)]
            .map(|(side, phase)| lineups[side].playbook.formation.places(phase, Point::origin()));
        let mut game = Game::watched(lineups, rules, seed, watcher)?;
        let (simulator, clients) = game.trainer();
        let is_match = matches!(self, Self::Match);
        if !is_match {
            // The referee of keepaway puts everybody in place.
            simulator.change_mode(PlayMode::PlayOn, clients);
        }
        for id in players {
            let formation =
                kick_off[id.side().index()][usize::from(id.unum()) - 1] * id.side().sign();
            let place = if is_match { formation } else { simulator.field()[id].position };
            let body = (simulator.field().ball.position - place).direction();
            simulator.move_player(id, place, Some(body), None, clients);
        }
        game.look_round(if is_match { 1 } else { KEEPAWAY_LOOKS });
        while game.field().mode == PlayMode::BeforeKickOff {
            game.look_round(1);
        }
        Ok(game)
    }

    /// Whether the step just played ends the episode.
    pub(super) fn end<W: Watcher>(
        &self,
        game: &Game<W>,
        steps: u32,
        untouched: u32,
    ) -> Option<End> {
        let end =
            |name: &str, is_truncated| End { name: name.into(), is_truncated, is_success: false };
        match self {
            Self::Keepaway(_) if game.calls().contains(&RefereeCall::NewEpisode) => {
                Some(end("lost", false))
            }
            Self::Keepaway(_) if steps >= KEEPAWAY_STEPS => Some(end("timeout", true)),
            Self::Match | Self::Keepaway(_) => game.is_over().then(|| end("time_over", false)),
            Self::Scenario(scenario) => {
                let (is_success, name) = scenario.verdict(game, steps)?;
                Some(End { is_truncated: name == "timeout" && !is_success, name, is_success })
            }
            Self::HalfField(scenario) => {
                let Some((is_success, name)) = scenario.verdict(game, steps) else {
                    return (untouched >= UNTOUCHED_STEPS).then(|| end("out_of_time", true));
                };
                let is = |starts: &[&str]| starts.iter().any(|start| name.starts_with(start));
                Some(match () {
                    () if is_success => End { is_success, ..end("goal", false) },
                    () if is(&["kick_r", "goalie_catch"]) => end("captured", false),
                    () if is(&["kick_in", "corner_kick", "goal_kick"]) => {
                        end("out_of_bounds", false)
                    }
                    () if is(&["timeout", "drop_ball"]) => end("out_of_time", true),
                    () => end(&name, false),
                })
            }
        }
    }

    /// The left team's reward for a step. The right team gets its negative.
    pub(super) fn reward(&self, goals: [u32; 2], end: Option<&End>) -> f32 {
        match self {
            Self::Match => goals[Side::Left.index()] as f32 - goals[Side::Right.index()] as f32,
            Self::Keepaway(_) => 1.0,
            Self::HalfField(_) | Self::Scenario(_) => end.is_some_and(|end| end.is_success).into(),
        }
    }
}
