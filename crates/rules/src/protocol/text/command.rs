//! A player's commands: `(dash 100 0)(turn_neck -12.5)(say "text")`.
//!
//! Unlike messages these are read strictly, as the server's grammar reads them.

use std::fmt;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::opt;
use nom::sequence::delimited;
use reasm_base::geometry::Angle;

use crate::protocol::sexpr::{
    Number, Parsed, angle, close, head, integer, keyword, list, number, open, point, quoted,
    refuse, spaced, team_name, unum, whole, word_as,
};
use crate::protocol::{
    BodyCommand, Command, EarMode, ParseError, Side, Stride, TeamName, TeamRef, Unum, ViewWidth,
};

/// The protocol of a client whose `init` names none.
pub const UNSTATED_VERSION: f64 = 3.0;

/// Appends the commands of one datagram. As on the server, those before an error count.
pub fn parse_commands(text: &str, commands: &mut Vec<Command>) -> Result<(), ParseError> {
    whole(text, |mut input| {
        loop {
            let (rest, command) = command(input)?;
            commands.push(command);
            if rest.is_empty() {
                return Ok((rest, ()));
            }
            input = rest;
        }
    })
}

/// The commands that the server takes from a datagram: those before any error.
pub fn commands_in(text: &str) -> Vec<Command> {
    let mut commands = Vec::new();
    _ = parse_commands(text, &mut commands);
    commands
}

/// Whether the server lets a player say this character.
pub fn is_sayable(character: char) -> bool {
    character.is_ascii_alphanumeric() || "().+-*/?<>_ ".contains(character)
}

fn command(start: &str) -> Parsed<'_, Command> {
    let (input, name) = head(start)?;
    let bare = |command| Ok((input, command));
    let (rest, command) = match name {
        "turn_neck" => angle.map(Command::TurnNeck).parse(input),
        "change_view" => change_view(input),
        "long_kick" => (number, angle)
            .map(|(power, direction)| Command::LongKick { power, direction })
            .parse(input),
        "change_focus" => (number, angle)
            .map(|(distance, direction)| Command::ChangeFocus { distance, direction })
            .parse(input),
        "say" => speech.map(|text| Command::Say(text.into())).parse(input),
        "pointto" => alt((
            (number, angle).map(|(distance, direction)| Command::PointTo { distance, direction }),
            keyword("off").map(|()| Command::PointOff),
        ))
        .parse(input),
        "attentionto" => alt((
            keyword("off").map(|()| Command::AttentionOff),
            (team_ref, any_unum).map(|(team, unum)| Command::AttentionTo { team, unum }),
        ))
        .parse(input),
        "ear" => delimited(open, ear, close).parse(input),
        "clang" => list("ver", (integer, integer))
            .map(|(min_version, max_version)| Command::Clang { min_version, max_version })
            .parse(input),
        "compression" => integer.map(Command::Compression).parse(input),
        "synch_see" => bare(Command::SynchSee),
        "gaussian_see" => bare(Command::GaussianSee),
        "sense_body" => bare(Command::SenseBody),
        "score" => bare(Command::Score),
        "done" => bare(Command::Done),
        "bye" => bare(Command::Bye),
        "init" => init(input),
        "reconnect" => {
            (team_name, unum).map(|(team, unum)| Command::Reconnect { team, unum }).parse(input)
        }
        "dash" => dash.map(Command::Body).parse(input),
        "turn" => angle.map(BodyCommand::Turn).map(Command::Body).parse(input),
        "kick" => (number, angle)
            .map(|(power, direction)| Command::Body(BodyCommand::Kick { power, direction }))
            .parse(input),
        "tackle" => (angle, opt(switch).map(Option::unwrap_or_default))
            .map(|(direction, foul)| Command::Body(BodyCommand::Tackle { direction, foul }))
            .parse(input),
        "catch" => angle.map(BodyCommand::Catch).map(Command::Body).parse(input),
        "move" => point.map(BodyCommand::Move).map(Command::Body).parse(input),
        _ => refuse(start),
    }?;
    Ok((close(rest)?.0, command))
}

fn init(input: &str) -> Parsed<'_, Command> {
    let goalie = || opt(list("goalie", nom::combinator::success(())));
    (team_name, goalie(), opt(list("version", number)), goalie())
        .map(|(team, before, version, after)| Command::Init {
            team,
            version: version.unwrap_or(UNSTATED_VERSION),
            goalie: before.or(after).is_some(),
        })
        .parse(input)
}

/// `narrow`, `wide low`
fn change_view(input: &str) -> Parsed<'_, Command> {
    let (input, width) = word_as(input, ViewWidth::from_name)?;
    let quality = alt((keyword("high").map(|()| true), keyword("low").map(|()| false)));
    opt(quality)
        .map(|quality| match quality {
            Some(high_quality) => Command::ChangeViewAndQuality { width, high_quality },
            None => Command::ChangeView(width),
        })
        .parse(input)
}

/// Any whole number where a shirt number belongs. One that fits no `Unum` becomes 0, which no
/// player wears either.
pub fn any_unum(input: &str) -> Parsed<'_, Unum> {
    integer::<i32>.map(|number| number.try_into().unwrap_or(0)).parse(input)
}

fn dash(input: &str) -> Parsed<'_, BodyCommand> {
    let leg = |wanted| {
        let side = team_ref.map_opt(move |team| (team == TeamRef::Side(wanted)).then_some(()));
        delimited((open, side), (number, angle), close)
            .map(|(power, direction)| Stride { power, direction })
    };
    alt((
        (number, opt(angle)).map(|(power, direction)| {
            BodyCommand::Dash(Stride { power, direction: direction.unwrap_or(Angle::ZERO) })
        }),
        (leg(Side::Left), opt(leg(Side::Right)))
            .map(|(left, right)| BodyCommand::DashLegs { left: Some(left), right }),
        (leg(Side::Right), opt(leg(Side::Left)))
            .map(|(right, left)| BodyCommand::DashLegs { left, right: Some(right) }),
    ))
    .parse(input)
}

/// Without quotes, the server takes all it can up to a bracket, the next commands included.
fn speech(input: &str) -> Parsed<'_, &str> {
    let (rest, text) = quoted(input).unwrap_or_else(|_| {
        let input = input.strip_prefix(' ').unwrap_or(input);
        let run = input.find(|c| !is_sayable(c)).unwrap_or(input.len());
        let (text, rest) = input.split_at(input[..run].rfind(')').unwrap_or(0));
        (rest, text)
    });
    if text.is_empty() || !text.chars().all(is_sayable) { refuse(input) } else { Ok((rest, text)) }
}

fn ear(input: &str) -> Parsed<'_, Command> {
    let mode = |input| {
        word_as(input, |word| match word {
            "partial" | "p" => Some(EarMode::Partial),
            "complete" | "c" => Some(EarMode::Complete),
            _ => None,
        })
    };
    let whom = alt((mode.map(|mode| (None, Some(mode))), (opt(team_ref), opt(mode))));
    (switch, whom).map(|(on, (team, mode))| Command::Ear { on, team, mode }).parse(input)
}

fn switch(input: &str) -> Parsed<'_, bool> {
    word_as(input, |word| match word {
        "on" | "true" => Some(true),
        "off" | "false" => Some(false),
        _ => None,
    })
}

pub fn switch_text(on: bool) -> &'static str {
    if on { "on" } else { "off" }
}

fn team_ref(input: &str) -> Parsed<'_, TeamRef> {
    word_as(input, |word| match word {
        "our" => Some(TeamRef::Ours),
        "opp" => Some(TeamRef::Theirs),
        "l" | "left" => Some(TeamRef::Side(Side::Left)),
        "r" | "right" => Some(TeamRef::Side(Side::Right)),
        name => TeamName::from(name).ok().map(TeamRef::Named),
    })
}

/// Prints commands one after the other, as one datagram holds them.
pub struct Datagram<'a, C>(pub &'a [C]);

impl<C: fmt::Display> fmt::Display for Datagram<'_, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|command| command.fmt(f))
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Init { team, version, goalie } => {
                let goalie = if goalie { " (goalie)" } else { "" };
                write!(f, "(init {team} (version {}){goalie})", Number(version))
            }
            Self::Reconnect { team, unum } => write!(f, "(reconnect {team} {unum})"),
            Self::Body(command) => command.fmt(f),
            Self::TurnNeck(moment) => write!(f, "(turn_neck{})", spaced!(moment)),
            Self::ChangeView(width) => write!(f, "(change_view {})", width.name()),
            Self::ChangeViewAndQuality { width, high_quality } => {
                let quality = if high_quality { "high" } else { "low" };
                write!(f, "(change_view {} {quality})", width.name())
            }
            Self::LongKick { power, direction } => {
                write!(f, "(long_kick{})", spaced!(power, direction))
            }
            Self::ChangeFocus { distance, direction } => {
                write!(f, "(change_focus{})", spaced!(distance, direction))
            }
            Self::Say(ref text) => write!(f, "(say \"{text}\")"),
            Self::PointTo { distance, direction } => {
                write!(f, "(pointto{})", spaced!(distance, direction))
            }
            Self::PointOff => f.write_str("(pointto off)"),
            Self::AttentionTo { team, unum } => write!(f, "(attentionto {team} {unum})"),
            Self::AttentionOff => f.write_str("(attentionto off)"),
            Self::Ear { on, team, mode } => {
                write!(f, "(ear ({}", switch_text(on))?;
                team.map_or(Ok(()), |team| write!(f, " {team}"))?;
                f.write_str(match mode {
                    None => "))",
                    Some(EarMode::Partial) => " partial))",
                    Some(EarMode::Complete) => " complete))",
                })
            }
            Self::Clang { min_version, max_version } => {
                write!(f, "(clang (ver {min_version} {max_version}))")
            }
            Self::Compression(level) => write!(f, "(compression {level})"),
            Self::SynchSee => f.write_str("(synch_see)"),
            Self::GaussianSee => f.write_str("(gaussian_see)"),
            Self::SenseBody => f.write_str("(sense_body)"),
            Self::Score => f.write_str("(score)"),
            Self::Done => f.write_str("(done)"),
            Self::Bye => f.write_str("(bye)"),
        }
    }
}

impl fmt::Display for BodyCommand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Dash(Stride { power, direction }) => {
                write!(f, "(dash{})", spaced!(power, direction))
            }
            // The grammar has no dash without a leg.
            Self::DashLegs { left: None, right: None } => f.write_str("(dash 0 0)"),
            Self::DashLegs { left, right } => {
                f.write_str("(dash")?;
                for (side, stride) in Side::BOTH.into_iter().zip([left, right]) {
                    if let Some(Stride { power, direction }) = stride {
                        write!(f, " ({side}{})", spaced!(power, direction))?;
                    }
                }
                f.write_str(")")
            }
            Self::Turn(moment) => write!(f, "(turn{})", spaced!(moment)),
            Self::Kick { power, direction } => write!(f, "(kick{})", spaced!(power, direction)),
            Self::Tackle { direction, foul } => {
                write!(f, "(tackle{} {})", spaced!(direction), switch_text(foul))
            }
            Self::Catch(direction) => write!(f, "(catch{})", spaced!(direction)),
            Self::Move(place) => write!(f, "(move{})", spaced!(place.x, place.y)),
        }
    }
}

impl fmt::Display for TeamRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Ours => "our",
            Self::Theirs => "opp",
            Self::Side(side) => side.name(),
            Self::Named(name) => name,
        })
    }
}
