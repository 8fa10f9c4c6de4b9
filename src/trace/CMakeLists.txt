feelforce_layer(trace USES scene)
