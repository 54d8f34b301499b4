-- A short corner. One player comes close, inside the circle that opponents must keep out of. Two
-- more wait on the edge of the area, and run at the posts as the ball is played to him.

-- Places for a corner at +y.
local SHORT = { x = 47, y = 27.5 }
local OVERLAP = { x = 44, y = 31 }
local RUNS = {
  { start = { x = 41, y = 8 }, finish = { x = 48, y = 5 } },
  { start = { x = 41, y = -3 }, finish = { x = 47, y = -4 } },
}
local NEAR_SHORT_M = 3
local SAFE = 0.85
-- A waiting player looks again whether the kick has been taken after so many cycles.
local PATIENCE = 3
local RUN_CYCLES = 15

local function on_side(place, side)
  return { x = place.x, y = place.y * side }
end

local function side_of_ball()
  return ball().y > 0 and 1 or -1
end

-- Everybody casts the parts alike, from the formation. The nearest to the ball will take the kick.
local function my_part(side)
  local free = {}
  for number = 2, 11 do free[number - 1] = { number = number, place = place_of(number) } end
  local function cast(place)
    local best = 1
    for index, player in ipairs(free) do
      if distance(player.place, place) < distance(free[best].place, place) then best = index end
    end
    return table.remove(free, best).number == me().number
  end
  if cast(ball()) then return nil end
  if cast(on_side(SHORT, side)) then return { start = on_side(SHORT, side) } end
  for _, run in ipairs(RUNS) do
    if cast(on_side(run.finish, side)) then
      return { start = on_side(run.start, side), finish = on_side(run.finish, side) }
    end
  end
end

-- For all but the taker.
function goals.offer(memory)
  if feature("mode.corner") == 0 then
    return memory.part and memory.part.finish and run_onside(memory.part.finish, RUN_CYCLES)
  end
  memory.part = memory.part or my_part(side_of_ball())
  if not memory.part then return { behavior("get_free", 2 * PATIENCE), again() } end
  if not memory.part.finish then return { wait_at(memory.part.start, 2 * PATIENCE), again() } end
  return { wait_at(memory.part.start, PATIENCE), again() }
end

local function short_pass()
  local spot = on_side(SHORT, side_of_ball())
  for _, mate in ipairs(teammates()) do
    local pass = distance(mate, spot) < NEAR_SHORT_M and best_pass(mate.number)
    if pass and pass.success > SAFE then return pass end
  end
end

-- What the short pass promises; nothing until somebody has come for it.
function evaluators.gain()
  local pass = short_pass()
  return pass and pass.gain
end

-- The taker plays it short, and comes back onside for a return.
function goals.take()
  local pass = feature("mode.corner") == 1 and short_pass()
  return pass and { pass_to(pass.number), go_to(on_side(OVERLAP, side_of_ball()), RUN_CYCLES) }
end
