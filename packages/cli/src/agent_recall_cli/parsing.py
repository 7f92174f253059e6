"""Typer's commands, with our help and with plainer answers to common slips."""

import re
from difflib import get_close_matches
from typing import Any

from typer.core import TyperCommand, TyperGroup

from agent_recall_cli import help_text

_GLOBAL_OPTIONS = ("--json", "--project", "--root")
_NEARLY_THE_SAME = 0.8


class Command(TyperCommand):
    allow_extra_args = True  # `parse_args` refuses them, with a hint.

    def get_help(self, ctx: Any) -> str:
        return help_text.of_command(self, ctx.command_path)

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if ctx.resilient_parsing or self.context_settings.get("allow_extra_args"):
            return super().parse_args(ctx, args)
        if ctx.ignore_unknown_options:
            self._refuse_mistyped_options(ctx, args)
        if extra := super().parse_args(ctx, args):
            if extra[0].startswith("--"):
                ctx.fail(f"No such option: {extra[0]}")
            ctx.fail(f"Did not expect {' '.join(extra)!r}. A text of several words goes in quotes.")
        return []

    def _refuse_mistyped_options(self, ctx: Any, args: list[str]) -> None:
        """A free text may be `--no-verify`, but `--globl` must not be saved as a rule."""
        options = [each for each in self.get_params(ctx) if each.param_type_name == "option"]
        known = [*_GLOBAL_OPTIONS, *(name for each in options for name in each.opts + each.secondary_opts)]
        with_value = {name for each in options if not getattr(each, "is_flag", False) for name in each.opts}
        words = iter(args)
        for word in words:
            name = word.partition("=")[0]
            if word == "--":
                return
            if word in with_value:
                next(words, None)
            elif name not in known and re.fullmatch(r"--[\w-]+", name):
                for meant in get_close_matches(name, known, 1, _NEARLY_THE_SAME):
                    ctx.fail(
                        f"No such option: {name}. Did you mean {meant}? If it is text, put -- before it."
                    )


class Group(TyperGroup):
    def get_help(self, ctx: Any) -> str:
        return help_text.of_command(self, ctx.command_path)


class Program(TyperGroup):
    def get_help(self, ctx: Any) -> str:
        return help_text.daily_commands(self)
