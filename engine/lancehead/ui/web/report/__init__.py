"""The HTML report: one page that needs no network, and whose mistakes can be read without scripts."""
