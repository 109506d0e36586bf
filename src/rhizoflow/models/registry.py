"""The models by name. A class is imported only when it is built, so planning needs no torch."""

from typing import NamedTuple


class Registration(NamedTuple):
    location: str  # module and class, under rhizoflow
    version: int = 1  # raise it when a change to the code changes the fits
    neural: bool = False  # stops on a validation split, and trains on a GPU if there is one
    of_pairs: bool = False
    scores_from_sequence: bool = False  # so only the proteins that it is fitted on need features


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
    "length-only": Registration("models.classical.LengthOnly"),
    "composition-only": Registration("models.classical.CompositionOnly"),
    "pair-kernel": Registration("interactions.models.kernel.PairKernel", of_pairs=True),
    "pair-relatives": Registration(
        "interactions.models.relatives.model.PairRelatives",
        version=2,
        of_pairs=True,
        scores_from_sequence=True,
    ),
    "pair-profiles": Registration("interactions.models.profiles.model.ProfilePairs", of_pairs=True),
    "two-branch-dnn": Registration(
        "interactions.models.profiles.two_branch.TwoBranch", neural=True, of_pairs=True
    ),
    "degree-only": Registration("interactions.models.degree.DegreeOnly", of_pairs=True),
}
