"""From expression tables to genes by tissues, and to labels."""
