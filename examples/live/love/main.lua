-- A camera follows a player who hops between two spots. The bug: its lerp goes past one, so it shakes after each hop.
--
--   love . [PORT [SECONDS]]
package.path = love.filesystem.getSource() .. "/../../../recorders/?.lua;" .. package.path
local feelforce = require("feelforce")

local STEP, SECONDS_AT_A_SPOT = 1 / 60, 3
local SPOTS = { { x = 500, y = 250 }, { x = 300, y = 350 } }
local camera, player = { x = 300, y = 350 }, SPOTS[1]
local time, unspent = 0, 0
local trace, seconds

local function step()
  local share = trace:param("follow_rate", 116, 0, 120) * STEP
  player = SPOTS[math.floor(time / SECONDS_AT_A_SPOT) % 2 + 1]
  trace:agent(time, "camera", camera, { target = player, radius = 12 })
  camera.x, camera.y = camera.x + (player.x - camera.x) * share, camera.y + (player.y - camera.y) * share
  time = time + STEP
end

function love.load(arguments)
  trace = feelforce.recorder("love", { port = tonumber(arguments[1] or "") })
  seconds = tonumber(arguments[2] or "") or math.huge
end

function love.update(dt)
  unspent = unspent + dt
  while unspent >= STEP do
    step()
    unspent = unspent - STEP
  end
  if time >= seconds then love.event.quit() end
end

function love.draw()
  love.graphics.circle("fill", player.x, player.y, 8)
  love.graphics.rectangle("line", camera.x - 80, camera.y - 60, 160, 120)
end

function love.quit()
  trace:close()
end
