"""What an agent is told about writing guards. `docs/benchmarks.md` has how well models do with it."""

GUARD_SYNTAX = (
    'JSON of what to stop, such as {"command":"git push --force"}, {"paths":"vendor/"} or {"command":'
    '"git commit","changed":"*.py","without_running":"pytest"}. Omit it to be taught more.'
)

GUARD_FORMAT = r"""A guard is JSON for what BREAKS the rule. All keys must hold; a list means any one.
{"any":[...]} joins guards: cover each likely way to break it (rival tool, wrong text, file type or place).
Commands, no regex: {"command":["npm|yarn","git push --force"]}; flags in any order, wrappers seen through; \
add "unless":"uv run", "requires":"--flag", "branch":"main", "within":"web/"
Files, at any depth: {"paths":["gen/","!*.md"]} stops changes; "access":"create|delete|read"
Added text: {"paths":"*.py","code":"re:\\bprint\\("} ("text" sees comments too), {"imports":"moment"}
{"command":"git commit","message":"!re:\\A(feat|fix)"} (also gh pr create)
Your last message: {"reply":"re:(?i)sorry"}, {"reply":"!re:```"}
Process: {"command":"git commit","changed":"*.py","without_running":["pytest","make test"]}; \
{"at":"stop","changed":"src/","without_changing":"docs/"} checks the turn's end. Always give "changed".
re: is RE2 (no lookaround; ^ $ per line), also in paths; !re: holds if absent.
Stop only what surely breaks the rule, even if that is just a part of it. One "action" a guard: deny \
(default), ask, or remind (only shows the rule; for when nothing can be checked).
`stops` and `passes` are run first: shell commands, {"path","text"}, {"reply"}, or a list of these as a turn.\
""".replace("\\\n", "")
