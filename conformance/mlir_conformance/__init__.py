"""Run Transform-dialect cases on several MLIR builds, and learn what changed and why."""
