-- Builds the globals of a script. Whatever loops is written here, where its instructions count.

local sorted_keys, exact, log_line = ...
local select, type, tostring = select, type, tostring

-- The numbers are those of `exact` in sandbox.rs.
local function portable(number)
  return function(a, b) return exact(number, a * 1, b and b * 1) end
end

-- An address differs from run to run, and the sign of a NaN from platform to platform.
local function text(value)
  local kind = type(value)
  if kind == "table" or kind == "function" or kind == "userdata" then return kind end
  return value ~= value and "nan" or tostring(value)
end

local function print(...)
  local line = ""
  for place = 1, select("#", ...) do line = line .. text((select(place, ...))) .. " " end
  log_line(line)
end

local function pairs(table)
  local keys, place = sorted_keys(table), 0
  return function()
    repeat place = place + 1 until keys[place] == nil or table[keys[place]] ~= nil
    return keys[place], table[keys[place]]
  end
end

local function insert(list, ...)
  local place, value = ...
  if select("#", ...) == 1 then place, value = #list + 1, place end
  for from = #list, place, -1 do list[from + 1] = list[from] end
  list[place] = value
end

local function remove(list, place)
  local last = #list
  local value = list[place or last]
  for to = place or last, last do list[to] = list[to + 1] end
  return value
end

-- By insertion: it is stable, and the lists of a match are short.
local function sort(list, before)
  before = before or function(a, b) return a < b end
  for unsorted = 2, #list do
    local value, place = list[unsorted], unsorted
    while place > 1 and before(value, list[place - 1]) do
      list[place], place = list[place - 1], place - 1
    end
    list[place] = value
  end
end

-- Work inside a C function is not counted, so none is given a long text or list.
local LONGEST = 256

local function number(value, ...)
  if type(value) == "string" and #value > LONGEST then error("this text is too long for a number") end
  return tonumber(value, ...)
end

local function unpack(list, first, last)
  first, last = first or 1, last or #list
  if last * 1.0 - first >= LONGEST then error("too many results to unpack") end
  return table.unpack(list, first, last)
end

-- Arithmetic refuses a text, which C would convert.
local function numeric(call)
  return function(value) return call(value * 1) end
end

local function extreme(choose)
  return function(best, second, ...)
    best = choose(best * 1, (second or best) * 1)
    for place = 1, select("#", ...) do best = choose(best, select(place, ...) * 1) end
    return best
  end
end

local function distance(from, to)
  local x, y = to.x - from.x, to.y - from.y
  return math.sqrt(x * x + y * y)
end

-- Each call of a script gets new tables, so that it can leave nothing behind in them.
return function()
  return {
    goals = {}, evaluators = {},
    assert = assert, error = error, ipairs = ipairs, pairs = pairs, print = print, select = select,
    tonumber = number, tostring = text, type = type, distance = distance,
    table = { insert = insert, remove = remove, sort = sort, unpack = unpack },
    math = {
      abs = numeric(math.abs), ceil = numeric(math.ceil), floor = numeric(math.floor),
      sqrt = numeric(math.sqrt), max = extreme(math.max), min = extreme(math.min), huge = math.huge, pi = math.pi,
      sin = portable(0), cos = portable(1), exp = portable(2), log = portable(3), atan = portable(4),
      pow = portable(5),
    },
  }
end
