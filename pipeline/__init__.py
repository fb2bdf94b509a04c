"""How work runs: the commands, the runner, the model client and the database."""
