"""What a role can do, when it may, and the orders that ask for it."""
