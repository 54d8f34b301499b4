-- An evaluator, and a goal with two plans that use every kind of step.
function evaluators.room()
  local room = 20
  for _, other in ipairs(teammates()) do room = math.min(room, distance(other, me())) end
  return room + #opponents() + (feature("shot.success") or 0)
end

function goals.lurk(memory)
  memory.home = memory.home or place_of(me().number)
  local pass = best_pass()
  local first = { any_order(go_to(memory.home, 3), wait_at(ball(), 2)), run_onside({ x = 10, y = 0 }, 4), again() }
  return first, { behavior("stand", 1), pass and pass_to(pass.number) or kick({ x = 52, y = 0 }, 2) }
end
