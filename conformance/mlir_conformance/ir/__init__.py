"""Reading MLIR as text, with the standard library alone: exported suites carry a copy."""
