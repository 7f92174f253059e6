"""The routines that a user asks of an agent. MCP prompts and slash commands are both made of them.

Each names a tool and a command, since an agent may have only one of the two.
"""

_PROCEDURES = {
    "board": """\
1. Get the board of projects from the AgentRecall tool `project_board`, or from `{cli} status`.
2. Show it unchanged, and wait for the user to choose.
3. N starts a new project, and X a new project with a clean slate: for those, ask for its name.
4. Call `project_pick` with the choice and the name, or run `{cli} status CHOICE [NAME]`. If you have neither,
   call `session_start` with the project. After X, load and recall nothing unless you are asked to.""",
    "start": """\
1. Call the AgentRecall tool `session_start` with the project, and with the task as `context` if there is one.
   Without the tool, run `{cli} session-start --project NAME --context TASK`.
2. If there is a task, also call `recall` with it.
3. Show the briefing unchanged. Then say in a line or two what you would do first.""",
    "save": """\
1. Go over this conversation for what a later session cannot learn from the code. Leave out guesses that
   turned out wrong, and secrets.
2. Call the AgentRecall tool `remember` once for each decision and each bug fix that is not saved yet, with
   its reason. Save a rule, as type `correction`, only if the user stated it.
3. Call `session_end` with a `summary` of a few sentences, the next step as `trajectory`, any `blockers`, and
   up to three `insights`: lessons that would hold in another project, each with its evidence and the
   situations it applies to. No insight is better than a trivial one.
   Without the tools, run `{cli} remember TEXT` and `{cli} session-end SUMMARY --next STEP`.
4. Show the card that comes back unchanged.
5. If it lists rules that can be enforced, ask the user whether to turn them on. After a yes, run
   `{cli} bootstrap --yes`. Claim nothing as saved that is not on it.""",
    "save_all": """\
1. Save this conversation with the AgentRecall tool `session_end`, unless that is done.
2. Call `saveall`, or run `{cli} saveall`. It gathers the day's sessions of every project.
3. Show the card that comes back unchanged.""",
    "recall": """\
1. Call the AgentRecall tool `recall` with the topic in plain words, or run `{cli} recall TOPIC`.
   Without a topic, use the task at hand.
2. If nothing fits, try other words once, with `all_projects` (`--all-projects`).
3. Tell the user what bears on the task, with each memory's date and id. If nothing does, say so.
4. If a result clearly helped or misled, rate it: call `recall` with the same query and `feedback`.""",
    "reflect": """\
1. Call the AgentRecall tool `reflect`, or run `{cli} reflect`. It lists the classes of mistake that recur.
2. For each class, work out what its corrections have in common, and propose one broader rule. Where a rule
   exists and was broken all the same, propose a guard or sharper words.
3. Only if the user agrees, save it: `reflect` with `failure_class` and `rule`, or
   `{cli} reflect --class CLASS --rule TEXT`.""",
    "rules": """\
1. Run `{cli} corrections unsettled`, unless its list is already here. It ends with the format of a guard.
2. For each `no_guard` rule, look at how this repository does what the rule is about, and write a guard with
   examples. Call the AgentRecall tool `remember` with the rule as `content`, its id as `confirms`, `guard`,
   `stops` and `passes`. If no check can decide it, give a `remind` guard for its files, or the guard "none".
   Without the tool, run `{cli} remember RULE --confirms ID --guard JSON --stops EXAMPLE --passes EXAMPLE`.
3. Read what each guard would have stopped. If ordinary work is among it, tell the user.
4. Only the user can end or loosen a rule. Show them the `unconfirmed` and `old_guard` ones, each with your
   advice, and do as they say: `{cli} corrections confirm ID...` keeps rules, `retract ID...` ends them, and
   `edit ID --guard JSON` replaces a guard.
5. The `instruction` ones stand in files such as AGENTS.md, and nothing checks them. Write a guard with
   examples for each that a check can decide, and show the user these in one list. For each that they agree
   to, run `{cli} corrections confirm ID --guard JSON --stops EXAMPLE --passes EXAMPLE`.
6. Say in one line for each rule what is enforced now.""",
    "bootstrap": """\
1. Call the AgentRecall tool `bootstrap_scan`, or run `{cli} bootstrap`. Neither writes anything.
2. Show what was found, and ask the user which projects to import.
3. Call `bootstrap_import` with those as `project_slugs`. To import all of them from a shell, run
   `{cli} bootstrap --import`.
4. Show the card that comes back unchanged.""",
}


def procedure(name: str, cli: str = "agent-recall") -> str:
    """The numbered steps of a routine. `cli` is how the agent's shell starts our command line."""
    return _PROCEDURES[name].format(cli=cli)
