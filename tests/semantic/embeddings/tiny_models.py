"""Real ONNX models that are small enough to write in a test: each looks its tokens up in a table."""

import json

import numpy as np

MEANINGS = [
    "semver version 版本",
    "increment bump",
    "release ship",
    "car automobile sedan",
    "doctor physician",
    "ferry",
    "dough",
    "violin",
    "parser",
    "knee",
    "rents",
    "owls",
    "login",
]
_MEANING_OF = {word: number for number, words in enumerate(MEANINGS) for word in words.split()}
_VOCABULARY = {word: number for number, word in enumerate(["[UNK]", *_MEANING_OF])}
_FLOAT, _INT64 = 1, 7


def vector_of(text):
    """A dimension for each meaning. Other words mean nothing."""
    vector = [0.0] * len(MEANINGS)
    for word in text.lower().replace(".", " ").split():
        if word in _MEANING_OF:
            vector[_MEANING_OF[word]] += 1
    return vector


def write_embedder(folder, sign=1):
    table = sign * np.array([vector_of(word) for word in _VOCABULARY])
    return _write(folder, table, [_node("Gather", ["table", "input_ids"], "output")])


def write_cross_encoder(folder, favourite):
    """It prefers any pair that holds the favourite word."""
    table = np.array([[10 * (word == favourite)] for word in _VOCABULARY])
    nodes = [_node("Gather", ["table", "input_ids"], "marks"), _node("ReduceMax", ["marks"], "output")]
    return _write(folder, table, nodes)


def _write(folder, table, nodes):
    (folder / "onnx").mkdir(parents=True, exist_ok=True)
    data = table.astype("<f4").tobytes()
    tensor = _message((1, table.shape[0]), (1, table.shape[1]), (2, _FLOAT), (8, "table"), (9, data))
    ends = [(11, _value("input_ids", _INT64)), (12, _value("output", _FLOAT))]
    graph = _message(*((1, node) for node in nodes), (2, "tiny"), (5, tensor), *ends)
    (folder / "onnx" / "model.onnx").write_bytes(_message((1, 8), (7, graph), (8, _message((2, 13)))))
    pieces = {"unk_token": "[UNK]", "continuing_subword_prefix": "##", "max_input_chars_per_word": 100}
    tokenizer = {
        "version": "1.0",
        "added_tokens": [],
        "normalizer": {"type": "Lowercase"},
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "model": {"type": "WordPiece", "vocab": _VOCABULARY, **pieces},
    }
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer), encoding="utf-8")
    (folder / "sentence_bert_config.json").write_text('{"max_seq_length": 128}', encoding="utf-8")
    return folder


def _node(operator, inputs, output):
    return _message(*((1, name) for name in inputs), (2, output), (4, operator))


def _value(name, element_type):
    return _message((1, name), (2, _message((1, _message((1, element_type))))))


def _message(*fields):
    """Protobuf, from the field numbers in onnx.proto. It spares the tests the `onnx` package."""
    encoded = b""
    for number, value in fields:
        if isinstance(value, int):
            encoded += _varint(number << 3) + _varint(value)
        else:
            data = value.encode() if isinstance(value, str) else value
            encoded += _varint(number << 3 | 2) + _varint(len(data)) + data
    return encoded


def _varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)
