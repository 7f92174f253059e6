"""How each layer of the memory is kept. The operations on them are in `operations`."""
