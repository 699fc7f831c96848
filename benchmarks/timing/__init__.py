"""The parts of speed.py: its inputs, its clock, the baseline, and one module for each way in."""
