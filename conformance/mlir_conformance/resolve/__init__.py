"""A case and a toolchain to a job: values are chosen, spellings rewritten, and the input laid out."""
