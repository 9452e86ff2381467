"""The front ends: the only code that prints or draws progress."""
