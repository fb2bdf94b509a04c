"""`pipeline web`: pages rendered on the server. Views are thin, and call the services that commands call."""
