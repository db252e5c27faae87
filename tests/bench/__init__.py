"""`make bench`: every figure in docs/performance.md."""
