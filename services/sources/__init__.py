"""Where publications and trials come from: files and outside services."""
