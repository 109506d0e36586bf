"""The work of each due stage: counted by a real run's plans, or else from stated sizes."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from rhizoflow.config.fields import files_named_in
from rhizoflow.evaluation.experiments import Experiment
from rhizoflow.expression.labels import check_tissues
from rhizoflow.features.language.weights import is_at_hand
from rhizoflow.features.source import PSSM
from rhizoflow.io.downloads.addresses import Address, NotDownloaded
from rhizoflow.io.fasta import stream_fasta
from rhizoflow.locations import SHIPPED_MODEL, model_folder
from rhizoflow.models.folder import read_manifest
from rhizoflow.models.manifest import is_atlas
from rhizoflow.prediction.exported_predictor import ExportedPredictor
from rhizoflow.prediction.pipeline import Pipeline
from rhizoflow.workflow import costs
from rhizoflow.workflow.costs import Cost, in_turn
from rhizoflow.workflow.dry_run import stated
from rhizoflow.workflow.dry_run.project import PlannedProject
from rhizoflow.workflow.freshness import PROTEIN_MODEL, own_model
from rhizoflow.workflow.plans import atlas, embedding, fits, pssm, scores
from rhizoflow.workflow.project import Project, RuleInputs
from rhizoflow.workflow.shards import Plan, Shard, cut

_SECTIONS_OF_RULE = {  # of the config, whose files the rule downloads
    "collect_records": ("dataset", "uniprot"),
    "resolve_tools": ("paper",),
    "collect_pairs": ("ppi",),
    "collect_species": ("atlas",),
    "predict": ("predict",),
}


class Work(NamedTuple):
    unit: str
    to_do: int
    stored: int
    jobs: Sequence[Shard]

    @property
    def cost(self) -> Cost:
        return in_turn([job.cost for job in self.jobs])


class DueWork:
    def __init__(self, project: PlannedProject, stages: Collection[str]) -> None:
        self._project, self._stages = project, stages
        self._is_counted = True
        try:
            needs_proteins = {"split_dataset", "group_pairs"} & set(project.due_rules)
            self._proteins = len(project.proteins) if needs_proteins or "fits" in stages else 0
        except NotDownloaded:
            self._is_counted = False
            self._proteins = max(map(stated.protein_count, project.experiments))
            if project.protein_experiments:
                sizes = f"{stated.POSITIVES} positives and {stated.NEGATIVES:,} negatives"
                project.assume_until_fetched(f"the dataset has the paper's {sizes}")
            if project.pair_experiments:
                sizes = f"{stated.PAIRS:,} of them among {stated.PAIRED_PROTEINS:,} proteins"
                project.assume_until_fetched(f"a dataset of pairs has {sizes}")

    def by_stage(self) -> dict[str, Work]:
        of_stage: dict[str, Callable[[], Work]] = {
            "external": lambda: self._of_features(self._project.external_plan),
            "pssm": self._of_pssms,
            "embedding": self._of_embeddings,
            "fits": lambda: self.of_fits(self._project.experiments),
            "atlas": self._of_atlas,
            "scores": self._of_scores,
        }
        return {stage: work() for stage, work in of_stage.items() if stage in self._stages}

    def of_grouping(self) -> dict[str, Cost]:
        """By rule: the jobs that group related proteins."""
        project, jobs = self._project, {}
        methods = {"split_dataset": project.config.dataset.homology, "group_pairs": "families"}
        for rule, method in methods.items():
            if rule in project.due_rules:
                residues = project.ungrouped.get(rule, 0)
                if not self._is_counted:
                    residues = self._proteins * stated.MEAN_LENGTH
                jobs[rule] = costs.of_grouping(method, residues)
        return jobs

    def of_bookkeeping(self, fits: int) -> Cost:
        """Starting the jobs, reading the inputs, the metrics and the report."""
        project = self._project
        # A fit scores one fold of a resample, and no resample is larger than the paper's by far.
        scored = min(self._proteins, 2 * stated.POSITIVES) // project.config.protocol.folds
        return costs.of_bookkeeping(len(project.due_rules), fits * scored)

    def downloads(self) -> dict[str, int | None]:
        """The megabytes of each file or model, where they are known without asking a server."""
        project, config = self._project, self._project.config
        due = (names for rule, names in _SECTIONS_OF_RULE.items() if rule in project.due_rules)
        named = [*files_named_in([getattr(config, name) for names in due for name in names])]
        models = project.language_models if "resolve_tools" in project.due_rules else []
        if "resolve_tools" in project.due_rules and PSSM in project.computed_features:
            named.append(config.pssm.database)
        lacking = filter(project.downloads.lacks, map(Address.parse, named))
        megabytes = {name: size.megabytes for name, size in stated.LANGUAGE_MODELS.items()}
        names = [address.file_name for address in lacking]
        names += [name for name in models if not is_at_hand(name)]
        return {name: (megabytes | stated.FILE_MB).get(name) for name in names}

    def _of_features(self, plan: Plan) -> Work:
        shelf = self._project.store.shelf
        wanted = {key for _, keys in plan.wanted for key in keys}
        lacking = {key for recipe, keys in plan.wanted for key in shelf(recipe).lacking(keys)}
        return Work("proteins", len(lacking), len(wanted - lacking), plan.shards)

    def _of_pssms(self) -> Work:
        project, search = self._project, self._project.tools.pssm
        if self._is_counted:
            return self._of_features(pssm.plan(project))
        assert search is not None
        jobs = self._stated_jobs("pssm", partial(costs.of_pssms, search))
        index = Shard(kind="index", cost=costs.of_index(search))
        return Work("proteins", self._proteins, 0, [index, *jobs])

    def _of_embeddings(self) -> Work:
        project, jobs = self._project, []
        if self._is_counted:
            return self._of_features(embedding.plan(project))
        for name, used in project.tools.language_models.items():
            features = [feature for feature in project.computed_features if feature.model == name]
            jobs += self._stated_jobs("embedding", partial(costs.of_language_model, used, features))
        return Work("proteins", self._proteins, 0, jobs)

    def _stated_jobs(self, kind: str, cost_of: Callable[[Sequence[int]], Cost]) -> list[Shard]:
        lengths = [stated.MEAN_LENGTH] * self._proteins
        runs = cut(lengths, getattr(self._project.config.shard_size, kind))
        return [Shard(kind=kind, cost=cost_of(run)) for run in runs]

    def of_fits(self, experiments: Sequence[Experiment]) -> Work:
        project = self._project
        if self._is_counted:
            wanted, missing = fits.survey(project, experiments)
            of_fits = (one for one in wanted if one.recipe.kind == "fits")
            every = {(recipe.name, key) for recipe, keys in of_fits for key in keys}
            jobs = [Shard(kind=job.kind, cost=job.cost) for job in fits.jobs_of(missing, project)]
            return Work("fits", len(missing), len(every) - len(missing), jobs)
        count, jobs = sum(map(stated.fit_count, experiments)), []
        for one in experiments:
            kind = "neural" if one.model.registration.neural else "classical"
            for run in cut(range(stated.fit_count(one)), project.config.shard_size.fits, count):
                cost = fits.cost_of(one.model, stated.fit_sizes(one, len(run)), project)
                jobs.append(Shard(kind=kind, cost=cost))
        return Work("fits", count, 0, jobs)

    def _of_atlas(self) -> Work:
        project, settings = self._project, self._project.config.atlas
        count = 1 + len(settings.judged_species)
        if "collect_species" in project.due_rules:
            self._check_tissues()
            cost = costs.of_atlas_fit(sum(self._residues()) / 1e6, not settings.orthogroups)
            return Work("fits", count, 0, [Shard(kind="atlas", cost=cost)])
        files = [Path(f"work/atlas/species/{name}.safetensors") for name in settings.species]
        jobs = atlas.plan(Project(project.config, inputs=RuleInputs(species=files))).shards
        return Work("fits", count, 0, jobs) if jobs else Work("fits", 0, count, [])

    def _check_tissues(self) -> None:
        atlas = self._project.config.atlas
        for name, section in atlas.species.items():
            with suppress(NotDownloaded):
                check_tissues(atlas.tables_of(name), self._project.downloads, not section.tissues)

    def _residues(self) -> Iterator[int]:
        project = self._project
        for name, species in project.config.atlas.species.items():
            try:
                if species.proteome:
                    records = stream_fasta(project.downloads.fetch(species.proteome))
                    yield sum(len(record.sequence) for record in records)
            except NotDownloaded:
                project.assume_until_fetched(f"{name} has {stated.PROTEOME_GENES:,} proteins")
                yield stated.PROTEOME_GENES * stated.MEAN_LENGTH

    def _of_scores(self) -> Work:
        project = self._project
        folder, own = model_folder(project.config.predict.model), own_model(project.config)
        is_trained_first = own and {"evaluate", "evaluate_atlas"} & set(project.due_rules)
        lengths, stored = self._unscored_lengths(SHIPPED_MODEL if is_trained_first else folder)
        if own == PROTEIN_MODEL and is_trained_first:
            features, tools = project.protein_experiments[0].model.features, project.tools
            names = {feature.model for feature in features}
            models = [used for name, used in tools.language_models.items() if name in names]
            cost_of = partial(costs.of_scores, models, tools.pssm if PSSM in features else None)
        elif is_trained_first or is_atlas(folder):
            job = Shard(kind="", cost=costs.of_atlas_scores(len(lengths)))
            return Work("proteins", len(lengths), stored, [job])
        else:
            made = read_manifest(folder).extraction
            cost_of = partial(costs.of_scores, list(made.language_models.values()), made.pssm)
        runs = cut(lengths, project.config.shard_size.embedding)
        jobs = [Shard(kind="scores", cost=cost_of(run)) for run in runs]
        return Work("proteins", len(lengths), stored, jobs)

    def _unscored_lengths(self, model: Path) -> tuple[list[int], int]:
        """And the number of proteins whose scores the store holds."""
        project = self._project
        try:
            request = scores.configured_request(project).model_copy(
                update={"model": model.absolute()}
            )
        except NotDownloaded:
            project.assume_until_fetched(f"`predict` has {stated.PROTEOME_GENES:,} proteins")
            return [stated.MEAN_LENGTH] * stated.PROTEOME_GENES, 0
        pipeline = Pipeline(request, project.store)
        proteins = pipeline.proteins
        if isinstance(pipeline.predictor, ExportedPredictor):
            shelf = project.store.shelf(pipeline.predictor.scores)
            proteins = [protein for protein in proteins if protein.key not in shelf]
        return [len(one.sequence) for one in proteins], len(pipeline.proteins) - len(proteins)
