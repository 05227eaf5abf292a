"""The models as a user would run them from Python: in batches sorted by length, on every core."""

import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
import transformers

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
THREADS = int(os.environ["BENCH_THREADS"])
torch.set_num_threads(THREADS)
torch.set_grad_enabled(False)
transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()

# A stage takes one or two texts for each input, and gives an output for each.
Stage = Callable[[list[list[str]]], list[Any]]


def load(job: str, model: str, variant: str) -> Stage:
    """The model is NAME@REVISION, and the variant float32, bfloat16, onnx or onnx-int8."""
    name, revision = model.split("@")
    dtype = torch.bfloat16 if variant == "bfloat16" else torch.float32
    if job == "embed" and not variant.startswith("onnx"):
        import sentence_transformers

        embedder = sentence_transformers.SentenceTransformer(name, revision=revision, device="cpu").to(dtype)
        return lambda inputs: embedder.encode([text for (text,) in inputs], batch_size=32, convert_to_tensor=True).float().tolist()

    tokenizer = transformers.AutoTokenizer.from_pretrained(name, revision=revision)
    kind = {"embed": transformers.AutoModel, "generate": transformers.AutoModelForSeq2SeqLM}.get(job)
    network = (kind or transformers.AutoModelForSequenceClassification).from_pretrained(name, revision=revision, dtype=dtype).eval()
    forward = exported(network, tokenizer, variant) if variant.startswith("onnx") else lambda batch: network(**batch)[0].float()

    def compute(batch: dict[str, Any]) -> Any:
        if job == "generate":
            return tokenizer.batch_decode(network.generate(**batch, max_new_tokens=48, do_sample=False), skip_special_tokens=True)
        if job == "embed":
            return torch.nn.functional.normalize((forward(batch) * batch["attention_mask"][..., None]).sum(1)).tolist()
        return forward(batch).tolist()

    def stage(inputs: list[list[str]]) -> list[Any]:
        encoded = [tokenizer(*texts, truncation=True, max_length=512) for texts in inputs]
        order = sorted(range(len(inputs)), key=lambda i: len(encoded[i]["input_ids"]))
        outputs: dict[int, Any] = {}
        for start in range(0, len(order), 16):
            chosen = order[start : start + 16]
            outputs.update(zip(chosen, compute(dict(tokenizer.pad([encoded[i] for i in chosen], return_tensors="pt"))), strict=True))
        return [outputs[i] for i in range(len(inputs))]

    return stage


def exported(network: Any, tokenizer: Any, variant: str) -> Callable[[dict[str, Any]], Any]:
    """Export with torch.onnx, and for onnx-int8 apply ONNX Runtime's usual dynamic quantization."""
    import onnxruntime
    import onnxruntime.quantization

    example = dict(tokenizer(["A first text.", "A second and longer text."], padding=True, return_tensors="pt"))

    def first_output(_: Any, *tensors: Any) -> Any:
        return network(**dict(zip(example, tensors, strict=True)))[0]

    wrapper = type("Wrapper", (torch.nn.Module,), {"forward": first_output})().eval()
    wrapper.network = network
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "model.onnx")
        axes = {name: {0: "batch", 1: "tokens"} for name in example}
        torch.onnx.export(wrapper, tuple(example.values()), path, input_names=list(example), dynamic_axes=axes, dynamo=False)
        if variant == "onnx-int8":
            onnxruntime.quantization.quantize_dynamic(path, path, per_channel=True, reduce_range=True, op_types_to_quantize=["MatMul"])
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = THREADS
        session = onnxruntime.InferenceSession(path, options)
    return lambda batch: torch.from_numpy(session.run(None, {i.name: batch[i.name].numpy() for i in session.get_inputs()})[0])
