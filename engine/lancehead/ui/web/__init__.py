"""The pages: `lancehead board`, which a server on this machine feeds, and the report, which stands alone."""
