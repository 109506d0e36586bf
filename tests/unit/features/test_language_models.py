import shutil

import numpy as np
import pytest
import torch
from safetensors.torch import load_file, save_file
from transformers import EsmModel, EsmTokenizer, T5EncoderModel, T5Tokenizer

from rhizoflow.compute import Compute
from rhizoflow.errors import UserError
from rhizoflow.features.language import prott5
from rhizoflow.features.language.encoder import WINDOW, cut_windows
from rhizoflow.features.language.loading import load_encoder
from rhizoflow.features.language.weights import find_weights
from rhizoflow.io.fasta import read_fasta
from tests.support import SMALL_ESM, example, make_tiny_esm, make_tiny_t5

PROTT5 = "Rostlab/prot_t5_xl_half_uniref50-enc"
SEQUENCES = ["MKXXXV", "M", *(sequence for _, sequence in example("positives", 3, 150))]


def test_one_pass_gives_what_stock_transformers_gives_in_two():
    weights = find_weights(SMALL_ESM)
    tokenizer = EsmTokenizer.from_pretrained(weights.folder)
    stock = EsmModel.from_pretrained(weights.folder, attn_implementation="eager").eval()
    with_maps = load_encoder(weights, Compute(), contacts=True).encode(SEQUENCES)
    inner = load_encoder(weights, Compute(), layers=[3]).encode(SEQUENCES)
    for sequence, ours, third in zip(SEQUENCES, with_maps, inner, strict=True):
        tokens = tokenizer(sequence, return_tensors="pt")
        with torch.no_grad():
            output = stock(**tokens, output_hidden_states=True)
            contacts = stock.predict_contacts(tokens["input_ids"], tokens["attention_mask"])
            normalised = stock.encoder.emb_layer_norm_after(output.hidden_states[3])
        np.testing.assert_allclose(ours.states[6], output.last_hidden_state[0, 1:-1], atol=1e-4)
        np.testing.assert_allclose(ours.contacts, contacts[0], atol=1e-4)
        np.testing.assert_allclose(third.states[3], normalised[0, 1:-1], atol=1e-4)


@pytest.mark.parametrize(("dtype", "tolerance"), [(torch.float16, 0.05), (torch.bfloat16, 0.3)])
def test_half_precision_stays_close(dtype, tolerance):
    full, half = (
        next(load_encoder(find_weights(SMALL_ESM), compute, contacts=True).encode(SEQUENCES[2:3]))
        for compute in (Compute(), Compute(dtype=dtype))
    )
    np.testing.assert_allclose(half.states[6], full.states[6], atol=tolerance)
    np.testing.assert_allclose(half.contacts, full.contacts, atol=tolerance)


def test_in_bfloat16_a_protein_does_not_depend_on_its_batch():
    encoder = load_encoder(find_weights(SMALL_ESM), Compute(dtype=torch.bfloat16))
    short = [sequence[:60] for sequence in SEQUENCES]
    for together, sequence in zip(encoder.encode(short), short, strict=True):
        (alone,) = encoder.encode([sequence])
        np.testing.assert_allclose(together.states[6], alone.states[6], atol=1e-3)


@pytest.mark.parametrize("length", [1022, 1023, 1916, 1917, 35_000])
def test_windows_cover_a_protein_with_overlaps(length):
    starts = cut_windows(length)
    assert (starts[0], starts[-1] + WINDOW) == (0, length)
    assert all(np.diff(starts) <= WINDOW - 128)


def test_a_long_protein_is_stitched_from_its_windows(tiny_esm):
    long = "".join(sequence for _, sequence in example("positives", 12))[:2500]
    encoder = load_encoder(find_weights(str(tiny_esm)), Compute(), contacts=True)
    whole, first, last = encoder.encode([long, long[:WINDOW], long[-WINDOW:]])
    assert (whole.states[2].shape, whole.contacts.shape) == ((2500, 16), (2500, 2500))
    np.testing.assert_allclose(whole.states[2][:800], first.states[2][:800], atol=1e-5)
    np.testing.assert_allclose(whole.states[2][-800:], last.states[2][-800:], atol=1e-5)


def test_the_batch_is_halved_when_memory_runs_out_and_no_protein_is_skipped(tiny_esm, monkeypatch):
    encoder = load_encoder(find_weights(str(tiny_esm)), Compute())
    expected, encode_batch = list(encoder.encode(SEQUENCES)), encoder.encode_batch

    def in_little_memory(batch):
        if sum(map(len, batch)) > 160:
            raise torch.OutOfMemoryError
        return encode_batch(batch)

    monkeypatch.setattr(encoder, "encode_batch", in_little_memory)
    for found, unhalved in zip(encoder.encode(SEQUENCES), expected, strict=True):
        np.testing.assert_allclose(found.states[2], unhalved.states[2], atol=1e-5)
    assert encoder.batch_residues <= 160
    with pytest.raises(MemoryError, match="200 residues"):
        list(encoder.encode(["M" * 200]))


def test_prott5_gets_one_token_a_residue(tmp_path):
    encoder = load_encoder(find_weights(str(make_tiny_t5(tmp_path))), Compute())
    short, _ = encoder.encode(["ALGVXC", SEQUENCES[2]])
    with torch.no_grad():
        tokens = torch.tensor([[3, 4, 5, 6, 23, 22, 1]])
        expected = T5EncoderModel.from_pretrained(tmp_path).eval()(tokens).last_hidden_state
    np.testing.assert_allclose(short.states[2], expected[0, :-1], atol=1e-5)
    with pytest.raises(UserError, match="one token a residue"):
        list(encoder.encode(["alg"]))


def test_prott5_in_its_published_layout_gives_what_stock_transformers_gives(tmp_path, monkeypatch):
    """Its weights are float16 in a pickle. The proteins share a batch, and outreach its bias."""
    monkeypatch.setattr(prott5, "_CPU_UNITS_AT_ONCE", 5)
    stock = T5EncoderModel.from_pretrained(make_tiny_t5(tmp_path)).half()
    stock.save_pretrained(tmp_path)
    (tmp_path / "model.safetensors").unlink()
    torch.save(stock.state_dict(), tmp_path / "pytorch_model.bin")
    tokenizer, stock = T5Tokenizer.from_pretrained(tmp_path), stock.float()
    encoder = load_encoder(find_weights(str(tmp_path)), Compute())
    assert {weight.dtype for weight in encoder._stack.parameters()} == {torch.float16}
    for sequence, ours in zip(SEQUENCES, encoder.encode(SEQUENCES), strict=True):
        with torch.no_grad():
            expected = stock(**tokenizer(" ".join(sequence), return_tensors="pt")).last_hidden_state
        np.testing.assert_allclose(ours.states[2], expected[0, :-1], atol=1e-5)


@pytest.mark.parametrize(("make", "contacts"), [(make_tiny_esm, True), (make_tiny_t5, False)])
def test_a_gpus_large_steps_give_the_same_values(tmp_path, monkeypatch, make, contacts):
    """They are taken on the CPU here, so that they are tested where there is no GPU."""
    weights = find_weights(str(make(tmp_path)))
    expected = list(load_encoder(weights, Compute(), contacts=contacts).encode(SEQUENCES))
    monkeypatch.setattr(Compute, "on_gpu", True)
    monkeypatch.setattr(Compute, "row_multiple", 64)
    found = load_encoder(weights, Compute(), contacts=contacts).encode(SEQUENCES)
    for large, small in zip(found, expected, strict=True):
        np.testing.assert_allclose(large.states[2], small.states[2], atol=1e-5)


def test_real_prott5_gives_the_authors_embeddings(data):
    try:
        weights = find_weights(PROTT5, download=False)
    except UserError:
        pytest.skip("ProtT5 is not in the Hugging Face cache")
    sequences = {
        record.id: record.sequence for record in read_fasta(data / "reference/proteins.fasta")
    }
    paths = sorted((data / "reference/prott5").iterdir())
    encodings = load_encoder(weights, Compute()).encode(sequences[path.name] for path in paths)
    for path, ours in zip(paths, encodings, strict=True):
        np.testing.assert_allclose(ours.states[24], np.loadtxt(path, delimiter=","), atol=0.02)


def test_weights_are_known_by_their_content(tiny_esm, tmp_path):
    shutil.copytree(tiny_esm, tmp_path / "moved")
    assert find_weights(str(tmp_path / "moved")).identity == find_weights(str(tiny_esm)).identity
    with pytest.raises(UserError, match="could not be downloaded"):
        find_weights("nobody/nothing", download=False)


def make_overflowing_t5(folder):
    path = make_tiny_t5(folder) / "model.safetensors"
    tensors = load_file(path)
    tensors["encoder.block.0.layer.1.DenseReluDense.wo.weight"] *= 60_000
    tensors["encoder.block.0.layer.1.DenseReluDense.wi.weight"] *= 10
    save_file(tensors, path)
    return folder


def test_prott5_in_float16_survives_values_past_its_range(tmp_path):
    make_overflowing_t5(tmp_path)
    full, half = (
        next(load_encoder(find_weights(str(tmp_path)), compute).encode(SEQUENCES[2:3]))
        for compute in (Compute(), Compute(dtype=torch.float16))
    )
    np.testing.assert_allclose(half.states[2], full.states[2], atol=0.05)


@pytest.mark.parametrize("make", [make_tiny_esm, make_tiny_t5])
@pytest.mark.parametrize("damage", ["missing", "resized", "cut short"])
def test_a_damaged_checkpoint_is_refused(tmp_path, make, damage):
    path = make(tmp_path) / "model.safetensors"
    tensors = load_file(path)
    name = next(name for name in tensors if name.endswith(("query.weight", ".q.weight")))
    tensor = tensors.pop(name)
    save_file(tensors | ({name: tensor[:3]} if damage == "resized" else {}), path)
    if damage == "cut short":
        path.write_bytes(path.read_bytes()[:-100])
    with pytest.raises(UserError, match="cannot read" if damage == "cut short" else name):
        load_encoder(find_weights(str(tmp_path)), Compute())


def test_a_contact_head_is_needed_only_for_contacts(tmp_path):
    path = make_tiny_esm(tmp_path) / "model.safetensors"
    tensors = load_file(path)
    save_file({name: tensors[name] for name in tensors if "contact_head" not in name}, path)
    load_encoder(find_weights(str(tmp_path)), Compute())
    with pytest.raises(UserError, match="no trained contact head"):
        load_encoder(find_weights(str(tmp_path)), Compute(), contacts=True)
