"""Small real projects, and running the real command on them."""

import os
import re
import shutil
import subprocess
import sys
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path
from unittest import mock

import yaml
from safetensors import safe_open

from rhizoflow.cli.run_output import FULL_OUTPUT
from rhizoflow.io.fasta import read_fasta, write_fasta
from rhizoflow.io.tables.results import read_results
from rhizoflow.locations import RESOURCES

SMALL_ESM = "facebook/esm2_t6_8M_UR50D"
EXAMPLE = Path(__file__).parent / "data/proteins"
PAIR_EXAMPLE = RESOURCES / "pair-example"
COMMAND = [sys.executable, "-m", "rhizoflow"]
TINY_NETWORK = {"layers": [8, 4], "attention": 4, "hidden": 8, "neighbours": 4}
_ESM_TOKENS = (
    "<cls> <pad> <eos> <unk> L A G V S E R T I D P K Q N F Y M H W C X B U Z O . - <null_1> <mask>"
)


def example(name, count=None, longest=None):
    """IDs and sequences of real proteins, cut short if that is enough."""
    records = list(read_fasta(next(EXAMPLE.glob(f"{name}.fasta*"))))
    return [(record.id, record.sequence[:longest]) for record in records[:count]]


def make_tiny_esm(folder, seed=0, layers=2):
    import torch
    from transformers import EsmConfig, EsmModel

    torch.manual_seed(seed)
    config = EsmConfig(
        vocab_size=33,
        hidden_size=16,
        intermediate_size=16,
        num_hidden_layers=layers,
        num_attention_heads=2,
        position_embedding_type="rotary",
        pad_token_id=1,
        mask_token_id=32,
        token_dropout=True,
        initializer_range=0.3,
    )
    EsmModel(config, add_pooling_layer=False).save_pretrained(folder)
    (folder / "vocab.txt").write_text("\n".join(_ESM_TOKENS.split()))
    return folder


def make_tiny_t5(folder):
    """ProtT5's vocabulary and architecture, with random weights."""
    import torch
    from sentencepiece import sentencepiece_model_pb2
    from transformers import T5Config, T5EncoderModel

    torch.manual_seed(0)
    config = T5Config(vocab_size=128, d_model=16, d_kv=8, d_ff=16, num_layers=2, num_heads=2)
    T5EncoderModel(config).save_pretrained(folder)
    vocabulary = sentencepiece_model_pb2.ModelProto()
    for piece, kind in (("<pad>", "CONTROL"), ("</s>", "CONTROL"), ("<unk>", "UNKNOWN")):
        vocabulary.pieces.add(piece=piece, type=kind)
    for letter in "ALGVSREDTIPKFQNYMHWCXBOUZ":
        vocabulary.pieces.add(piece=f"▁{letter}", score=-1)
    vocabulary.trainer_spec.MergeFrom(
        sentencepiece_model_pb2.TrainerSpec(pad_id=0, eos_id=1, unk_id=2, bos_id=-1)
    )
    (folder / "spiece.model").write_bytes(vocabulary.SerializeToString())
    return folder


def merged(base, changes):
    return base | {
        key: merged(base[key], value) if isinstance(base.get(key), dict) else value
        for key, value in changes.items()
    }


def with_job_server(environment):
    """Runs share their job server, since importing the libraries again would take most of each."""
    read_on_import = [item for item in environment.items() if item[0].startswith(("HF_", "PYTHON"))]
    return {**environment, **_job_server(frozenset(read_on_import))}


@cache
def _job_server(variables):
    from rhizoflow.workflow import job_server  # not on Windows, where some tests run too
    from rhizoflow.workflow.declarations import LIGHT_MODULES

    jobs = ["results", "plans.fits", "fills.fits", "fills.embedding", "fills.pssm"]
    modules = [*(f"workflow.{name}" for name in jobs), "report.run_page"]
    with mock.patch.dict(os.environ, variables):
        folder = job_server.start(LIGHT_MODULES, [f"rhizoflow.{name}" for name in modules])
    return {job_server.FOLDER_VARIABLE: folder}


class Workspace:
    """A project folder."""

    def __init__(self, folder):
        self.folder = folder
        folder.mkdir(parents=True, exist_ok=True)

    @classmethod
    def tiny(cls, folder, language_model, **changes):
        project = cls(folder)
        project.write("positives.fasta", example("positives", 24, 70))
        project.write("negatives.fasta", example("negatives", 30, 70))
        project.write("database.fasta", example("positives") + example("negatives", 20))
        config = {
            "dataset": {
                "positives": "positives.fasta",
                "negatives": "negatives.fasta",
                "homology": "cd-hit",
            },
            "model": TINY_NETWORK,
            "training": {"max_epochs": 3, "learning_rate": 0.01},
            "embedding": {"model": str(language_model)},
            "pssm": {"database": "database.fasta"},
            "protocol": {"resamples": 1, "folds": 2},
        }
        project.configure(**merged(config, changes))
        return project

    @property
    def config(self):
        path = self.folder / "config.yaml"
        return yaml.safe_load(path.read_text()) if path.exists() else {}

    def configure(self, **changes):
        (self.folder / "config.yaml").write_text(
            yaml.safe_dump(merged(self.config, changes), sort_keys=False)
        )

    def write(self, name, records):
        write_fasta(self.folder / name, records)

    def read(self, name):
        return [(record.id, record.sequence) for record in read_fasta(self.folder / name)]

    def table(self, name):
        return read_results(self.folder / "results" / name, ("id", "split", "species", "note"))

    def command(self, *arguments, status=0, **options):
        if arguments[0] == "run" and not {"-n", "--profile"} & set(arguments):
            options["env"] = with_job_server(options.get("env", os.environ))
        result = subprocess.run(
            [*COMMAND, *map(str, arguments)],
            cwd=self.folder,
            capture_output=True,
            text=True,
            **options,
        )
        assert result.returncode == status, result.stdout + result.stderr
        return result.stdout + result.stderr

    def start(self, *arguments, **options):
        with (self.folder / "run.log").open("w") as log:
            command = [*COMMAND, *arguments]
            return subprocess.Popen(
                command, cwd=self.folder, stderr=log, start_new_session=True, **options
            )

    def run(self, *arguments, **options):
        """Runs the workflow, and tells from Snakemake's lines and the store what it did."""
        before = self.packs()
        output = self.command("run", *arguments, FULL_OUTPUT, **options)
        return Work(output, self.packs() - before)

    def packs(self):
        return set((self.folder / self.config.get("store", "store")).glob("*/*.safetensors"))


class Snapshot:
    """A finished project. It is restored in its own place, since a moved one plans again."""

    def __init__(self, folder):
        self._folder = folder
        self._copy = shutil.copytree(folder, folder.with_name(f"{folder.name}-snapshot"))

    def restore(self):
        shutil.rmtree(self._folder)
        return Workspace(shutil.copytree(self._copy, self._folder))


class Work:
    def __init__(self, output, packs):
        self.output = output
        self.jobs = Counter(re.findall(r"rule fill_(\w+):", output))
        self.keys = defaultdict(list)  # by kind of recipe
        for pack in packs:
            with safe_open(pack, "np") as opened:
                names = opened.keys()
            self.keys[pack.parent.name.rpartition("-")[0]] += {name.split("/")[0] for name in names}

    @property
    def computed(self):
        return {kind: len(keys) for kind, keys in self.keys.items() if keys and kind != "groups"}


def assert_same_predictions(first, second, tolerance=1e-3):
    order = ["experiment", "evaluation", "resample", "fold", "id"]
    one, other = (table.sort_values(order, ignore_index=True) for table in (first, second))
    assert one[order].equals(other[order])
    assert (one["probability"] - other["probability"]).abs().max() <= tolerance


def the_mistake(output):
    """The one message that a failed command gave."""
    assert "Traceback" not in output
    (message,) = [line for line in output.splitlines() if line.startswith("rhizoflow: error: ")]
    return message
