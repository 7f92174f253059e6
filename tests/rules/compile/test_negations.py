"""Properties of the compiler that hold for any wording."""

from hypothesis import given, strategies as st

from agent_recall_rules.comparison.compare import relate
from agent_recall_rules.compile import compile_guard, recommended
from agent_recall_rules.compile.alternatives import with_alternatives
from agent_recall_rules.guards.guard import Guard
from support.guards import shell
from support.properties import seeded

commands = st.sampled_from(["pytest", "pnpm", "uv", "git push", "ruff check", "git rebase", "npm ci"])

# Each reverses what follows it, and says in which form that is.
OUTER = [
    "never",
    "don't",
    "never, ever",
    "do not, under any circumstances,",
    "I don't want you to, ever,",
    "do not ever",
    "you must not",
    "please don't",
    "I told you not to",
    "avoid ~",
    "stop ~",
    "no more ~",
]
INNER = [
    ("skip", "skipping", "~"),
    ("stop", "stopping", "~"),
    ("avoid", "avoiding", "~"),
    ("forget to", "forgetting to", ""),
    ("fail to", "failing to", ""),
    ("not", "not", ""),
    ("go without", "going without", "~"),
]
VERBS = [("run", "running", ""), ("use", "using", "")]
OUTER_CHINESE = ["不要", "别", "禁止", "千万别", "不能", "不许"]
INNER_CHINESE = ["忘记", "忘了", "跳过", "停止", "不", "避免"]


@st.composite
def english_stacks(draw):
    outer, inner = draw(st.sampled_from(OUTER)), draw(st.lists(st.sampled_from(INNER), max_size=3))
    words, takes_gerund = [outer.rstrip(" ~")], outer.endswith("~")
    for plain, gerund, takes in [*inner, draw(st.sampled_from(VERBS))]:
        words.append(gerund if takes_gerund else plain)
        takes_gerund = bool(takes)
    return " ".join(words) + " {}", 1 + len(inner)


@st.composite
def chinese_stacks(draw):
    inner = draw(st.lists(st.sampled_from(INNER_CHINESE), max_size=3))
    verb = draw(st.sampled_from(["运行", "用", "使用", "跑"]))
    return "".join([draw(st.sampled_from(OUTER_CHINESE)), *inner, verb]) + " {}", 1 + len(inner)


other_doubles = st.sampled_from(
    [
        "never finish without running {}",
        "not without {}",
        "not running {} is not allowed",
        "skipping {} is forbidden",
        "{} is not banned",
        "never use anything but {}",
        "don't use anything other than {}",
        "no excuses for not using {}",
        "不得不用 {}",
        "不是不能用 {}",
        "除了 {} 别的都不要用",
    ]
).map(lambda template: (template, 2))


@seeded(300)
@given(english_stacks() | chinese_stacks() | other_doubles, commands, st.sampled_from(["{}", "`{}`"]))
def test_no_guard_denies_what_its_rule_recommends(stack, command, quoting):
    template, negations = stack
    rule = template.format(quoting.format(command))
    guard = compile_guard(rule)
    is_denied = bool(guard and guard.violated_by(shell(command)))
    if negations % 2 == 0:
        assert not is_denied
    else:
        assert command not in recommended(rule)
    if negations == 1:
        assert is_denied


WORDS = """never no not use only always except but so and or with without in it them you i is ask me fine
    git push npm pnpm make run edit print any import -f --x . .js ./ / a/ `` ` " ' ( ) , ; : ? | * = A=1 @ #
    <a> mcp folder outside before commit if than over instead of unless the 1
    不要 用 改 之前 在 ， 。 的 é"""


@seeded(300)
@given(st.lists(st.sampled_from([*WORDS.split(), "\n"]), max_size=10).map(" ".join))
def test_any_text_is_read_and_its_guard_passes_what_it_recommends(text):
    guard = compile_guard(text)
    for command in recommended(text):
        assert not (guard and guard.violated_by(shell(command)))
    supplied = Guard.parse(
        [{"command": "git push -f"}, {"paths": "a/"}, {"code": "print("}, {"tool": "Agent"}]
    )
    assert with_alternatives(supplied, text).violated_by(shell("git push -f"))
    assert relate("use npm", supplied, text, guard) in ("same", "opposite", "exception", "clash", None)
