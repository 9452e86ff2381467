"""Play below full strength, with the errors that people make."""
