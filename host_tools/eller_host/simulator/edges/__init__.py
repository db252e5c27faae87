"""Stand-ins for what the firmware's screen and printer code touch, and for nothing else."""
