-- A one-two: a player with an opponent in his way gives the ball to a teammate beside him, and
-- runs past the opponent for the return.

local WALL_RANGE_M = 16
local OPPONENT_RANGE_M = 6
local RUN_M = 10
local RUN_CYCLES = 14
-- The run ends at least this far from any opponent, and from their goal line.
local ROOM_M = 3
local LAST_X = 48
-- A runner is a teammate who comes forward this fast, in metres per cycle.
local RUNNING = 0.2
-- A pass that is part of a one-two counts as this much better than the same pass alone.
local BONUS = 1.02

-- The best pass and the end of the run, if that pass starts a one-two.
local function opening()
  local self, pass = me(), best_pass()
  if not pass or pass.set_up or distance(self, pass) > WALL_RANGE_M then return nil end
  local finish = { x = math.min(self.x + RUN_M, LAST_X), y = self.y }
  if finish.x < pass.x then return nil end
  local in_the_way = false
  for _, opponent in ipairs(opponents()) do
    if distance(opponent, finish) < ROOM_M then return nil end
    in_the_way = in_the_way or opponent.x > self.x and distance(opponent, self) < OPPONENT_RANGE_M
  end
  if in_the_way then return pass, finish end
end

function evaluators.give_gain()
  local pass = opening()
  return pass and BONUS * pass.gain
end

function goals.give()
  local pass, finish = opening()
  return pass and { behavior("pass"), run_onside(finish, RUN_CYCLES) }
end

-- The best forward pass to a teammate who is running past.
local function return_pass()
  local self, best = me(), nil
  for _, mate in ipairs(teammates()) do
    local pass = mate.vx > RUNNING and distance(mate, self) < WALL_RANGE_M and best_pass(mate.number)
    if pass and pass.x > self.x and (not best or pass.gain > best.gain) then best = pass end
  end
  return best
end

-- The network weighs it against the risk of the best pass, so any more risk comes off the gain.
function evaluators.back_gain()
  local pass = return_pass()
  return pass and BONUS * pass.gain - math.max(pass.risk - best_pass().risk, 0)
end

function goals.back()
  local pass = feature("ball.kickable") == 1 and return_pass()
  return pass and pass_to(pass.number)
end
