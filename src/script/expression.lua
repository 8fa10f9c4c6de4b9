-- What expressions have besides the functions in expression.cpp.
local critters, type = critters, type

abs, sqrt, exp, log, floor, ceil = math.abs, math.sqrt, math.exp, math.log, math.floor, math.ceil
sin, cos, tan, atan, deg, rad, pi = math.sin, math.cos, math.tan, math.atan, math.deg, math.rad, math.pi

function speed(who) return critter(who).speed end
function position(who) return critter(who).position end
function velocity(who) return critter(who).velocity end
function health(who) return critter(who).health end
function alive(who) return critter(who).alive end

-- `measure` is the name of a critter's field, or a function of a critter.
local function fold(kind, measure, total, combine)
  if type(measure) ~= "string" and type(measure) ~= "function" then
    error('after the kind, give a field such as "speed" or a function of a critter')
  end
  local members = critters(kind)
  for _, member in ipairs(members) do
    if type(measure) == "string" then total = combine(total, member[measure])
    else total = combine(total, measure(member)) end
  end
  return total, #members
end

local function add(total, value)
  if type(value) == "boolean" then value = value and 1 or 0 end
  return total and total + value or value
end

function sum(kind, measure) return fold(kind, measure, nil, add) or 0 end

function mean(kind, measure)
  local total, members = fold(kind, measure, nil, add)
  return (total or 0) / members
end

function min(kind, ...)
  if type(kind) == "number" then return math.min(kind, ...) end
  return (fold(kind, ..., math.huge, math.min))
end

function max(kind, ...)
  if type(kind) == "number" then return math.max(kind, ...) end
  return (fold(kind, ..., -math.huge, math.max))
end

local function either(a, b) return not not (a or b) end
local function both(a, b) return not not (a and b) end

function any(kind, test) return (fold(kind, test, false, either)) end
function all(kind, test) return (fold(kind, test, true, both)) end

function touching(a, b) return contacts(a, b) > 0 end
