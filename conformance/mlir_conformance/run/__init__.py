"""Runners. They only observe: output, diagnostics, and how the process ended."""
