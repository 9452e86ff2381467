"""The evaluation as Python sees it: weight files, explanations and the WDL model."""
