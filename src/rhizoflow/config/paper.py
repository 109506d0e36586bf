"""What the Hypergraph-Root paper's tables need besides the model."""

from pydantic import PositiveInt

from rhizoflow.config.fields import File, Files, Section
from rhizoflow.config.training import Neighbours


class PaperConfig(Section):
    resamples: PositiveInt | None = None
    """Fewer resamples than `protocol.resamples` for every part but table 3."""
    neighbours: list[Neighbours] = [5, 10, 15, 20, 25, 30, 35]
    """Values of K in figure 5 and in the first step of the search."""
    attention: list[PositiveInt] = [32, 64, 128]
    """Attention sizes in the first step of the search."""
    layers: list[PositiveInt] = [64, 128, 256, 512]
    """Sizes that each convolution takes in the second step."""
    hidden: list[PositiveInt] = [256, 512, 1024]
    """Sizes of the first linear layer in the second step."""
    string_links: Files = []
    """STRING `protein.links` files, for Graph-Root's network branch."""
    string_aliases: Files = []
    """STRING `protein.aliases` files, to find proteins in the network whose IDs are not
    STRING's."""
    interproscan: File | None = None
    """InterProScan's TSV for the dataset, for Graph-Root's domain branch and table 7."""
    go_annotations: File | None = None
    """Table of protein IDs and GO terms, for table 7."""
