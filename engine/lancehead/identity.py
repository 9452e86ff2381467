"""What the engine calls itself."""

VERSION = "0.2.0"
NAME = "Lancehead"
FULL_NAME = f"{NAME} {VERSION}"
AUTHOR = "the Lancehead developers"
