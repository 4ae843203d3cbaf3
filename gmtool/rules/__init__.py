"""The ruleset schema, its settings, and the bundled games."""
