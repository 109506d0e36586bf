"""Which device and precision torch runs with."""

import logging
import threading
from collections.abc import Iterable, Iterator, Sized
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from typing import TypeVar

import torch

from rhizoflow.errors import UserError
from rhizoflow.gpu import gpu_obstacle, installed_gpu

log = logging.getLogger(__name__)

Protein = TypeVar("Protein", bound=Sized)

_GLOBAL_GENERATOR = threading.Lock()


@dataclass(frozen=True)
class Compute:
    device: torch.device = torch.device("cpu")  # noqa: RUF009 (immutable)
    dtype: torch.dtype = torch.float32
    threads: int = 1

    @property
    def on_gpu(self) -> bool:
        return self.device.type == "cuda"

    @property
    def workers(self) -> int:
        """Threads that each run whole batches or fits. One keeps a GPU busy."""
        return 1 if self.on_gpu else self.threads

    @property
    def row_multiple(self) -> int:
        """Half-precision kernels are compiled and cached for each size, so there must be few."""
        return 1 if self.dtype == torch.float32 else 64

    def autocast(self) -> AbstractContextManager[object]:
        return torch.autocast(self.device.type, self.dtype, enabled=self.dtype != torch.float32)

    def describe(self) -> dict[str, str]:
        return {
            "device": torch.cuda.get_device_name(self.device) if self.on_gpu else "cpu",
            "precision": str(self.dtype).removeprefix("torch."),
            "torch": str(torch.__version__),
        }


def has_bfloat16_instructions() -> bool:
    """Of the x86 CPUs on which its gain was measured. Without them it is slower than float32."""
    capabilities = torch.cpu.get_capabilities()
    return bool(capabilities.get("avx512_bf16") or capabilities.get("amx_bf16"))


def choose_compute(
    threads: int = 1,
    precision: str = "auto",
    gpu_granted: bool = False,
    allow_cpu_fallback: bool = False,
    suits_bfloat16: bool = True,
) -> Compute:
    """A GPU if torch can use one. `auto` is float16 there.

    On a CPU it is bfloat16 if both the CPU and the work suit it, and otherwise float32.
    """
    obstacle = gpu_obstacle()
    if obstacle and gpu_granted and not allow_cpu_fallback:
        raise UserError(
            f"This job was granted a GPU, but {obstacle}. To let it go on with the CPU, set "
            "`allow_cpu_fallback: true` in config.yaml."
        )
    if precision == "auto":
        on_cpu = "bfloat16" if suits_bfloat16 and has_bfloat16_instructions() else "float32"
        precision = on_cpu if obstacle else "float16"
    # Whole tasks run side by side instead. That scales better than splitting each operation,
    # and it makes results independent of the number of threads.
    torch.set_num_threads(1)
    device = torch.device("cpu" if obstacle else "cuda")
    compute = Compute(device, getattr(torch, precision), threads)
    if compute.on_gpu:
        # cuDNN's attention plans anew for each length, and a proteome has about a thousand.
        torch.backends.cuda.enable_cudnn_sdp(False)
        log.info(f"Running on {compute.describe()['device']}, in {precision}.")
    elif gpu := installed_gpu() or ("the granted GPU" if gpu_granted else ""):
        log.warning(f"Running on the CPU, in {precision}, and not on {gpu}: {obstacle}.")
    else:
        log.info(f"Running on the CPU, in {precision}.")
    return compute


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """For building a network while others train: torch draws all weights from one generator."""
    with _GLOBAL_GENERATOR:
        torch.manual_seed(seed)
        yield


def in_batches(proteins: Iterable[Protein], residues: int) -> Iterator[list[Protein]]:
    """Runs of proteins with at most this many residues, or one protein."""
    batch: list[Protein] = []
    total = 0
    for protein in proteins:
        if batch and total + len(protein) > residues:
            yield batch
            batch, total = [], 0
        batch.append(protein)
        total += len(protein)
    if batch:
        yield batch


def is_out_of_memory(error: BaseException) -> bool:
    # The CPU allocator raises a plain RuntimeError.
    on_cpu = "allocate memory" in str(error)
    return on_cpu or isinstance(error, torch.OutOfMemoryError | MemoryError)
