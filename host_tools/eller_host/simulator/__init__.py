"""A simulated board, which runs the firmware's own code on the PC."""
