//! Running a script so that it reaches nothing outside, and its work is counted.
//!
//! Making a Lua state costs more than most calls do, so each thread keeps one. A script cannot tell:
//! every call gets new globals and runs the script's top level again, and nothing else in the state
//! can be reached from Lua.

use std::cell::Cell;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicUsize};
use std::sync::{Arc, LazyLock};

use mlua::chunk::ChunkMode;
use mlua::{Error, Function, HookTriggers, Lua, LuaOptions, StdLib, Table, VmState};

use super::{CHUNK, Fault, memory, refuse};
use crate::tuning::ScriptTuning;

/// The budgets are checked once in so many instructions.
const CHECK_PERIOD: u32 = 50;
/// Between two checks the allocator stops a script at so many times its budget. Stopping it at the
/// budget itself would start a collection, whose time no instruction count bounds.
const MEMORY_HEADROOM: usize = 4;
const KIB: usize = 1024;

/// Without its line numbers, so that an error in it is put down to the script's line that called it.
static LIBRARY: LazyLock<Vec<u8>> =
    LazyLock::new(|| dump(include_str!("library.lua"), true).expect("the library is sound Lua"));

thread_local! {
    /// The state of this thread's last call, unless that went wrong.
    static SPARE: Cell<Option<State>> = const { Cell::new(None) };
}

struct State {
    lua: Lua,
    new_globals: Function,
    /// The memory that was in use when the first call began.
    base_bytes: Option<usize>,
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

/// Gives `work` a state and the globals that a script may have, and holds it to the budget.
///
/// What earlier calls have left in a used state blurs the count of memory. So a call gets only half
/// of its budget there, and if it needs more, `work` is called again with a new state.
pub fn run<T>(
    budget: &ScriptTuning,
    work: impl Fn(&Lua, &Table) -> mlua::Result<T>,
) -> Result<T, Fault> {
    let budget_bytes = budget.memory_kib as usize * KIB;
    let last_line = Arc::new(AtomicUsize::new(0));
    let attempt = |mut state: State, allowed_bytes: usize| {
        let (lua, instructions) = (&state.lua, budget.instructions);
        let globals = state.new_globals.call(())?;
        let base_bytes = *state.base_bytes.get_or_insert(lua.used_memory());
        let is_over = move |lua: &Lua| lua.used_memory() > base_bytes + allowed_bytes;
        let (spent, line) = (AtomicU32::new(0), Arc::clone(&last_line));
        line.store(0, Relaxed);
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
        lua.set_memory_limit(base_bytes + MEMORY_HEADROOM * budget_bytes)?;
        let result = work(lua, &globals)?;
        if is_over(lua) {
            return Err(Error::MemoryError(String::new()));
        }
        drop(globals);
        lua.remove_hook();
        lua.set_memory_limit(0)?;
        if lua.used_memory() > base_bytes + budget_bytes / 4 {
            lua.gc_collect()?;
        }
        SPARE.set(Some(state));
        Ok(result)
    };
    let lacks_memory = |error: &Error| {
        error.chain().any(|it| matches!(it.downcast_ref(), Some(Error::MemoryError(_))))
    };
    let reused = SPARE.take().map(|state| attempt(state, budget_bytes / 2));
    let settled = reused.filter(|result| !result.as_ref().is_err_and(lacks_memory));
    settled.unwrap_or_else(|| attempt(State::new()?, budget_bytes)).map_err(|error| {
        if !lacks_memory(&error) {
            return Fault::of(&error);
        }
        // A memory error has no traceback.
        let line = Some(last_line.load(Relaxed)).filter(|line| *line > 0);
        Fault::new(line, format!("this takes more than {} KiB of memory", budget.memory_kib))
    })
}

impl State {
    fn new() -> mlua::Result<Self> {
        let lua = Lua::new_with(StdLib::MATH | StdLib::TABLE, LuaOptions::new())?;
        // With no collector, the memory in use is all that the script has taken, whatever its pace.
        lua.gc_stop();
        Ok(Self { new_globals: library(&lua)?, lua, base_bytes: None })
    }
}

/// A function that makes new globals, with the part of Lua's library that is safe and the same
/// everywhere.
fn library(lua: &Lua) -> mlua::Result<Function> {
    let keys = lua.create_function(|_, table: Table| memory::sorted_keys(&table))?;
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
