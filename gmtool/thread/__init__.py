"""From sources to posts, and from posts to votes, orders and names."""
