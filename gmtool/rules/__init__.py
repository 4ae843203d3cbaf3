"""The ruleset schema, its loader, and the bundled games."""
