"""`lancehead play`: a game between a person and the engine, in a terminal or through a pipe."""
