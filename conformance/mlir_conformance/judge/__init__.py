"""Decide whether what a runner observed is what the case expects."""
