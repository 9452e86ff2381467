"""The `lancehead` command: one module for each subcommand."""
