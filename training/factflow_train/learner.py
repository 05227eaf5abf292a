"""A model with its optimizer."""

import json
import math
import shutil
from pathlib import Path
from typing import Any, TypedDict

import torch
import transformers

from factflow_train import adapter, batch

HEADS = {
    "qa": transformers.AutoModelForQuestionAnswering,
    "generator": transformers.AutoModelForSeq2SeqLM,
    "verifier": transformers.AutoModelForSequenceClassification,
}

# Tokens in one pass. A processor is quickest on what fits its cache. A card that cannot hold so many gets half, and so on.
PIECE = {"cpu": 1024, "cuda": 8192}

SPECIAL_TOKENS = {
    "pad_token": ["[PAD]", "<pad>"],
    "unk_token": ["[UNK]", "<unk>"],
    "cls_token": ["[CLS]"],
    "sep_token": ["[SEP]"],
    "mask_token": ["[MASK]"],
    "eos_token": ["</s>"],
}


class Opening(TypedDict):
    job: str
    base: str
    base_adapter: str  # the folder of the adapter that the base has, if any
    labels: list[str] | None  # those of a new classifier
    adapter: adapter.Request | None  # without one, the model's own weights are trained
    device: str
    seed: int


class Learner:
    def __init__(self, opening: Opening) -> None:
        job, base, labels, device = opening["job"], Path(opening["base"]), opening["labels"], opening["device"]
        if device == "cuda" and not torch.cuda.is_available():
            raise ValueError("the device cuda was asked for, and PyTorch finds none")
        self.job, self.base, self.new_head = job, base, bool(labels)
        self.device = "cuda" if device != "cpu" and torch.cuda.is_available() else "cpu"
        self.piece = PIECE[self.device]
        # Emulated bfloat16 is slower than float32.
        if self.device == "cuda":
            self.half = torch.cuda.is_bf16_supported(including_emulation=False)
        else:
            self.half = bool(torch.cpu.get_capabilities().get("avx512_bf16"))

        options: dict[str, Any] = {"problem_type": "single_label_classification"} if job == "verifier" else {}
        if job == "qa":  # a classifier as the base has another number of outputs
            labels = ["start", "end"]
        if labels:
            names = dict(enumerate(labels))
            options |= {"id2label": names, "label2id": {name: i for i, name in names.items()}, "ignore_mismatched_sizes": True}
        if self.device == "cpu":  # where dropout in attention rules out the fused kernel, and takes a third of the time
            stored = json.loads((base / "config.json").read_bytes())
            options |= {key: 0.0 for key in ("attention_dropout", "attention_probs_dropout_prob") if key in stored}
        transformers.logging.disable_progress_bar()
        torch.manual_seed(opening["seed"])
        self.model = HEADS[job].from_pretrained(base, dtype=torch.float32, use_safetensors=True, **options)
        self.adapter_config: dict[str, Any] | None = None
        base_adapter = Path(opening["base_adapter"]) if opening["base_adapter"] else None
        if opening["adapter"]:
            self.model, self.adapter_config = adapter.attach(self.model, opening["adapter"], base_adapter)
        elif base_adapter:
            self.model = adapter.merged(self.model, base_adapter)
        self.model.to(self.device).train()
        self.typed = getattr(self.model.config, "type_vocab_size", 0) > 0
        # The table of words is up to two thirds of a small model, and a run sees few of its rows.
        for module in self.model.modules():
            if isinstance(module, torch.nn.Embedding) and module.num_embeddings == self.model.config.vocab_size:
                module.requires_grad_(False)
        self.learning = {name: weights for name, weights in self.model.named_parameters() if weights.requires_grad}
        self.optimizer = torch.optim.Adam(self.learning.values(), fused=True)

    def describe(self) -> dict[str, str]:
        return {
            "device": f"{self.device} in {'bfloat16' if self.half else 'float32'}",
            "software": f"PyTorch {torch.__version__}, transformers {transformers.__version__}",
        }

    def step(self, rows: list[batch.Row], rate: float, seed: int) -> float:
        while True:
            try:
                total = self.backward(rows, seed)
                break
            except torch.OutOfMemoryError:
                if self.piece <= max(len(row["ids"]) for row in rows):
                    raise
                self.piece //= 2
                self.optimizer.zero_grad()
        if not math.isfinite(total):
            raise ValueError("the loss is no longer a number; try a lower --rate")
        torch.nn.utils.clip_grad_norm_(self.learning.values(), 1.0)
        self.optimizer.param_groups[0]["lr"] = rate
        self.optimizer.step()
        self.optimizer.zero_grad()
        return total

    def backward(self, rows: list[batch.Row], seed: int) -> float:
        """Sums the gradients of a batch, and returns its loss."""
        torch.manual_seed(seed)  # so that a resumed run drops out what an unbroken one would
        losses = []
        for piece in batch.pieces(rows, self.piece):
            inputs = batch.inputs(self.job, piece, self.model.config.pad_token_id or 0, self.typed)
            inputs = {name: tensor.to(self.device, non_blocking=True) for name, tensor in inputs.items()}
            with torch.autocast(self.device, torch.bfloat16, enabled=self.half):
                loss = self.model(**inputs).loss * len(piece) / len(rows)
            loss.backward()
            losses.append(loss.detach())
        return sum(torch.stack(losses).tolist())  # reading a number waits for the card, so all are read at once

    def checkpoint(self, path: Path) -> None:
        # The path keeps the checkpoints of two equal runs apart in a store that names files by their content.
        torch.save({"path": str(path), "weights": self.learning, "optimizer": self.optimizer.state_dict()}, path)

    def resume(self, path: Path) -> None:
        saved = torch.load(path, map_location=self.device, weights_only=True)
        with torch.no_grad():
            for name, weights in self.learning.items():
                weights.copy_(saved["weights"][name])
        self.optimizer.load_state_dict(saved["optimizer"])

    def save(self, folder: Path) -> None:
        """Writes the finished model. No step may follow."""
        folder.mkdir()
        if self.adapter_config is None:
            self.model.save_pretrained(folder)
        else:
            adapter.save(self.model, self.adapter_config, folder)
            self.save_base(folder)
        shutil.copyfile(self.base / "tokenizer.json", folder / "tokenizer.json")
        added = {token["content"] for token in json.loads((folder / "tokenizer.json").read_bytes()).get("added_tokens", [])}
        # The plain class takes tokenizer.json as it is. A family's own would override it, and lower the case of a cased model.
        settings = {
            "tokenizer_class": "PreTrainedTokenizerFast",
            "model_max_length": 512,
            "model_input_names": ["input_ids", *["token_type_ids"] * self.typed, "attention_mask"],
        } | {role: token for role, tokens in SPECIAL_TOKENS.items() for token in tokens if token in added}
        (folder / "tokenizer_config.json").write_text(json.dumps(settings, indent=2))

    def save_base(self, folder: Path) -> None:
        """Writes the weights that the adapter is for. Where they are the base's very bytes, a store keeps them once."""
        if self.new_head:
            self.model.unload().save_pretrained(folder)
            return
        for file in ("config.json", "model.safetensors"):
            shutil.copyfile(self.base / file, folder / file)
