"""The only torch code: the networks, fitting, export and experiments."""
