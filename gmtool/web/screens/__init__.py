"""A file for each screen: what it shows, and its forms. A form hands what was typed to a use case."""
