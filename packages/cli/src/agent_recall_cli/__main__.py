from agent_recall_cli.main import main

main()
