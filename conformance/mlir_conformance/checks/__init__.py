"""FileCheck directives: reading, linting, matching and generating them."""
