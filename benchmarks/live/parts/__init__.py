"""The measurements. Each takes a `Lab` and returns its figures by name."""
