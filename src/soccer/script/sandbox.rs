//! A Lua state for one call: nothing in it reaches outside, and its work is counted.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicUsize};
use std::sync::{Arc, LazyLock};

use mlua::chunk::ChunkMode;
use mlua::{Error, Function, HookTriggers, Lua, LuaOptions, StdLib, Table, VmState};

use super::plain::sorted_keys;
use crate::files::{FileError, Source};
use crate::soccer::tuning::ScriptTuning;

/// What Lua calls a script in its messages.
const CHUNK: &str = "script";
/// And a place in the library, which has no lines.
const LIBRARY_PLACE: &str = "?:-1: ";
/// The budgets are checked once in so many instructions.
const CHECK_PERIOD: u32 = 50;
/// Between two checks the allocator stops a script at so many times its budget. Stopping it at the
/// budget itself would start a collection, whose time no instruction count bounds.
const MEMORY_HEADROOM: usize = 4;
const KIB: usize = 1024;
/// A message is cut to so many characters.
const LONGEST_CAUSE: usize = 300;

/// Without its line numbers, so that an error in it is put down to the script's line that called it.
static LIBRARY: LazyLock<Vec<u8>> =
    LazyLock::new(|| dump(include_str!("library.lua"), true).expect("the library is sound Lua"));

/// What has gone wrong in a script.
#[derive(Debug)]
pub struct Fault {
    pub line: Option<usize>,
    cause: String,
}

impl Fault {
    pub fn new(line: Option<usize>, cause: impl Into<String>) -> Self {
        Self { line, cause: cause.into() }
    }

    /// Lua names the place in its message, or else in the traceback that follows.
    fn of(error: &Error) -> Self {
        let (place, whole) = (format!("{CHUNK}:"), error.to_string());
        let line =
            whole.split(&place).skip(1).find_map(|rest| rest.split(':').next()?.parse().ok());
        let message = match error {
            Error::CallbackError { cause, .. } => return Self { line, ..Self::of(cause) },
            Error::RuntimeError(message) | Error::SyntaxError { message, .. } => message,
            _ => &whole,
        };
        let first = message.lines().next().unwrap_or_default();
        let first = first.trim_start_matches(LIBRARY_PLACE);
        let cause = first.strip_prefix(&place).and_then(|rest| rest.split_once(": "));
        let cause = cause.map_or(first, |(_, cause)| cause).chars().filter(|it| !it.is_control());
        Self { line, cause: cause.take(LONGEST_CAUSE).collect() }
    }

    pub fn in_file(self, source: &Source) -> FileError {
        let error = FileError::new(&source.name, self.cause);
        let Some(line) = self.line else { return error };
        let text = source.text.lines().nth(line.saturating_sub(1)).unwrap_or_default();
        error.at(line, text, text.len() - text.trim_start().len()..text.len())
    }
}

/// Fails the script's call, or what it has returned.
pub fn refuse<T>(cause: impl Into<String>) -> mlua::Result<T> {
    Err(Error::RuntimeError(cause.into()))
}

fn dump(text: &str, strip: bool) -> mlua::Result<Vec<u8>> {
    let lua = Lua::new_with(StdLib::NONE, LuaOptions::new())?;
    let chunk = lua.load(text).set_name(format!("={CHUNK}")).set_mode(ChunkMode::Text);
    Ok(chunk.into_function()?.dump(strip))
}

/// The bytecode of a script's text. No other bytecode is ever loaded.
pub fn compile(text: &str) -> Result<Vec<u8>, Fault> {
    let code = dump(text, false).map_err(|error| Fault::of(&error))?;
    // `$` is at home in a string or a comment, and nowhere else.
    if text.contains('^')
        && let Err(error) = dump(&text.replace('^', "$"), false)
    {
        let cause = "`^` gives other results on other platforms: write math.pow(a, b)";
        return Err(Fault::new(Fault::of(&error).line, cause));
    }
    Ok(code)
}

/// Runs compiled code with these globals.
pub fn execute(lua: &Lua, code: &[u8], globals: &Table) -> mlua::Result<()> {
    lua.load(code).set_mode(ChunkMode::Binary).set_environment(globals.clone()).exec()
}

/// Gives `work` a new state and the globals that a script may have, and holds it to the budget.
pub fn run<T>(
    budget: &ScriptTuning,
    work: impl FnOnce(&Lua, &Table) -> mlua::Result<T>,
) -> Result<T, Fault> {
    let (instructions, memory_kib) = (budget.instructions, budget.memory_kib as usize);
    let last_line = Arc::new(AtomicUsize::new(0));
    let metered = || {
        let lua = Lua::new_with(StdLib::MATH | StdLib::TABLE, LuaOptions::new())?;
        // With no collector, the memory in use is all that the script has taken, whatever its pace.
        lua.gc_stop();
        let globals = library(&lua)?;
        let (before, allowed) = (lua.used_memory(), memory_kib * KIB);
        let is_over = move |lua: &Lua| lua.used_memory() > before + allowed;
        let (spent, line) = (AtomicU32::new(0), Arc::clone(&last_line));
        lua.set_hook(HookTriggers::new().every_nth_instruction(CHECK_PERIOD), move |lua, at| {
            // The library has no lines, so the script's is further up.
            let up =
                (1..).map_while(|level| lua.inspect_stack(level, |frame| frame.current_line()));
            let now = at.current_line().or_else(|| up.flatten().next()).unwrap_or_default();
            line.store(now, Relaxed);
            if spent.fetch_add(CHECK_PERIOD, Relaxed) >= instructions {
                refuse(format!("{CHUNK}:{now}: this takes more than {instructions} instructions"))
            } else if is_over(lua) {
                Err(Error::MemoryError(String::new()))
            } else {
                Ok(VmState::Continue)
            }
        })?;
        lua.set_memory_limit(before + MEMORY_HEADROOM * allowed)?;
        let result = work(&lua, &globals)?;
        if is_over(&lua) { Err(Error::MemoryError(String::new())) } else { Ok(result) }
    };
    metered().map_err(|error| {
        // A memory error has no traceback.
        if error.chain().any(|it| matches!(it.downcast_ref(), Some(Error::MemoryError(_)))) {
            Fault::new(
                Some(last_line.load(Relaxed)).filter(|line| *line > 0),
                format!("this takes more than {memory_kib} KiB of memory"),
            )
        } else {
            Fault::of(&error)
        }
    })
}

/// The part of Lua's library that is safe and the same everywhere.
fn library(lua: &Lua) -> mlua::Result<Table> {
    let keys = lua.create_function(|_, table: Table| sorted_keys(&table))?;
    let exact = lua.create_function(|_, (function, a, b): (u8, f64, Option<f64>)| {
        Ok(match (function, b) {
            (0, _) => libm::sin(a),
            (1, _) => libm::cos(a),
            (2, _) => libm::exp(a),
            (3, None) => libm::log(a),
            (3, Some(base)) => libm::log(a) / libm::log(base),
            (4, _) => libm::atan2(a, b.unwrap_or(1.0)),
            (_, Some(b)) => libm::pow(a, b),
            (_, None) => return refuse("math.pow takes two numbers"),
        })
    })?;
    let print = lua.create_function(|_, text: String| {
        tracing::debug!("a script prints: {}", text.escape_debug());
        Ok(())
    })?;
    let build: Function = lua.load(&LIBRARY[..]).set_mode(ChunkMode::Binary).into_function()?;
    build.call((keys, exact, print))
}
