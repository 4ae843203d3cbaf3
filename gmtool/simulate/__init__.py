"""Bots that play whole matches, for the demo and to weigh a setup."""
