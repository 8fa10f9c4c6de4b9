# A drone flies between two pads. The bug: it steers too gently for its speed, so it swings about each one.
#
# From the folder above examples/:  godot3-server --path . -s examples/live/drone.gd [PORT SECONDS]
extends SceneTree

const Feelforce = preload("../../recorders/godot3/feelforce.gd")
const MAX_SPEED := 400.0
const SLOW_RADIUS := 150.0
const PADS := [Vector2(700, 300), Vector2(100, 100)]
const SECONDS_AT_A_PAD := 10

var trace
var drone := KinematicBody2D.new()
var velocity := Vector2.ZERO
var time := 0.0
var seconds := INF


func _initialize() -> void:
	var words := OS.get_cmdline_args()
	var has_port := words[-1].is_valid_integer()
	trace = Feelforce.new("godot-2d", "", int(words[-2]) if has_port else 7878)
	seconds = float(words[-1]) if has_port else INF
	drone.position = PADS[1]
	root.add_child(drone)
	var _error := connect("physics_frame", self, "fly", [1.0 / Engine.iterations_per_second])


func fly(delta: float) -> void:
	var pad: Vector2 = PADS[int(time / SECONDS_AT_A_PAD) % 2]
	var wanted := ((pad - drone.position) * MAX_SPEED / SLOW_RADIUS).clamped(MAX_SPEED)
	trace.agent(time, "drone", drone.position, {"velocity": velocity, "target": pad, "radius": 16})
	velocity += (wanted - velocity) * trace.param("gain", 1.2, 0, 30) * delta
	velocity = drone.move_and_slide(velocity)
	time += delta
	if time >= seconds:
		trace.close()
		quit()
