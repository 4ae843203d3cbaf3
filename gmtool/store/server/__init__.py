"""What `serve` keeps beside the matches. None of it is in any match file or export."""
