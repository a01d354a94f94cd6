"""Executes a payload before and after a script, and compares the numbers."""
