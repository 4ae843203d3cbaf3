"""gmtool runs a play-by-post Mafia match on any forum."""
