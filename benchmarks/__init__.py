"""How fast the table is. Run it with `python -m benchmarks`; docs/speed.md has the method and the figures."""
