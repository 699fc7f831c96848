"""Trains and scores the catchphrase models."""
