"""What the engine calls itself."""

VERSION = "0.1.0"
NAME = "Lancehead"
FULL_NAME = f"{NAME} {VERSION}"
AUTHOR = "the Lancehead developers"
