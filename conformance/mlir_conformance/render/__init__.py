"""Results as people and CI read them. Renderers read the records in `results` and nothing else."""
