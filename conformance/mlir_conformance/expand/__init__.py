"""Jobs as suites for stock lit and stock pytest, and the runner that hands them to lit."""
