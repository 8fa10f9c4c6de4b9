-- Sends a game's agents to feelforce, or to a file. Copy this file into your game: it needs only what LÖVE has.
--
--   local feelforce = require("feelforce")
--   local trace = feelforce.recorder("love")
--   trace:agent(time, "orc 1", position, { velocity = velocity, target = goal, forces = { seek = seek } })
--
-- A vector is { 1, 2 }, or anything with x, y and perhaps z. Call trace:close() in love.quit.
local socket = require("socket")

-- While this many bytes wait for a slow viewer, whole frames are dropped.
local MOST_WAITING = 4 * 2 ^ 20
local RETRY_SECONDS = 1
local CLOSING_SECONDS = 1

local function is_finite(number)
  return number - number == 0
end

local function escape(letter)
  return ("\\u%04x"):format(letter:byte())
end

local function quoted(text)
  return '"' .. text:gsub('[%c"\\]', escape) .. '"'
end

local function coordinates(value)
  -- In something that has no z, such as a rectangle, w is a width.
  return value.x and value.y and { value.x, value.y, value.z, value.z and value.w } or value[1] and value
end

local json

local function members(value, depth)
  local parts = {}
  for key, item in pairs(value) do
    parts[#parts + 1] = quoted(tostring(key)) .. ":" .. json(item, depth + 1)
  end
  return table.concat(parts, ",")
end

-- The depth is bounded because a game's tables often refer to each other.
function json(value, depth)
  local sort = type(value)
  if sort == "number" then
    -- JSON has no NaN, so that goes as text. In some locales the decimal mark is a comma.
    return is_finite(value) and (("%.17g"):format(value):gsub(",", ".")) or quoted(tostring(value))
  elseif sort == "boolean" then
    return tostring(value)
  elseif sort == "string" or depth > 3 then
    return quoted(tostring(value))
  end
  -- A vector may be userdata or a C struct, in which a missing member is an error.
  local is_indexed, items = pcall(coordinates, value)
  if not is_indexed then
    is_indexed, items = pcall(function() return { value.x, value.y } end)
  end
  if is_indexed and items then
    local parts = {}
    for index, item in ipairs(items) do
      parts[index] = json(item, depth + 1)
    end
    return "[" .. table.concat(parts, ",") .. "]"
  end
  return sort == "table" and "{" .. members(value, depth) .. "}" or quoted(tostring(value))
end

-- An output's exchange sends what it can of the text without waiting. It returns how many bytes went and what has come,
-- or nil if the output has gone.
local function open_file(name)
  local file, problem = io.open(name, "wb")
  if not file then
    io.stderr:write("feelforce: ", problem, "\n")
    return nil
  end
  return {
    exchange = function(text) return file:write(text) and file:flush() and #text, "" end,
    close = function() file:close() end,
  }
end

local function open_link(address, port)
  local peer = socket.tcp4()
  if not peer then return nil end
  peer:settimeout(0)
  peer:setoption("tcp-nodelay", true)
  peer:connect(address, port)
  local function exchange(text)
    local readable, writable = socket.select({ peer }, { peer }, 0)
    local received, sent = "", 0
    if readable[1] then
      local whole, problem, part = peer:receive(65536)
      if problem and problem ~= "timeout" then return nil end
      received = whole or part
    end
    if writable[1] and text ~= "" then
      local whole, problem, part = peer:send(text)
      if problem and problem ~= "timeout" then return nil end
      sent = whole or part
    end
    return sent, received
  end
  return { exchange = exchange, close = function() peer:close() end }
end

---@class Recorder
---@field dropped integer How many rows were not sent.
local Recorder = {}
Recorder.__index = Recorder

local function write(self, line)
  self.lines[#self.lines + 1] = line
  self.waiting = self.waiting + #line
end

local function connect(self)
  -- Opening a file again would empty it.
  self.next_try = self.file and math.huge or socket.gettime() + RETRY_SECONDS
  if self.file then
    self.output = open_file(self.file)
  else
    self.output = open_link(self.address, self.port)
  end
  if self.output and self.engine ~= "" then write(self, '{"engine":' .. quoted(self.engine) .. "}\n") end
end

local function disconnect(self)
  if self.output then self.output.close() end
  self.dropped = self.dropped + select(2, table.concat(self.lines):gsub('{"time":', "%0"))
  self.output, self.lines, self.waiting, self.received = nil, {}, 0, ""
  self.keeps_rows, self.told_dropped = false, 0
  for _, param in pairs(self.params) do
    param.declared = nil
  end
end

local function declare(self)
  for name, param in pairs(self.params) do
    if param.declared ~= param.value and is_finite(param.value) then
      param.declared = param.value
      local limits = members({ value = param.value, min = param.min, max = param.max }, 0)
      write(self, '{"param":' .. quoted(name) .. "," .. limits .. "}\n")
    end
  end
  if self.told_dropped ~= self.dropped then write(self, ('{"dropped":%d}\n'):format(self.dropped)) end
  self.told_dropped = self.dropped
end

local function receive(self, text)
  self.received = self.received .. text
  while true do
    local last = self.received:find("\n", 1, true)
    if not last then break end
    local line = self.received:sub(1, last)
    self.received = self.received:sub(last + 1)
    local param = self.params[line:match('"set"%s*:%s*"([^"]*)"') or false]
    local value = tonumber(line:match('"value"%s*:%s*([-+.%deE]+)') or "")
    if param and value and is_finite(value) then param.value = value end
  end
  self.received = self.received:sub(1, MOST_WAITING)
end

local function exchange(self)
  local text = #self.lines == 1 and self.lines[1] or table.concat(self.lines)
  local sent, received = self.output.exchange(text)
  if not sent then return disconnect(self) end
  self.lines, self.waiting = { text:sub(sent + 1) }, #text - sent
  receive(self, received)
end

---Call for each agent at each frame, with the frame's time in seconds. The fields are a trace's columns.
---@param time number
---@param id string|integer
---@param position table
---@param fields table|nil
function Recorder:agent(time, id, position, fields)
  if time ~= self.time or self.waiting > 2 * MOST_WAITING then
    self.time = time
    self:flush()
  end
  if not self.keeps_rows then
    self.dropped = self.dropped + 1
    return
  end
  local others = fields and next(fields) and "," .. members(fields, 0) or ""
  write(self, '{"time":' .. json(time, 0) .. ',"id":' .. quoted(tostring(id)) .. ',"position":' .. json(position, 0)
    .. others .. "}\n")
end

---Call at each frame. Gives `value`, or what its slider was set to since the game last changed it.
---@param name string
---@param value number
---@param min number
---@param max number
---@return number
function Recorder:param(name, value, min, max)
  local param = self.params[name] or { given = value, value = value, min = min, max = max }
  self.params[name] = param
  if value ~= param.given and value ~= param.value then param.value = value end
  param.given = value
  return param.value
end

---Sends the rows so far and takes in sliders' values. A new frame's first row does this too.
function Recorder:flush()
  if not self.output and socket.gettime() >= self.next_try then connect(self) end
  if self.output then
    if self.waiting < MOST_WAITING then declare(self) end
    exchange(self)
  end
  self.keeps_rows = self.output ~= nil and self.waiting < MOST_WAITING
end

---Sends the last frame, and waits at most a second for a slow viewer.
function Recorder:close()
  local deadline = socket.gettime() + CLOSING_SECONDS
  self.next_try = math.huge
  self:flush()
  while self.waiting > 0 and socket.gettime() < deadline do
    socket.sleep(0.001)
    self:flush()
  end
  disconnect(self)
end

---Starts `options.file` afresh, or with no file looks for `feelforce listen` once a second.
---@param engine string|nil
---@param options { file: string|nil, port: integer|nil, address: string|nil }|nil
---@return Recorder
local function recorder(engine, options)
  options = options or {}
  local self = setmetatable({
    engine = engine or "love",
    file = options.file,
    port = options.port or 7878,
    address = options.address or "127.0.0.1",
    next_try = -math.huge,
    dropped = 0,
    params = {},
    lines = {},
  }, Recorder)
  disconnect(self)
  return self
end

return { recorder = recorder }
