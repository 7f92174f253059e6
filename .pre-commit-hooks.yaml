- id: agent-recall-verify
  name: the team's rules (AgentRecall)
  description: Checks what is staged against the rules in .agent-rules/.
  entry: agent-recall verify --staged
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit]
- id: agent-recall-verify-message
  name: the team's rules for commit messages (AgentRecall)
  description: Checks the commit message against the rules in .agent-rules/.
  entry: agent-recall verify --message-file
  language: python
  stages: [commit-msg]
