-- Creep up on a target while it looks away, freeze in its gaze, and bolt if caught too close.
role = "steering"
params = {
  target = { type = "target", help = "Whom to stalk. It looks along its heading." },
  gaze = { type = "angle", default = "100 deg", min = 0, max = 2 * math.pi, help = "The width of its view." },
  nerve = { default = 4, unit = "m", min = 0, max = 12, help = "Seen from closer than this, the stalker bolts." },
}
memory = { bolt_until = 0 }

local function is_seen(target, gaze)
  return target and target.critter and dot(target.critter.heading, -unit(target.offset)) > math.cos(gaze / 2)
end

function decide(self, world, params, memory)
  local target = params.target
  if is_seen(target, params.gaze) and target.distance < params.nerve and world.time >= memory.bolt_until then
    memory.bolt_until = world.time + 1.5 + 2 * math.random()
  end
end

function force(self, world, params, memory)
  local target = params.target
  if not target then return end
  note.circle("nerve", target.position, params.nerve)
  local pace = clamp((target.distance - 1.5) / 2, 0, 0.5)
  if world.time < memory.bolt_until then pace = -1 elseif is_seen(target, params.gaze) then pace = 0 end
  return unit(target.offset) * pace * self.max_speed - self.velocity
end
