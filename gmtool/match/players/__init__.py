"""The players of a match: their names, substitutes, removals and activity."""
