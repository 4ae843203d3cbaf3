"""The forms. Each hands what was typed to a use case, and has no rules of its own."""
