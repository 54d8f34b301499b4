-- When the ball goes to an opponent on the touch line, our nearest player calls the press. Each
-- teammate who hears it steps into the lane to one of the opponents whom he could pass to.

local WING_Y, FROM_X = 22, -5
local OUTLETS, LONGEST_RUN = 4, 22
-- The lane is closed so far in front of its receiver.
local IN_FRONT_M = 2

function each_cycle()
  if math.abs(ball().y) < WING_Y - 10 or feature("mode.ball_running") == 0 then return end
  local next = race()
  local theirs = next.opponent and next.opponent.cycles < next.mine
  local leads = not next.teammate or next.mine < next.teammate.cycles + 3
  if theirs and leads and math.abs(next.y) > WING_Y and next.x > FROM_X then
    say("press", { x = next.x, y = next.y })
    point_to(next)
  end
end

-- Everybody shares the outlets out alike, the nearest to the ball first, so no two take the same.
local function my_lane()
  local trap, rivals, free = heard("press"), opponents(), teammates()
  table.insert(free, me())
  table.sort(rivals, function(a, b) return distance(a, trap) < distance(b, trap) end)
  local function take(place)
    local best = 1
    for index, mate in ipairs(free) do
      if distance(mate, place) < distance(free[best], place) then best = index end
    end
    return table.remove(free, best).number == me().number
  end
  if take(trap) then return nil end
  for rank = 2, math.min(#rivals, OUTLETS + 1) do
    local rival = rivals[rank]
    local share = IN_FRONT_M / math.max(distance(rival, trap), IN_FRONT_M)
    local lane = { x = rival.x + share * (trap.x - rival.x), y = rival.y + share * (trap.y - rival.y) }
    if take(lane) then return arrival(lane) < LONGEST_RUN and lane end
  end
end

function evaluators.has_outlet()
  return my_lane() and true
end

function goals.close()
  local lane = my_lane()
  return lane and { wait_at(lane, 2), again() }
end
