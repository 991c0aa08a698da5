"""Writes a SmolLM2 or SmolLM3 checkpoint as 4-bit GGUF for llama.cpp. Needs only `pip install gguf`.

Usage: python3 to_gguf.py CHECKPOINT_DIR OUT.gguf
"""

import json
import sys
from pathlib import Path

import gguf
import numpy as np


def tensors(path):
    raw = np.memmap(path, dtype=np.uint8, mode="r")
    start = 8 + int(raw[:8].view("<u8")[0])
    header = json.loads(bytes(raw[8:start]))
    header.pop("__metadata__", None)
    for name, entry in header.items():
        if entry["dtype"] != "BF16":
            sys.exit(f"{name} is {entry['dtype']}; only BF16 checkpoints are read.")
        first, last = entry["data_offsets"]
        halves = raw[start + first : start + last].view("<u2")
        yield name, (halves.astype(np.uint32) << 16).view(np.float32).reshape(entry["shape"])


def interleaved(weights, heads):
    """llama.cpp rotates neighbouring pairs of a head, where transformers rotates its two halves."""
    return weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)


folder = Path(sys.argv[1])
config = json.loads((folder / "config.json").read_text())
tokenizer = json.loads((folder / "tokenizer.json").read_text())
heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}

architecture, splitter = {
    "llama": (gguf.MODEL_ARCH.LLAMA, "smollm"),
    "smollm3": (gguf.MODEL_ARCH.SMOLLM3, "smaug-bpe"),
}[config["model_type"]]
out = gguf.GGUFWriter(sys.argv[2], config["model_type"])
out.add_context_length(config["max_position_embeddings"])
out.add_embedding_length(config["hidden_size"])
out.add_feed_forward_length(config["intermediate_size"])
out.add_block_count(config["num_hidden_layers"])
out.add_head_count(heads["q_proj"])
out.add_head_count_kv(heads["k_proj"])
out.add_rope_freq_base(config["rope_theta"])
out.add_layer_norm_rms_eps(config["rms_norm_eps"])

ids = tokenizer["model"]["vocab"] | {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
vocabulary = sorted(ids, key=ids.get)
added = {
    token["content"]: gguf.TokenType.CONTROL if token["special"] else gguf.TokenType.USER_DEFINED
    for token in tokenizer["added_tokens"]
}
out.add_tokenizer_model("gpt2")
out.add_tokenizer_pre(splitter)
out.add_token_list(vocabulary)
out.add_token_types([added.get(token, gguf.TokenType.NORMAL) for token in vocabulary])
out.add_token_merges([merge if isinstance(merge, str) else " ".join(merge) for merge in tokenizer["model"]["merges"]])
out.add_bos_token_id(config["bos_token_id"])
out.add_eos_token_id(config["eos_token_id"])
out.add_add_bos_token(False)

names = gguf.get_tensor_name_map(architecture, config["num_hidden_layers"])
for name, weights in (tensor for path in sorted(folder.glob("*.safetensors")) for tensor in tensors(path)):
    layer = name.split(".")[-2]
    if layer in heads:
        weights = interleaved(weights, heads[layer])
    # The embeddings also give the output, and suffer most from rounding.
    kind = gguf.GGMLQuantizationType["F32" if weights.ndim == 1 else "Q8_0" if layer == "embed_tokens" else "Q4_0"]
    out.add_tensor(names.get_name(name, try_suffixes=[".weight"]), gguf.quantize(weights, kind), raw_dtype=kind)

out.write_header_to_file()
out.write_kv_data_to_file()
out.write_tensors_to_file()
out.close()
