"""How the items of an instruction file are read."""

import pytest

from agent_recall_bootstrap.importers import directives


@pytest.mark.parametrize(
    ("markdown", "rules"),
    [
        ("## Never\n- Use yarn", ["Never use yarn"]),
        ("## Never\n### Git\n1. Force push", ["Never force push"]),
        ("## Never\n- Use yarn\n## Tools\n- Use pnpm", ["Never use yarn", "Use pnpm"]),
        ("## What NOT to do\n- Use yarn\n- Don't use bun", ["Do not use yarn", "Don't use bun"]),
        ("## Anti-patterns\n- Using yarn", ["Avoid using yarn"]),
        ("## Do's and Don'ts\n- Use pnpm", ["Use pnpm"]),
        ("## Never leak anything\n- Use environment variables", ["Use environment variables"]),
        ("Do NOT:\n- Use yarn", ["Do not use yarn"]),
        ("**Don't**\n\n- Use yarn\n\n**Do**\n\n- Use pnpm", ["Do not use yarn", "Use pnpm"]),
        ("- Use pnpm\nDo NOT:\n- Use yarn", ["Use pnpm", "Do not use yarn"]),
        ("- Never:\n  - Use yarn\n- Use pnpm", ["Never use yarn", "Use pnpm"]),
        ("Never edit these files:\n- `dist/`", ["Never edit `dist/`"]),
        ("Whatever happens, it is not acceptable for an agent to:\n- Use yarn", []),
        ("- ❌ Use yarn\n- ✅ Use pnpm", ["Do not use yarn", "Use pnpm"]),
        ("✅ Use pnpm\n❌ Use yarn", ["Use pnpm", "Do not use yarn"]),
        ("- 🚫 **Never:** use yarn", ["Never use yarn"]),
        ("- ~~Use yarn~~\n- <del>Use bun</del> Use pnpm", ["Use pnpm"]),
        ("### Ask first\n- Add dependencies", ["Ask before you add dependencies"]),
        ("## 禁止\n- 使用 yarn", ["禁止使用 yarn"]),
        ("- Never run\n`git push --force` on\nMain.", ["Never run `git push --force` on Main."]),
        ("`app.yaml` holds secrets. Do not commit it.", ["`app.yaml` holds secrets. Do not commit it."]),
        ("- Never use npm\n  - except in legacy/", ["Never use npm (except in legacy/)"]),
        ("## When releasing\n- Never push to main", ["When releasing: Never push to main"]),
        ("## The old site (`legacy/`)\n- Use yarn", ["In `legacy/`: Use yarn"]),
        ("Before committing:\n1. Run `ruff check .`", ["Before committing: Run `ruff check .`"]),
        ("- Never edit __init__.py", ["Never edit __init__.py"]),
        ("<rules>\n- Never use yarn\n</rules>", ["Never use yarn"]),
        ("Do NOT:\n- Break the API", ["Do not break the API"]),
        ("Always use tabs\nNever use yarn", ["Always use tabs", "Never use yarn"]),
        ("Never edit generated\nProtobuf files", ["Never edit generated Protobuf files"]),
        ("Style\n\n\t•\tAvoid enums\n\t•\tPrefer interfaces", ["Avoid enums", "Prefer interfaces"]),
        ("Use pnpm:\n```\npnpm i\n```", ["Use pnpm"]),
        ("## Never use yarn\nIt is slow.", ["Never use yarn"]),
        ("When working in this repository:\n- Never use yarn", ["Never use yarn"]),
        ("Always read [the plan](file:///plan.md)", ["Always read the plan"]),
        ("Never commit:\n- `.env`", ["Never commit `.env`"]),
        ("- Never commit\n  - `.env`", ["Never commit `.env`"]),
        ("## Do not commit\n- `.env`", ["Never commit `.env`"]),
        ("Never edit the\nTest fixtures", ["Never edit the Test fixtures"]),
        ("- Use tabs\n# Exception handling\n- Only log errors once", ["Use tabs", "Only log errors once"]),
        ("This project uses pnpm.", ["This project uses pnpm."]),
    ],
)
def test_an_item_keeps_what_gives_it_its_sense(markdown, rules):
    assert list(directives.rules(markdown)) == rules


@pytest.mark.parametrize(
    "markdown",
    [
        "```\nNever use yarn\n```",
        "    Never use yarn",
        "<!-- Never use yarn -->",
        "- `make test` - Run the tests",
        "## Stack\n- Zod for validation",
        "- Run all tests: `pytest`",
        "Run `make docs` to build the site.",
        "- See [the guide](docs/guide.md) for more",
        "Tests are in `tests/`. No linter is configured.",
        "| Task | Command |\n|---|---|\n| Run the tests | `make test` |",
        "1. Copy the sample settings\n2. Start the server again",
    ],
)
def test_code_listings_links_and_descriptions_are_no_rules(markdown):
    assert list(directives.rules(markdown)) == []


def test_only_commands_that_are_shown_as_right_count_as_recommended():
    markdown = (
        "Run `make test`. Never run `npm test`. Use `uv run` instead of `poetry run`.\n"
        "```sh\n$ make lint  # quick\n# Wrong\nnpm ci\n# Right\npnpm i\n```\n"
        "Do not run:\n```\nyarn add x\n```\n"
    )
    assert list(directives.commands(markdown)) == ["make test", "make lint", "pnpm i"]
