-- Turns Lua's standard library into one that is safe and repeatable, and returns the function that freezes a script.
-- Loops that the standard library runs in C are rewritten here or charged for, so that the budget sees them.
local tools = ...
local debug, charge, limited = tools.debug, tools.charge, tools.limited
local globals, error, ipairs, select, tonumber, type = _G, error, ipairs, select, tonumber, type
local raw_next, raw_pcall, raw_tostring, setmetatable = next, pcall, tostring, setmetatable
local concat, pack, unpack = table.concat, table.pack, table.unpack
local find, format, gsub, rep = string.find, string.format, string.gsub, string.rep

-- A frozen table is empty, and reads through to its contents.
local contents_of = {}

-- Tables ------------------------------------------------------------------------------------------------------------

-- Makes # on a script's table repeatable in this file and in the standard library, as it is in the script itself.
local with_length = { __len = tools.length }
local function measured(list)
  if type(list) == "table" and not debug.getmetatable(list) then setmetatable(list, with_length) end
  return list
end

local function is_less(a, b) return a < b end

-- A stable merge sort. The standard one picks pivots by the clock, so it orders ties differently from run to run.
local function sort(list, less)
  less = less or is_less
  local count, width, merged = #measured(list), 1, {}
  while width < count do
    local a = 1
    while a <= count do
      local first, b = a, a + width
      local middle, last = b - 1, b + width - 1
      if last > count then last = count end
      for k = first, last do
        if b <= last and (a > middle or less(list[b], list[a])) then
          merged[k], b = list[b], b + 1
        else
          merged[k], a = list[a], a + 1
        end
      end
      a = last + 1
    end
    for k = 1, count do list[k] = merged[k] end
    width = width * 2
  end
end
table.sort = sort

-- How many items lie from one place to another. Places that the standard library will refuse cost nothing.
local function span(first, last)
  first, last = tonumber(first or 1), tonumber(last or 0)
  return first and last and first >= 1 and last >= first and last + 1.0 - first or 0
end

local function charge_shift(list, place)
  if place and type(list) == "table" then charge(span(place, #measured(list))) end
end

-- Lua's messages call a function by the name of the local that holds it.
local insert, remove = table.insert, table.remove

function table.insert(list, ...)
  if select("#", ...) >= 2 then charge_shift(list, ...) end
  return insert(measured(list), ...)
end

function table.remove(list, ...)
  charge_shift(list, ...)
  return remove(measured(list), ...)
end

local move = table.move
function table.move(list, first, last, ...)
  charge(math.max(0, last + 0.0 - first))
  return move(list, first, last, ...)
end

function table.concat(list, separator, first, last)
  if type(list) == "table" then charge(math.min(#measured(list), span(first, last or #list))) end
  return concat(list, separator, first, last)
end

function table.unpack(list, ...) return unpack(measured(list), ...) end

local key_rank = { number = 1, string = 2, boolean = 3 }

local function key_is_less(a, b)
  if type(a) ~= type(b) then return key_rank[type(a)] < key_rank[type(b)] end
  if type(a) == "boolean" then return b and not a end
  return a < b
end

-- Lua's own order depends on addresses, which differ between threads and between runs.
local function sorted_keys(t) return tools.sorted_keys(contents_of[t] or t) end

function pairs(t)
  local keys, at = sorted_keys(t), 0
  return function()
    repeat at = at + 1 until keys[at] == nil or t[keys[at]] ~= nil
    if keys[at] ~= nil then return keys[at], t[keys[at]] end
  end
end

-- A walk with `next` sorts the keys once, and again only if the table gains one. No walk outlives its call, or what a
-- call costs would depend on those before it.
local walks = setmetatable({}, { __mode = "k" })
local rawset = rawset
local being_walked = {
  __len = tools.length,
  __newindex = function(t, key, value)
    walks[t] = nil
    rawset(setmetatable(t, with_length), key, value)
  end,
}

local function walk_of(t)
  local walk, call = walks[t], tools.call_number()
  if walk and walk.call == call then return walk end
  walk = { keys = sorted_keys(t), at = 0, call = call }
  local is_plain = (debug.getmetatable(t) or with_length) == with_length
  if is_plain then setmetatable(t, being_walked) end
  if contents_of[t] or debug.getmetatable(t) == being_walked then walks[t] = walk end
  return walk
end

local function place_after(keys, previous)
  local low, high = 1, #keys + 1
  while low < high do
    local middle = (low + high) // 2
    if key_is_less(previous, keys[middle]) then high = middle else low = middle + 1 end
  end
  return low
end

function next(t, previous)
  local key
  if previous == nil then
    key = tools.first_key(contents_of[t] or t)
  else
    local walk = walk_of(t)
    local keys = walk.keys
    local at = keys[walk.at] == previous and walk.at + 1 or place_after(keys, previous)
    while keys[at] ~= nil and t[keys[at]] == nil do at = at + 1 end
    walk.at, key = at, keys[at]
  end
  if key == nil then return nil end
  return key, t[key]
end

-- Strings -----------------------------------------------------------------------------------------------------------

local function text_of(value)
  if type(value) == "table" or type(value) == "function" then return type(value) end -- With no address.
  return raw_tostring(value)
end
tostring = text_of

function string.format(form, ...)
  if find(gsub(form, "%%%%", ""), "%%[-%d]*p") then error("%p is not available: addresses differ from run to run") end
  local values = pack(...)
  for k = 1, values.n do
    if type(values[k]) == "table" or type(values[k]) == "function" then values[k] = text_of(values[k]) end
  end
  return format(form, unpack(values, 1, values.n))
end

function string.rep(text, times, separator)
  local size = (#text_of(text) + #text_of(separator or "")) * (times + 0.0)
  if size > tools.max_string_bytes then error("made a string of more than 64 KiB") end
  return size > 0 and rep(text, times, separator) or ""
end

-- A match cannot be interrupted, so it pays in advance for what a rehearsal shows that it will do.
local charge_search, gmatch, match = tools.charge_search, string.gmatch, string.match

function string.find(text, pattern, from, is_plain)
  charge_search(text, pattern, from, 1, true, is_plain or not find(text_of(pattern), "[%^$*+?.([%%-]"))
  return find(text, pattern, from, is_plain)
end

function string.match(text, pattern, from)
  charge_search(text, pattern, from, 1, true)
  return match(text, pattern, from)
end

function string.gmatch(text, pattern, from)
  charge_search(text, pattern, from, nil, false)
  return gmatch(text, pattern, from)
end

function string.gsub(text, pattern, replacement, most)
  charge(charge_search(text, pattern, 1, most, true) * #text_of(replacement) / 16)
  return gsub(text, pattern, replacement, most)
end

string.dump, string.pack, string.packsize, string.unpack = nil

function print(...)
  local words = pack(...)
  for k = 1, words.n do words[k] = text_of(words[k]) end
  local line = concat(words, "\t")
  charge(10000 + 10 * #line)
  tools.write_line(line)
end

-- Errors and random numbers -----------------------------------------------------------------------------------------

local function unless_overrun(has_worked, ...)
  if tools.has_overrun() then error() end
  -- A line of this file would mean nothing to the script's author.
  if not has_worked and type(...) == "string" then return false, (gsub(..., "^library:%d+: ", "")) end
  return has_worked, ...
end

function pcall(...) return unless_overrun(raw_pcall(...)) end

local floor = math.floor
function math.random(low, high)
  local draw = tools.uniform()
  if low == nil then return draw end
  if high == nil then low, high = 1, low end
  if low > high or low % 1 ~= 0 or high % 1 ~= 0 then error("math.random needs whole numbers, the lower first") end
  return floor(low + floor(draw * (high + 1.0 - low)))
end

math.randomseed = nil
random_normal, random_direction = limited(0, tools.normal), limited(0, tools.direction)

clamp = limited(3, function(value, low, high) return value < low and low or value > high and high or value end)

-- Lua drops spare arguments without a word, so that math.floor(x, 2) would seem to round to two places.
for most, names in ipairs {
  "abs acos asin ceil cos deg exp floor modf rad sin sqrt tan tointeger type",
  "atan fmod log random ult",
} do
  gsub(names, "%a+", function(name) math[name] = limited(most, math[name]) end)
end

-- What is left out --------------------------------------------------------------------------------------------------

local why_not = {}
for names, why in raw_next, {
  ["io os package require dofile loadfile load debug warn"] = "a script reaches no file, process or loader",
  ["coroutine collectgarbage setmetatable getmetatable rawset rawget rawlen xpcall"] =
    "it could keep state between calls or escape the budget",
} do
  gsub(names, "%a+", function(name) globals[name], why_not[name] = nil, why end)
end

-- A name that is not a global is an error, unless it is one that the host works out each time, such as `time`.
local function find_missing_global(_, name)
  local live = debug.getregistry().live_globals or {}
  if live[name] then return live[name]() end
  if why_not[name] then error(name .. " is not available: " .. why_not[name]) end
  local names = sorted_keys(live)
  for _, known in ipairs(sorted_keys(globals)) do
    if not find(known, "^__") then names[#names + 1] = known end
  end
  tools.refuse_name(text_of(name), names)
end
setmetatable(globals, { __index = find_missing_global })

-- Freezing ----------------------------------------------------------------------------------------------------------

local function refuse_write(t, key)
  error(format(t == globals and "cannot set the global '%s' while the scene runs. Make it local, or keep it in memory"
    or "cannot set '%s' in a table that outlives the call. Keep what changes in memory", text_of(key)))
end

local function freeze_table(t, visit)
  local contents = {}
  for key, value in raw_next, t do
    contents[key], t[key] = value, nil
    visit(key)
    visit(value)
  end
  contents_of[t] = setmetatable(contents, debug.getmetatable(t))
  setmetatable(t, { __index = contents, __newindex = refuse_write, __len = tools.length })
end

-- The library's own functions hold nothing that a script can change.
local seen = {}
for _, library in ipairs { globals, math, string, table } do
  for _, value in raw_next, library do seen[value] = type(value) == "function" end
end

-- Returns what the sandbox must watch: for each upvalue, a function that has it, its number there, and its value.
return function()
  local queue, watched, count = {}, {}, 0
  local function visit(value)
    if key_rank[type(value)] or value == nil or seen[value] then return end
    seen[value], queue[#queue + 1] = true, value
  end
  local function watch(f)
    if tools.is_limited(f) then return end
    local info = debug.getinfo(f, "Su")
    if info.what == "C" and info.nups > 0 then error("an iterator cannot be kept outside a function") end
    for k = 1, info.nups do
      local id, value = debug.upvalueid(f, k), select(2, debug.getupvalue(f, k))
      if not seen[id] then
        seen[id], count = true, count + 3
        watched[count - 2], watched[count - 1], watched[count] = f, k, value
        visit(value)
      end
    end
  end
  visit(globals)
  for _, value in ipairs(queue) do
    if type(value) == "table" then freeze_table(value, visit)
    elseif type(value) == "function" then watch(value)
    else tools.seal(value) end
  end
  return watched, count
end
