feelforce_layer(analysis USES trace)
