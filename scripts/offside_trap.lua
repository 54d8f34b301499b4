-- One centre back leads the line. Just before their midfield can pass, he calls a new line in
-- front of their foremost player, and all the backs sprint up to it together.

local LEADER = 2
local AHEAD_M, ROOM_M, DEEPEST_X = 12, 3, -36
-- The ball must reach their passer within so many cycles.
local SOON = 12
-- He repeats a call for so many steps, as each teammate hears only one voice at a time.
local REPEATS, REST = 8, 40

local function new_line()
  local next, foremost = race(), math.huge
  if not next.opponent or next.opponent.cycles > math.min(SOON, next.mine) then return nil end
  for _, rival in ipairs(opponents()) do foremost = math.min(foremost, rival.x) end
  local line = math.max(foremost + AHEAD_M, me().x)
  return foremost > DEEPEST_X and line < math.min(next.x - ROOM_M, 0) and line
end

function each_cycle()
  if feature("self.back") == 0 or feature("we_have_ball") == 1 then return end
  if me().number ~= LEADER then return listen_to(LEADER) end
  if not notes.called_at or now() > notes.called_at + REST then
    notes.line = feature("mode.ball_running") == 1 and new_line()
    notes.called_at = notes.line and now()
  end
  if notes.line and now() < notes.called_at + REPEATS then say("step_up", { x = notes.line }) end
end

function goals.step_up()
  return { wait_at({ x = heard("step_up").x, y = me().y }, 3), again() }
end
