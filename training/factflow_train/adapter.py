"""Low-rank adapters, kept as PEFT keeps them. internal/model/graph merges them into a model's weights."""

import json
import re
from pathlib import Path
from typing import Any, TypedDict

import peft
import safetensors.torch
import torch

CONFIG_FILE = "adapter_config.json"
WEIGHTS_FILE = "adapter_model.safetensors"

LAYER = re.compile(r"\.layer\.\d+\.(.+)")
# What stands between the last layer and the logits. It is small, and is trained in full.
HEAD = ("pooler", "pre_classifier", "classifier")


class Request(TypedDict):
    rank: int
    layers: int  # counted from the top; 0 is all
    base: str
    revision: str


def attach(model: Any, request: Request, start: Path | None) -> tuple[Any, dict[str, Any]]:
    """Returns the model with an adapter to train, a new one or the one in the folder start, and that adapter's config."""
    config = new_config(model, request)
    if start is None:
        model = peft.get_peft_model(model, peft.get_peft_config(json.loads(json.dumps(config))))  # a copy, since PEFT alters it
    else:
        stored = json.loads((start / CONFIG_FILE).read_bytes())
        if stored["r"] != request["rank"] or (request["layers"] and stored["target_modules"] != config["target_modules"]):
            raise ValueError(
                f"the base has an adapter of rank {stored['r']}; to train that further, give that --adapter-rank and no "
                f"--adapter-layers, or start a new one with --base {stored['base_model_name_or_path']}"
            )
        model, config = peft.PeftModel.from_pretrained(model, start, is_trainable=True), stored
    for module in model.modules():
        if isinstance(module, peft.tuners.lora.LoraLayer):
            module.cast_input_dtype_enabled = False  # or each input would be copied to float32, and back by autocast
    return model, config


def new_config(model: Any, request: Request) -> dict[str, Any]:
    depth = model.config.num_hidden_layers
    if request["layers"] > depth:
        raise ValueError(f"--adapter-layers is {request['layers']}, and the base has {depth}")
    layers = "|".join(str(i) for i in range(depth - (request["layers"] or depth), depth))
    modules = dict(model.named_modules())
    in_layers = (LAYER.search(name) for name, module in modules.items() if isinstance(module, torch.nn.Linear))
    matrices = "|".join(sorted({re.escape(found[1]) for found in in_layers if found}))
    return {
        "peft_type": "LORA",
        "task_type": "SEQ_CLS",
        "base_model_name_or_path": request["base"],
        "revision": request["revision"],
        "r": request["rank"],
        "lora_alpha": 2 * request["rank"],
        "target_modules": rf".*\.layer\.({layers})\.({matrices})",
        "modules_to_save": [part for part in HEAD if any(name.split(".")[-1] == part for name in modules)],
    }


def merged(model: Any, folder: Path) -> Any:
    """Returns the model with the adapter in the folder added into its weights, all of which can be trained."""
    return peft.PeftModel.from_pretrained(model, folder).merge_and_unload().requires_grad_()


def save(model: Any, config: dict[str, Any], folder: Path) -> None:
    weights = peft.get_peft_model_state_dict(model, save_embedding_layers=False)
    halves = {name: tensor.to("cpu", torch.float16).contiguous() for name, tensor in weights.items()}
    safetensors.torch.save_file(halves, folder / WEIGHTS_FILE, metadata={"format": "pt"})
    (folder / CONFIG_FILE).write_text(json.dumps(config, indent=2) + "\n")
