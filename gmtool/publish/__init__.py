"""Views, templates and forum dialects."""
