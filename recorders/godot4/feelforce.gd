# Sends a game's agents to feelforce, or to a file. Copy this file into your project: it needs nothing else.
#
#   const Feelforce = preload("res://feelforce.gd")
#   var trace = Feelforce.new("godot-2d")
#   trace.agent(time, name, global_position, {"velocity": velocity, "target": goal, "forces": {"seek": seek}})
#
# A game has one recorder, so keep it in an autoload. Call close() when the game ends.

# While this many bytes wait for a slow viewer, whole frames are dropped.
const MOST_WAITING := 4 << 20
# A frame is sent in parts of this many lines, so that a clock that stands still cannot fill the memory.
const MOST_LINES := 10000
const RETRY_MS := 1000
const CLOSING_MS := 1000

# How many rows were not sent.
var dropped := 0

var _engine: String
var _file_name: String
var _port: int
var _address: String
var _file = null
var _peer: StreamPeerTCP = null
var _next_try := 0.0
# A list, since adding to a long String copies all of it.
var _lines := []
var _waiting := []
var _waiting_bytes := 0
var _received := ""
var _params := {}
var _time := NAN
var _keeps_rows := false
var _told_dropped := 0


# Starts the file afresh, or with no file looks for `feelforce listen` once a second.
func _init(engine := "godot-2d", file := "", port := 7878, address := "127.0.0.1") -> void:
	_engine = engine
	_file_name = file
	_port = port
	_address = address


# Call for each agent at each frame, with the frame's time in seconds. The fields are a trace's columns.
func agent(time: float, id, position, fields := {}) -> void:
	if time != _time or _lines.size() > MOST_LINES:
		_time = time
		flush()
	if not _keeps_rows:
		dropped += 1
		return
	var row := '{"time":' + _number(time) + ',"id":' + _quoted(id) + ',"position":' + _json(position)
	_lines.append(row + _members(fields, 0) + "}\n")


# Call at each frame. Gives the value, or what its slider was set to since the game last changed it.
func param(name: String, value: float, low: float, high: float) -> float:
	if not _params.has(name):
		_params[name] = {"given": value, "value": value, "min": low, "max": high, "declared": NAN}
	var slider: Dictionary = _params[name]
	if value != slider.given and value != slider.value:
		slider.value = value
	slider.given = value
	return slider.value


# Sends the rows so far and takes in sliders' values. A new frame's first row does this too.
func flush() -> void:
	if not _is_open() and _now() >= _next_try:
		_open()
	if _has_room():
		_declare()
	if _file:
		_file.store_string(_joined(_lines))
		_flush_file()
		_lines = []
	elif _peer and not _exchange():
		_disconnect()
	_keeps_rows = _has_room()


# Sends the last frame, and waits at most a second for a slow viewer.
func close() -> void:
	var deadline := _now() + CLOSING_MS
	_next_try = INF
	flush()
	while _waiting_bytes > 0 and _now() < deadline:
		OS.delay_msec(1)
		flush()
	_disconnect()


func _is_open() -> bool:
	return _file != null or _peer != null


func _has_room() -> bool:
	return _is_open() and _waiting_bytes < MOST_WAITING


func _open() -> void:
	if _file_name != "":
		# Opening a file again would empty it.
		_next_try = INF
		_file = _open_file(_file_name)
		if not _file:
			printerr("feelforce: cannot write ", _file_name)
			return
	else:
		_next_try = _now() + RETRY_MS
		_peer = StreamPeerTCP.new()
		var _error := _peer.connect_to_host(_address, _port)
	if _engine != "":
		_lines.append('{"engine":' + _quoted(_engine) + "}\n")


func _disconnect() -> void:
	if _file:
		_file.close()
	if _peer:
		_peer.disconnect_from_host()
	for bytes in _waiting:
		_lines.append(bytes.get_string_from_ascii())
	for text in _lines:
		dropped += text.count('{"time":')
	_file = null
	_peer = null
	_lines = []
	_waiting = []
	_waiting_bytes = 0
	_received = ""
	_keeps_rows = false
	_told_dropped = 0
	for slider in _params.values():
		slider.declared = NAN


func _declare() -> void:
	for name in _params:
		var slider: Dictionary = _params[name]
		if slider.declared != slider.value and not (is_nan(slider.value) or is_inf(slider.value)):
			slider.declared = slider.value
			var limits := {"value": slider.value, "min": slider["min"], "max": slider["max"]}
			_lines.append('{"param":' + _quoted(name) + _members(limits, 0) + "}\n")
	if _told_dropped != dropped:
		_lines.append('{"dropped":%d}\n' % dropped)
	_told_dropped = dropped


# Sends what it can without waiting, and reads what has come. Returns whether the viewer may still be there.
func _exchange() -> bool:
	if _lines.size() > 0:
		_waiting.append(_utf8(_joined(_lines)))
		_waiting_bytes += _waiting.back().size()
		_lines = []
	var status := _status()
	if status != StreamPeerTCP.STATUS_CONNECTED:
		return status == StreamPeerTCP.STATUS_CONNECTING
	_peer.set_no_delay(true)
	var available := _peer.get_available_bytes()
	if available > 0:
		_receive(_peer.get_utf8_string(available))
	return _send()


func _send() -> bool:
	while _waiting.size() > 0:
		var result := _peer.put_partial_data(_waiting[0])
		if result[0] != OK:
			return false
		_waiting_bytes -= result[1]
		if result[1] < _waiting[0].size():
			_waiting[0] = _bytes_from(_waiting[0], result[1])
			break
		_waiting.pop_front()
	return true


func _receive(text: String) -> void:
	var lines := Array((_received + text).split("\n"))
	_received = lines.pop_back().left(MOST_WAITING)
	for line in lines:
		var message = _parse(line)
		if message is Dictionary and _params.has(message.get("set")) and message.get("value") is float:
			_params[message["set"]].value = message["value"]


func _members(fields: Dictionary, depth: int) -> String:
	var text := ""
	for key in fields:
		if typeof(fields[key]) != TYPE_NIL:
			text += "," + _quoted(key) + ":" + _json(fields[key], depth + 1)
	return text


func _json(value, depth := 0) -> String:
	if value is float or value is int:
		return _number(value)
	if value is Vector2:
		return "[" + _number(value.x) + "," + _number(value.y) + "]"
	if value is Vector3:
		return "[" + _number(value.x) + "," + _number(value.y) + "," + _number(value.z) + "]"
	if _is_quaternion(value):
		return "[%s,%s,%s,%s]" % [_number(value.x), _number(value.y), _number(value.z), _number(value.w)]
	if value is bool:
		return "true" if value else "false"
	# The depth is bounded because a dictionary may hold itself.
	if value is Dictionary and depth < 3:
		return "{" + _members(value, depth).trim_prefix(",") + "}"
	return "{}" if value is Dictionary else _quoted(value)


# Godot's own JSON keeps six digits, and has no way to write NaN.
func _number(value: float) -> String:
	if is_nan(value) or is_inf(value):
		return '"nan"' if is_nan(value) else '"inf"' if value > 0 else '"-inf"'
	if value == 0 or (abs(value) >= 0.1 and abs(value) < 1e15):
		return ("%.16f" % value).rstrip("0").trim_suffix(".")
	var exponent := int(max(floor(log(abs(value)) / log(10)), -300))
	return "%.16fe%d" % [value / pow(10, exponent), exponent]


func _quoted(value) -> String:
	return '"' + str(value).json_escape() + '"'


# What follows is all that differs between Godot 3 and Godot 4.
func _now() -> int:
	return Time.get_ticks_msec()


func _open_file(name: String):
	return FileAccess.open(name, FileAccess.WRITE)


func _flush_file() -> void:
	_file.flush()


func _status() -> int:
	_peer.poll()
	return _peer.get_status()


func _joined(lines: Array) -> String:
	return "".join(PackedStringArray(lines))


func _utf8(text: String) -> PackedByteArray:
	return text.to_utf8_buffer()


func _bytes_from(bytes: PackedByteArray, start: int) -> PackedByteArray:
	return bytes.slice(start)


func _parse(line: String):
	var json := JSON.new()
	return json.data if json.parse(line) == OK else null


func _is_quaternion(value) -> bool:
	return value is Quaternion
