"""config.yaml as typed models: the one place for every key, its default and its meaning.

`make docs` writes docs/configuration.md and resources/config.schema.yaml from them.
"""
