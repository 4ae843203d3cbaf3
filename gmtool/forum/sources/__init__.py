"""From a page, a file, a paste or an address to posts."""
