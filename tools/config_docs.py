"""Print docs/configuration.md from the schema. Run by `make docs`."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from rhizoflow.config import schema

INTRODUCTION = """\
# Configuration

<!-- Written by `make docs` from resources/config.schema.yaml. Edit that file, not this one. -->

This is a complete `config.yaml`:

```yaml
dataset:
  positives: my_positives.fasta
  negatives: my_negatives.fasta
```

Paths are relative to the project folder. Wherever a file is named, an `http(s)` URL works too. Add
`#sha256=DIGEST` to have it checked, or `#member=NAME` to take one file of a tar archive.
[Training](training.md) shows the forms that `positives` and `negatives` can take.

| key | default | meaning |
| --- | --- | --- |"""


def rows(rules: Mapping[str, Any], prefix: str = "") -> Iterator[str]:
    for key, own in rules["properties"].items():
        if "description" in own:
            default = own.get("default")
            shown = "" if default in (None, {}, []) else f"`{json.dumps(default)}`".replace('"', "")
            choices = own.get("enum") or own.get("items", {}).get("enum")
            options = f" Values: {', '.join(f'`{one}`' for one in choices)}." if choices else ""
            yield f"| `{prefix}{key}` | {shown} | {own['description']}{options} |"
        if "properties" in own:
            yield from rows(own, f"{prefix}{key}.")
        elif key == "datasets":
            yield from rows(own["additionalProperties"], f"{prefix}{key}.NAME.")


if __name__ == "__main__":
    print(INTRODUCTION, *rows(schema()), sep="\n")
