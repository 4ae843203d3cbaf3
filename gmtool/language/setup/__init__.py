"""Player lists, roles and setups as a GM writes them."""
