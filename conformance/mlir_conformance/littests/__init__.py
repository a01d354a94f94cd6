"""A team's lit tests, in place: they mean what they mean to lit, with a verdict for each chunk."""
