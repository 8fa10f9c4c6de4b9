feelforce_layer(diagnostics USES run ORDER findings detectors rows . cures causes)
