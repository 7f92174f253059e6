import pytest

from agent_recall_rules.guards.call import ToolCall
from agent_recall_rules.guards.guard import Guard

PREFIXED = Guard.parse({"message": r"!re:\A(feat|fix): "})
# What the compiler of an earlier release stored for "use conventional commits".
STORED = Guard.parse({"command": "git commit --message", "requires": "--message=$*|feat:*|fix:*"})
COMMITS = [
    "git commit -m 'SUBJECT'",
    "git commit -am 'SUBJECT' -m 'fix: in the body'",
    "git commit -m'SUBJECT'",
    "git commit --message='SUBJECT'",
    "git -C . commit --amend -m 'SUBJECT'",
    'git commit -m "$(cat <<\'EOF\'\nSUBJECT\n\nIt\'s (mostly) "done", at $5.\nEOF\n)"',
    'git commit -m "$(cat <<-EOF\n\tSUBJECT\n\tEOF)"',
    "git commit -m \"$(printf '%s\\n\\n%s' 'SUBJECT' body)\"",
    "git commit -m $'SUBJECT\\n\\nbody'",
    "git commit -F - <<EOF\nSUBJECT\nEOF",
    "git commit -F- <<< 'SUBJECT'",
    "echo 'SUBJECT' | git commit --file=-",
    "git commit -F message.txt",
    "git commit -F - < message.txt",
    "cat message.txt | git commit -F -",
    'git commit -m "$(cat message.txt)"',
    "cat > new.txt <<EOF\nSUBJECT\nEOF\necho more >> new.txt; git commit -F new.txt && rm new.txt",
    "text='SUBJECT'; git commit -m \"${text}.\"",
    'text=$(cat <<EOF\nSUBJECT\nEOF\n)\ngit commit -m "$text"',
    "bash -c \"git commit -m 'SUBJECT'\"",
]
PULL_REQUESTS = ["gh pr create --title 'SUBJECT' --body ''", "gh pr create -t 'SUBJECT' -F message.txt"]


@pytest.fixture
def run(tmp_path):
    def call(command, subject=""):
        (tmp_path / "message.txt").write_text(f"{subject}\n", encoding="utf-8")
        return ToolCall(
            "Bash", {"command": command.replace("SUBJECT", subject)}, str(tmp_path), str(tmp_path)
        )

    return call


@pytest.mark.parametrize("command", COMMITS + PULL_REQUESTS)
def test_a_message_is_read_however_it_is_passed(run, command):
    assert PREFIXED.violated_by(run(command, "added a cart"))
    assert PREFIXED.followed_by(run(command, "feat: add a cart"))


@pytest.mark.parametrize("command", COMMITS)
def test_a_stored_condition_on_the_message_flag_reads_the_message(run, command):
    assert STORED.violated_by(run(command, "added a cart"))
    assert STORED.followed_by(run(command, "feat: add a cart"))


@pytest.mark.parametrize(
    "command",
    [
        "git commit",
        "git commit --amend --no-edit",
        "git commit --amend --no-edit --trailer Refs:12",
        "git commit --fixup HEAD -m more",
        "git commit -C HEAD",
        'git commit -m "$MESSAGE"',
        'git commit -m "$(./describe): more"',
        'text=old; text=$(./describe); git commit -m "$text"',
        "git commit -F missing.txt",
        "./describe > message.txt && git commit -F message.txt",
        "./describe | git commit -F -",
        "git commit -F - <<EOF\n$KIND: more\nEOF",
        "gh pr create --fill",
        "gh pr create --fill --body more",
    ],
)
def test_an_unknown_message_is_neither_stopped_nor_followed(run, command):
    call = run(command, "old")
    assert not PREFIXED.violated_by(call)
    assert not PREFIXED.followed_by(call)
    assert not Guard.parse({"message": r"re:\A[^f]"}).violated_by(call)


@pytest.mark.parametrize(
    ("guard", "breaks", "passes"),
    [
        ({"message": "co-authored-by"}, "git commit -m $A --trailer Co-Authored-By=a", "git commit -m a"),
        ({"message": "<emoji>"}, "gh pr create -t a -b '🎉'", "echo 🎉 && git commit -m a"),
        ({"message": "!re:^Signed-off-by: .+ <"}, "git commit -m a", "git commit -sm a"),
        ({"message": "!re:^## Test"}, "gh pr create -t a -b b", "gh pr create -t a -b '## Test'"),
        ({"command": "git commit", "text": "wip"}, "git commit -F message.txt", "git commit wip.py -m a"),
        ({"command": "git commit", "text": "wip"}, "git commit -m WIP", "cd wip && git commit -m a"),
        ({"command": "git commit", "text": "--amend"}, "git commit --amend", "git commit -m amend"),
        ({"command": "git commit", "text": "!re:WIP"}, "git commit -m a", "git commit -F message.txt"),
    ],
)
def test_what_a_message_holds(run, guard, breaks, passes):
    assert Guard.parse(guard).violated_by(run(breaks, "WIP"))
    assert not Guard.parse(guard).violated_by(run(passes, "WIP"))
