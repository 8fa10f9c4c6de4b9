feelforce_layer(draw USES scene)
