"""Files to records: cases, changes and known failures. Every mistake is reported with its line."""
