"""The double-entry, append-only ledger through which every chip moves."""
