"""The live server measured beside its peers. docs/performance.md has the method."""
