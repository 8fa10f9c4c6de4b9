-- The probe that test_recorders.py describes.
package.path = love.filesystem.getSource() .. "/../../../recorders/?.lua;" .. package.path
local feelforce = require("feelforce")

function love.load(arguments)
  os.setlocale("")
  local port, frames, agents, pause = unpack(arguments)
  local trace = feelforce.recorder("unity", tonumber(port) and { port = tonumber(port) } or { file = port })
  local spent, gain = 0, 0.5
  for frame = 0, frames - 1 do
    local start = love.timer.getTime()
    gain = trace:param("gain", gain, 0, 20)
    for agent = 0, agents - 1 do
      local position, seek = { x = frame + 1 / 3, y = agent, z = 1.25e-9 }, { 0 / 0, math.huge, -2.5 }
      trace:agent(frame / 60, 'Jörg "' .. agent .. '"\\', position,
        { velocity = position, gain = gain, forces = { seek = seek } })
    end
    spent = spent + love.timer.getTime() - start
    love.timer.sleep(pause / 1000)
  end
  trace:close()
  print(("dropped %d microseconds %d"):format(trace.dropped, spent * 1e6))
  love.event.quit()
end
