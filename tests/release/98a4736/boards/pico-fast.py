"""USB only, with both cores at 200 MHz."""

CLOCK = 200_000_000
CORES = 2
