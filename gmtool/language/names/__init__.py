"""Which player some words mean."""
