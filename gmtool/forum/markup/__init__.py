"""BBCode, HTML and Markdown: reading them, and writing each forum's own."""
