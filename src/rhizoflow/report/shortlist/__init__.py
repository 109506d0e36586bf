"""The page of `predict --report`. Python writes its prose and data; `static` draws them."""
