"""One Markdown file for each model step, named after it."""
