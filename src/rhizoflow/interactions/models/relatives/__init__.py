"""Partners from the known interactions of a protein's relatives. Only fitting needs embeddings."""
