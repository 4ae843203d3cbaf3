"""What `serve` adds to the console: a gate, the players' pages, and what runs by itself."""
