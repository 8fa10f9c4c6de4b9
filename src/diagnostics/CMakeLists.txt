feelforce_layer(diagnostics USES run ORDER findings cures detectors rows . causes)
