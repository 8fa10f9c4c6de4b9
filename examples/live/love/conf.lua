function love.conf(settings)
  settings.window.title = "A camera that shakes"
  settings.modules.audio = false
  -- With no display, the game runs unseen.
  local display = os.getenv("DISPLAY") or os.getenv("WAYLAND_DISPLAY")
  local is_seen = require("love.system").getOS() ~= "Linux" or display ~= nil
  settings.modules.window, settings.modules.graphics = is_seen, is_seen
end
