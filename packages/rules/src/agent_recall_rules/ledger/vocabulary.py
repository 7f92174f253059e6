"""A store's vocabulary: the guard compiler's words, with those that plugins and the user have added."""

import os
from weakref import WeakKeyDictionary

from agent_recall_core.memory import Store
from agent_recall_core.store import layout
from agent_recall_rules.compile.vocabulary import Vocabulary, built_in, loading
from agent_recall_rules.ledger import VOCABULARY

_loaded: WeakKeyDictionary[Store, tuple[object, Vocabulary]] = WeakKeyDictionary()


def vocabulary_of(store: Store) -> Vocabulary:
    """It is read again when one of its files has changed."""
    index = os.path.join(store.root, layout.INDEX)
    if not _loaded and os.path.isdir(index):
        loading.load_built_in(os.path.join(index, "vocabulary-tables.json"))
    paths = [str(path) for path in store.plugins.collect("vocabulary_files")]
    paths += loading.files_in(os.path.join(store.root, VOCABULARY))
    stamps = [loading.stamp(path) for path in paths]
    if store not in _loaded or _loaded[store][0] != stamps:
        additions = loading.additions(paths, store.report)
        _loaded[store] = stamps, Vocabulary(additions) if additions else built_in()
    return _loaded[store][1]
