"""Saving and loading tables, their history, and the audit."""
