feelforce_layer(trace USES script)
