"""The whole engine apart from any protocol: the controller, and the public `Engine`."""
