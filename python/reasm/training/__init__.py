"""Training the team's models in a league. `python -m reasm.training --help` says how."""
