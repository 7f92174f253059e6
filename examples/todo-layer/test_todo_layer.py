import todo_layer

from agent_recall_layers.testing import LayerContract


class TestTodos(LayerContract):
    def plugin(self):
        return todo_layer
