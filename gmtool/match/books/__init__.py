"""The GM's own books: items, notes, secret votes, and putting an old night right."""
