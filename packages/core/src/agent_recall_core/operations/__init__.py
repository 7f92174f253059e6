"""What the MCP server, the SDK and the CLI offer. Each takes a Memory and returns a typed result."""
