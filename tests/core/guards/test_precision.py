"""What a rule leaves alone must pass. The commands here are only parsed."""

import pytest

from agent_recall_core.guards.compiler import compile_guard
from agent_recall_core.guards.guard import Guard
from support.guards import assert_tells_apart, shell


@pytest.mark.parametrize(
    ("rule", "breaks", "passes"),
    [
        ("in web/, named exports only", "echo 'export default a' >web/a.ts", "echo 'export default a' >a.ts"),
        ("no enums in lib", "echo 'enum A {}' >lib/a.ts", "echo 'enum A {}' >bin/a.ts"),
        ("no eval in the billing module", "echo 'eval(a)' >billing/a.py", "echo 'eval(a)' >repl/a.py"),
        ("don't create notebooks outside lab/", "touch a.ipynb", "touch a.py lab/a.ipynb"),
        ("never delete from the invoices bucket", "aws s3 rm s3://invoices/a", "aws s3 rm s3://thumbs/a"),
        ("no helm rollback on shop-eu", "helm rollback shop-eu", "helm rollback shop-us"),
        ("never ssh into the bastion", "ssh bastion", "ssh builder"),
        ("don't run yarn install in docs/", "cd docs && yarn install", "cd web && yarn install"),
        ("don't drop tables in prod", "psql -h prod -c 'drop table a'", "psql -c 'drop table products'"),
        ("changes go through Argo, not kubectl", "kubectl apply -f a.yml", "kubectl get pods"),
        ("don't use sudo with gem install", "sudo gem install rake", "gem install rake"),
        ("never amend pushed commits", "git commit --amend", "git push"),
        ("use yarn", "npm install", "npm outdated"),
        ("never kubectl apply", "kubectl apply --dry-run=none -f a", "kubectl apply --dry-run=client -f a"),
        ("never run db:seed", "rake db:seed", "rg db:seed"),
    ],
)
def test_a_qualifier_narrows_the_guard(rule: str, breaks: str, passes: str) -> None:
    assert_tells_apart(rule, breaks, passes)


@pytest.mark.parametrize(
    "rule",
    [
        "don't run pytest in parallel",
        "don't use curl to download binaries",
        "don't use lodash for trivial loops",
        "no useMemo for cheap values",
        "don't close stale issues",
        "no anonymous gists, named ones are fine",
        "git push --force only on spikes",
        "use bun for the benchmarks",
        "don't edit the scripts section of package.json",
        "docker is not for running tests",
        "No module named 'numpy'",
        "yarnじゃなくてbunを使って",
    ],
)
def test_a_qualifier_that_no_call_shows_gives_no_guard(rule: str) -> None:
    assert compile_guard(rule) is None


def test_a_dry_run_does_not_excuse_a_banned_program() -> None:
    assert Guard.parse({"command": "rsync"}).violated_by(shell("rsync --dry-run a b"))


def test_a_description_names_four_things() -> None:
    guard = Guard.parse({"command": ["a", "b", "c", "d", "e", "f"]})
    assert guard.describe() == "denies `a`, `b`, `c`, `d` and 2 more"


@pytest.mark.parametrize(
    ("command", "decision"),
    [("git push fork main", "deny"), ("git push", "pass"), ("git push -u origin HEAD", "pass")],
)
def test_only_one_remote_bans_every_other(memory, command, decision):
    assert memory.check_action(command, rule="only push to origin").decision == decision
