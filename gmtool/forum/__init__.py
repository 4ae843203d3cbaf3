"""All that knows a forum: its pages, its markup, fetching, and the clipboard."""
