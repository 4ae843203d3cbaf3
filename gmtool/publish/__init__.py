"""What players read: views, posts and PMs, and the report."""
