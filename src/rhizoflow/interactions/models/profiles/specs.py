"""The models of both interaction papers as data."""

from pydantic import BaseModel, JsonValue

PROFILE_PAIRS = "pair-profiles"


class ProfileSettings(BaseModel):
    """DST-RoF's have a `size`, and DHT-SVD-DNN's have `components`."""

    transform: str
    size: int | None = None  # how many of the lowest frequencies are kept
    components: int | None = None  # of the SVD
    classifier: str | None = None  # none for the two-branch network
    parameters: dict[str, JsonValue] | None = None  # the classifier's
