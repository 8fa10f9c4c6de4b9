feelforce_layer(draw USES analysis)
