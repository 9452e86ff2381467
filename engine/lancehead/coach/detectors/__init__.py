"""One topic to a module, with its kinds, its advice and its detectors. `coach.kinds` loads every module here."""
