//! The calls in a script that are wrong whatever the match, found without making them.

use std::ops::RangeInclusive;

use reasm_base::files::{FileError, find_name, nearest_name, suggestion};

use super::bytecode::{Call, Survey};
use super::fault::Fault;
use super::{Globals, Scripts};
use crate::behaviors::Catalog;

/// Finding a call's line takes a pass over the file, and nobody reads more.
const MAX_FAULTS: usize = 100;
const TEAM_NAMES: [&str; 4] = ["heard.", "advice.", "formation.", "play."];
const ANY: usize = usize::MAX;

/// How many arguments each function that a script is given takes.
const ARGUMENTS: &[(&[&str], RangeInclusive<usize>)] = &[
    (&["me", "ball", "teammates", "opponents", "again"], 0..=0),
    (&["now", "race", "offside_line"], 0..=0),
    (&["ball_at", "value_at", "heard", "point_to", "listen_to"], 1..=1),
    (&["arrival", "their_arrival", "say"], 1..=2),
    (&["lane_safety"], 2..=3),
    (&["best_pass"], 0..=1),
    (&["place_of", "feature", "pass_to", "ipairs", "pairs", "tostring", "type"], 1..=1),
    (&["math.abs", "math.ceil", "math.floor", "math.sqrt", "math.sin", "math.cos"], 1..=1),
    (&["math.exp"], 1..=1),
    (&["go_to", "run_onside", "behavior", "tonumber", "math.log", "math.atan"], 1..=2),
    (&["table.remove", "table.sort"], 1..=2),
    (&["wait_at", "kick", "distance", "math.pow"], 2..=2),
    (&["error"], 0..=2),
    (&["table.unpack"], 1..=3),
    (&["table.insert"], 2..=3),
    (&["assert", "select", "math.max", "math.min"], 1..=ANY),
    (&["print", "any_order"], 0..=ANY),
];

struct Judge<'a> {
    survey: &'a Survey,
    globals: &'a Globals,
    catalog: &'a Catalog,
    is_known: &'a dyn Fn(&str) -> bool,
}

impl Scripts {
    /// An error for each call of a function that does not exist, with the wrong number of arguments,
    /// or with an unknown name in quotes. Only if a script `is_known` are the names of its goals judged.
    pub fn faulty_calls(
        &self,
        catalog: &Catalog,
        is_known: &dyn Fn(&str) -> bool,
    ) -> Vec<FileError> {
        let mut errors = Vec::new();
        for ((source, code), globals) in self.files.iter().zip(&self.globals) {
            let survey = Survey::of(code);
            let judge = Judge { survey: &survey, globals, catalog, is_known };
            let faults = survey.calls.iter().filter_map(|call| {
                Some(Fault::new(Some(call.line), judge.call(call).err()?).in_file(source))
            });
            errors.extend(faults.take(MAX_FAULTS));
        }
        errors
    }
}

impl Judge<'_> {
    fn call(&self, call: &Call) -> Result<(), String> {
        let Call { global, field, .. } = call;
        let Survey { assigned_globals, assigned_fields, hides_globals, .. } = self.survey;
        if assigned_globals.contains(global) || field.iter().any(|it| assigned_fields.contains(it))
        {
            return Ok(());
        }
        let name = field.as_ref().map_or(global.clone(), |field| format!("{global}.{field}"));
        let meant = match (self.globals.get(global), field) {
            (None, _) if *hides_globals => return Ok(()),
            (None, None) => nearest_name(global, self.globals.keys()).cloned(),
            (None, Some(_)) => None,
            (Some(Some(fields)), Some(field)) if !fields.contains(field) => {
                nearest_name(field, fields).map(|field| format!("{global}.{field}"))
            }
            _ => return count_arguments(&name, call).and_then(|()| self.name_in(&name, call)),
        };
        let help = meant.map(|meant| format!("; did you mean `{meant}`?")).unwrap_or_default();
        Err(format!("there is no function `{name}`{help}"))
    }

    /// Looks up the name that `feature`, `behavior`, `say` or `heard` is given.
    fn name_in(&self, function: &str, call: &Call) -> Result<(), String> {
        let Some(name) = &call.text else { return Ok(()) };
        let is_judged = name.split_once('.').is_none_or(|(script, _)| (self.is_known)(script));
        let messages = Vec::from_iter(self.catalog.messages.iter().map(|form| &*form.name));
        let mut function = function;
        let known = match function {
            // A script on its own is judged without the team that gives it these names.
            _ if !(self.is_known)("") && TEAM_NAMES.iter().any(|start| name.starts_with(start)) => {
                return Ok(());
            }
            "say" | "heard" if (self.is_known)("") => {
                function = "message";
                &messages
            }
            "feature" => self.catalog.native_features(),
            "behavior" if is_judged => &self.catalog.vocabulary.behaviors,
            _ => return Ok(()),
        };
        let unknown = || format!("unknown {function} `{name}`; {}", suggestion(name, known));
        find_name(name, known).map(drop).ok_or_else(unknown)
    }
}

fn arguments_of(function: &str) -> Option<&'static RangeInclusive<usize>> {
    ARGUMENTS.iter().find(|(names, _)| names.contains(&function)).map(|(_, counts)| counts)
}

fn count_arguments(function: &str, call: &Call) -> Result<(), String> {
    let Some(counts) = arguments_of(function) else { return Ok(()) };
    let (fewest, most) = (*counts.start(), *counts.end());
    // A call in the last place is there to give a value, and may give more.
    let given = call.arguments + usize::from(call.is_open);
    if given <= most && (given >= fewest || call.is_open) {
        return Ok(());
    }
    let wanted = match (fewest, most) {
        (0, 0) => "no arguments".into(),
        (1, 1) => "1 argument".into(),
        (_, ANY) => format!("{fewest} or more arguments"),
        _ if fewest == most => format!("{most} arguments"),
        _ => format!("{fewest} to {most} arguments"),
    };
    Err(format!("`{function}` takes {wanted}, and is given {given}"))
}

#[cfg(test)]
mod tests {
    use reasm_base::files::Source;

    use super::*;
    use crate::tuning::ScriptTuning;

    fn load(body: &str) -> (Scripts, Catalog) {
        let text = format!("function goals.go(memory)\n{body}\nend");
        let (source, mut catalog) = (Source::new("mine.lua", &text), Catalog::default());
        let budget =
            &ScriptTuning { instructions: 20_000, memory_kib: 256, calls: 1, rest_steps: 1 };
        (Scripts::load([(&"mine".to_owned(), &source)], budget, &mut catalog).unwrap(), catalog)
    }

    fn faults(body: &str) -> Vec<String> {
        let (scripts, catalog) = load(body);
        let errors = scripts.faulty_calls(&catalog, &|script| script == "mine");
        errors.iter().map(FileError::to_string).collect()
    }

    #[test]
    fn each_faulty_call_is_found_at_its_line_even_where_it_would_never_run() {
        for (call, cause) in [
            ("feature('ball.xx')", "unknown feature `ball.xx`; did you mean `ball.x`?"),
            ("feature 'ball.xx'", "unknown feature `ball.xx`; did you mean `ball.x`?"),
            ("behavior('stnad', 3)", "unknown behavior `stnad`; did you mean `stand`?"),
            ("behavior('mine.goo')", "unknown behavior `mine.goo`; did you mean `mine.go`?"),
            ("go_too(ball())", "there is no function `go_too`; did you mean `go_to`?"),
            ("math.flor(1.5)", "there is no function `math.flor`; did you mean `math.floor`?"),
            ("string.rep('a', 2)", "there is no function `string.rep`"),
            ("goals.elsewhere()", "there is no function `goals.elsewhere`"),
            ("ball(1)", "`ball` takes no arguments, and is given 1"),
            ("ball(me())", "`ball` takes no arguments, and is given 1"),
            ("go_to({ x = 1, y = 2 }, 3, 4)", "`go_to` takes 1 to 2 arguments, and is given 3"),
            ("distance(me(), ball(), me())", "`distance` takes 2 arguments, and is given 3"),
            ("wait_at(memory.a or memory.b)", "`wait_at` takes 2 arguments, and is given 1"),
        ] {
            let far_down = format!("{}if false then return {call} end", "\n".repeat(300));
            assert_eq!(faults(&far_down), [format!("mine.lua:302: {cause}")]);
            let inside = format!("local function inner() local it = {call} end");
            assert_eq!(faults(&inside), [format!("mine.lua:2: {cause}")]);
        }
    }

    #[test]
    fn sound_calls_pass() {
        let many_constants = String::from_iter((0..300).map(|n| format!("memory.a = 'text {n}' ")));
        for body in [
            "local function ball(x) return x end return ball(1)",
            "function helper() end helper() -- nothing('here')",
            "math.twice = function(x) return 2 * x end return math.twice(1)",
            "return feature('ball.' .. memory.axis), feature('BALL.X'), 'ball(1)'",
            "return behavior('mine.go'), behavior('another_script.goal', 2)",
            "return distance(table.unpack(memory)), goals.go(memory), memory.call(1)",
            "local absent = not_defined if absent then return true end",
            &format!("local function first() late() end {many_constants} late = me"),
        ] {
            assert_eq!(faults(body), [""; 0], "{body}");
        }
    }

    #[test]
    fn every_function_that_a_script_is_given_has_its_count_of_arguments() {
        let mut given = Vec::new();
        for (name, fields) in &load("").0.globals[0] {
            match fields {
                Some(fields) => given.extend(fields.iter().map(|field| format!("{name}.{field}"))),
                None => given.push(name.clone()),
            }
        }
        given.retain(|name| !["goals.go", "notes", "math.huge", "math.pi"].contains(&&**name));
        let mut counted = Vec::from_iter(ARGUMENTS.iter().flat_map(|(names, _)| *names).copied());
        given.sort();
        counted.sort_unstable();
        assert_eq!(given, counted);
    }
}
