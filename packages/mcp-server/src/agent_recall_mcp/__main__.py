from agent_recall_mcp.main import main

main()
