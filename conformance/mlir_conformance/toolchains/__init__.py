"""Find, install and probe MLIR builds."""
