"""From one file to its verdicts, on one core, in a pool or on a cluster."""
