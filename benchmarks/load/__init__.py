"""What the load and speed benchmarks share: stand-ins that answer at once, and light clients."""
