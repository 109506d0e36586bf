"""The choice of device, with stand-ins for torch's view of a GPU and for nvidia-smi."""

import warnings

import pytest
import torch

from rhizoflow.compute import choose_compute
from rhizoflow.errors import UserError
from rhizoflow.gpu import gpu_obstacle


@pytest.fixture(autouse=True)
def machine_without_gpu(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)
    monkeypatch.setattr(torch.version, "cuda", "13.0")
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: False)
    monkeypatch.setattr(torch.cpu, "get_capabilities", dict)
    gpu_obstacle.cache_clear()
    yield
    gpu_obstacle.cache_clear()
    torch.backends.cuda.enable_cudnn_sdp(True)


def cpu_build(monkeypatch):
    monkeypatch.setattr(torch.version, "cuda", None)


def hidden(monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")


def old_driver(monkeypatch):
    def is_available():
        warnings.warn("The NVIDIA driver on your system is too old. Please update", stacklevel=1)
        return False

    monkeypatch.setattr(torch.cuda, "is_available", is_available)


def old_gpu(monkeypatch):
    def ones(*_, **__):
        raise RuntimeError("CUDA error: no kernel image is available\nCompile with")

    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch, "ones", ones)


def test_a_run_without_a_gpu_says_so_plainly(caplog):
    choose_compute()
    assert caplog.messages == ["Running on the CPU, in float32."]


@pytest.mark.parametrize("instructions", ["avx512_bf16", "amx_bf16"])
def test_auto_takes_bfloat16_where_the_cpu_and_the_work_suit_it(instructions, monkeypatch):
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {instructions: True})
    assert choose_compute().dtype == torch.bfloat16
    assert choose_compute(suits_bfloat16=False).dtype == torch.float32
    assert choose_compute(precision="float32").dtype == torch.float32


@pytest.mark.parametrize(
    ("obstacle", "phrases"),
    [
        (cpu_build, ["built without CUDA"]),
        (hidden, ["CUDA_VISIBLE_DEVICES hides it"]),
        (old_driver, ["is too old)", "cu126"]),
        (old_gpu, ["no kernel image is available)", "cu126"]),
    ],
)
def test_a_gpu_that_goes_unused_is_named_with_why(obstacle, phrases, tmp_path, monkeypatch, caplog):
    (tmp_path / "nvidia-smi").write_text("#!/bin/sh\necho 'Tesla V100, 535.1'\n")
    (tmp_path / "nvidia-smi").chmod(0o755)
    obstacle(monkeypatch)
    assert not choose_compute().on_gpu
    (warning,) = caplog.records
    assert warning.levelname == "WARNING"
    for phrase in ["not on Tesla V100 (driver 535.1)", *phrases]:
        assert phrase in warning.message


def test_a_usable_gpu_is_named_and_does_without_cudnns_attention(monkeypatch, caplog):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.cuda, "get_device_name", lambda _: "NVIDIA H100")
    monkeypatch.setattr(torch, "ones", lambda size, device: torch.zeros(size))
    assert choose_compute().on_gpu
    assert caplog.messages == ["Running on NVIDIA H100, in float16."]
    assert not torch.backends.cuda.cudnn_sdp_enabled()


def test_a_granted_gpu_must_be_usable_unless_the_fallback_is_allowed(caplog):
    with pytest.raises(UserError, match=r"granted a GPU.*allow_cpu_fallback"):
        choose_compute(gpu_granted=True)
    compute = choose_compute(gpu_granted=True, allow_cpu_fallback=True)
    assert (compute.describe()["device"], compute.describe()["precision"]) == ("cpu", "float32")
    assert "not on the granted GPU" in caplog.text
