"""From what people write to votes, orders, names and times."""
