"""What abilities do. Each effect is one class."""
