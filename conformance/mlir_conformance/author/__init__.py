"""Writing cases and finding weak ones: `new`, `bless` and `lint`."""
