"""The 8-bit multiplications of a classifier's layers and nothing else: the most that this processor could give."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import onnx
import transformers
from stages import THREADS, Stage


def load(model: str) -> Stage:
    import onnxruntime

    name, revision = model.split("@")
    config = transformers.AutoConfig.from_pretrained(name, revision=revision)
    tokenizer = transformers.AutoTokenizer.from_pretrained(name, revision=revision)
    narrow, wide = config.hidden_size, config.intermediate_size
    layer = [(narrow, 3 * narrow), (narrow, narrow), (narrow, wide), (wide, narrow)]
    # The last layer needs only the keys and values of all tokens.
    shapes = layer * (config.num_hidden_layers - 1) + [(narrow, 2 * narrow)]

    make, kinds, random = onnx.helper, onnx.TensorProto, np.random.default_rng(1)
    graph = make.make_graph(
        [make.make_node("MatMulInteger", [f"x{rows}", f"w{i}"], [f"y{i}"]) for i, (rows, _) in enumerate(shapes)],
        "limit",
        [make.make_tensor_value_info(f"x{width}", kinds.UINT8, ["tokens", width]) for width in (narrow, wide)],
        [make.make_tensor_value_info("y0", kinds.INT32, None)],
        [onnx.numpy_helper.from_array(random.integers(-64, 64, shape, np.int8), f"w{i}") for i, shape in enumerate(shapes)],
    )
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    whole = make.make_model(graph, opset_imports=[make.make_opsetid("", 17)], ir_version=8)
    session = onnxruntime.InferenceSession(whole.SerializeToString(), options)

    def multiply(texts: list[str]) -> None:
        tokens = len(tokenizer(*texts)["input_ids"])
        session.run(None, {f"x{width}": np.ones((tokens, width), np.uint8) for width in (narrow, wide)})

    def stage(inputs: list[list[str]]) -> list[Any]:
        with ThreadPoolExecutor(THREADS) as pool:
            return list(pool.map(multiply, inputs))

    return stage
