"""Export a model that has no ONNX file, for `agent-recall embeddings setup --model FOLDER` or `--reranker`.

Run it in an environment of its own: `pip install torch transformers onnx onnxruntime`.
"""

import argparse
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
import transformers
from huggingface_hub import snapshot_download
from onnxruntime.quantization import QuantType, quantize_dynamic

INPUTS = ["input_ids", "attention_mask", "token_type_ids"]


class FirstOutput(torch.nn.Module):
    def __init__(self, model, inputs):
        super().__init__()
        self.model, self.inputs = model, inputs

    def forward(self, *tensors):
        return self.model(**dict(zip(self.inputs, tensors, strict=True)))[0]


def export(source, target):
    architecture = transformers.AutoConfig.from_pretrained(source).architectures[0]
    is_reranker = architecture.endswith("ForSequenceClassification")
    kind = transformers.AutoModelForSequenceClassification if is_reranker else transformers.AutoModel
    model = kind.from_pretrained(source, attn_implementation="eager")
    inputs = INPUTS if getattr(model.config, "type_vocab_size", 0) > 1 else INPUTS[:2]
    example = tuple(torch.ones((2, 8), dtype=torch.int64) for _ in inputs)
    axes = {name: {0: "batch", 1: "tokens"} for name in inputs}
    shutil.copytree(source, target, ignore=shutil.ignore_patterns("*.safetensors", ".*"), dirs_exist_ok=True)
    (target / "onnx").mkdir(exist_ok=True)
    with TemporaryDirectory() as scratch:
        full = f"{scratch}/model.onnx"
        network = FirstOutput(model, inputs).eval()
        torch.onnx.export(network, example, full, input_names=inputs, dynamic_axes=axes, dynamo=False)
        quantised = target / "onnx" / "model_quantized.onnx"
        quantize_dynamic(full, quantised, per_channel=True, weight_type=QuantType.QInt8, reduce_range=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", help="a name on the Hugging Face hub, or a folder")
    parser.add_argument("folder", type=Path, help="where to write it")
    given = parser.parse_args()
    is_folder = Path(given.model).is_dir()
    wanted = ["*.json", "*.safetensors"]
    export(given.model if is_folder else snapshot_download(given.model, allow_patterns=wanted), given.folder)
