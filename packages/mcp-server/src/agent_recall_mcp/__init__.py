"""The MCP server of AgentRecall. Importing `mcp` takes seconds, so only `server` and its parts do."""
