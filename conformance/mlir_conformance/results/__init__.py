"""What a run found, as it is saved. Everything after this step reads these records alone."""
