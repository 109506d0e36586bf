"""The models by name. A class is imported only when it is built, so planning needs no torch."""

from dataclasses import dataclass, field
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from rhizoflow.features.source import Feature

if TYPE_CHECKING:
    from rhizoflow.compute import Compute
    from rhizoflow.models.base import Model


class Registration(NamedTuple):
    location: str  # module and class, under rhizoflow
    version: int = 1  # raise it when a change to the code changes the fits
    neural: bool = False  # stops on a validation split, and trains on a GPU if there is one
    of_pairs: bool = False


MODELS = {
    "hypergraph-root": Registration("models.hypergraph.model.HypergraphRoot", neural=True),
    "graph-root": Registration("papers.hypergraph_root.graph_root.GraphRoot", neural=True),
    "pooled-linear": Registration("models.pooled.PooledLinear"),
    "pooled-kernel": Registration("models.pooled.PooledKernel"),
    "ensemble": Registration("models.ensemble.Ensemble", neural=True),
    "mlp": Registration("models.classical.Mlp"),
    "decision-tree": Registration("models.classical.DecisionTree"),
    "svm": Registration("models.classical.Svm"),
    "random-forest": Registration("models.classical.RandomForest"),
    "svm-root": Registration("papers.hypergraph_root.svm_root.SvmRoot"),
    "length-only": Registration("models.baselines.LengthOnly"),
    "composition-only": Registration("models.baselines.CompositionOnly"),
    "pair-kernel": Registration("models.pairs.kernel.PairKernel", of_pairs=True),
    "pair-profiles": Registration("papers.profile_pairs.ProfilePairs", of_pairs=True),
    "two-branch-dnn": Registration(
        "papers.dht_svd_dnn.two_branch.TwoBranch", neural=True, of_pairs=True
    ),
    "degree-only": Registration("models.pairs.degree.DegreeOnly", of_pairs=True),
}


@dataclass(frozen=True)
class ModelSpec:
    """A model as data: all that is needed to build it again."""

    name: str
    features: tuple[Feature, ...] = ()
    settings: dict[str, Any] = field(default_factory=dict)

    @property
    def registration(self) -> Registration:
        return MODELS[self.name]

    def build(self, compute: "Compute") -> "Model[Any, Any]":
        module, _, name = self.registration.location.rpartition(".")
        model: Model[Any, Any] = getattr(import_module(f"rhizoflow.{module}"), name)(self, compute)
        return model

    @classmethod
    def from_json(cls, value: dict[str, Any]) -> Self:
        features = tuple(Feature(*feature) for feature in value["features"])
        return cls(value["name"], features, value["settings"])
