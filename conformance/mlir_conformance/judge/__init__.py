"""The one judge: a job and what a runner observed, to findings."""
