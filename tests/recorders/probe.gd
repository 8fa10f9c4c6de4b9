# The probe that test_recorders.py describes.
extends SceneTree

const Feelforce = preload("../../recorders/godot3/feelforce.gd")


func _init():
	var words = Array(OS.get_cmdline_args()).slice(-4, -1)
	var trace = Feelforce.new("unity", "", int(words[0])) if words[0].is_valid_integer() else Feelforce.new("unity", words[0])
	var spent = 0
	var gain = 0.5
	for frame in int(words[1]):
		var start = OS.get_ticks_usec()
		gain = trace.param("gain", gain, 0, 20)
		for agent in int(words[2]):
			var position = Vector3(frame + 1.0 / 3, agent, 0.00000000125)
			var fields = {"velocity": position, "gain": gain, "forces": {"seek": Vector3(NAN, INF, -2.5)}}
			trace.agent(frame / 60.0, 'Jörg "%d"\\' % agent, position, fields)
		spent += OS.get_ticks_usec() - start
		OS.delay_msec(int(words[3]))
	trace.close()
	print("dropped %d microseconds %d" % [trace.dropped, spent])
	quit()
