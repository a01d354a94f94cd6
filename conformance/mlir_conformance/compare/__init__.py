"""Two runs to causes: what happened to each case, and which cases share a reason."""
