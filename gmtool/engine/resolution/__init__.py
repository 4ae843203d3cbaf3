"""What a day or a night comes to."""
