"""Reads the time that a question is about: "last week", "in March", "on 3 May 2026", "上周".

The time counts as one more word, held by what was written then, and in part by what was written up to two
weeks later. Weeks begin on Monday, and a month without a year is that month of every year.
"""

import math
import re
from collections.abc import Callable
from datetime import date, timedelta
from functools import cache
from typing import NamedTuple

_MONTHS = (
    "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    "|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"
)
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_COUNTS = {"a": 1, "one": 1, "two": 2, "couple of": 2, "three": 3, "few": 3, "four": 4, "five": 5, "six": 6}
_COUNTS |= {"一": 1, "两": 2, "三": 3, "几": 3, "四": 4, "五": 5, "六": 6}
_UNIT_DAYS = {"day": 1, "week": 7, "month": 30, "year": 365, "天": 1, "周": 7, "星期": 7, "月": 30, "年": 365}
_DAYS_AGO = {"today": 0, "yesterday": 1, "last night": 1, "今天": 0, "昨天": 1, "前天": 2}
_COUNT = rf"(\d{{1,3}}|{'|'.join(_COUNTS)})"
_ORDINAL = r"(\d{1,2})(?:st|nd|rd|th)?"
_YEAR = r"((?:19|20)\d\d)"
# Things are written down some days after they happen, and seldom announced before.
_NEARBY, _DAYS_AFTER, _DAYS_BEFORE = 0.5, 7, 2


class Period(NamedTuple):
    first: date
    last: date
    words: str = ""
    """As the question put it."""
    every_year: bool = False

    def fit(self, day: str) -> float:
        """1 for a day in the period, and less and less for those around it."""
        try:
            found = date.fromisoformat(day)
            found = found.replace(year=self.first.year) if self.every_year else found
        except ValueError:
            return 0.0
        if self.first <= found <= self.last:
            return 1.0
        away = max((found - self.last).days / _DAYS_AFTER, (self.first - found).days / _DAYS_BEFORE)
        return _NEARBY * math.exp(-away) if away < 2 else 0.0


Reader = Callable[[re.Match[str], date], Period]


def period_in(question: str, today: date) -> Period | None:
    for sign, pattern, read in _FORMS:
        # Compiling every pattern would cost a command more than its search.
        if any(map(question.lower().__contains__, sign.split())) and (
            match := _compiled(pattern).search(question)
        ):
            try:
                return read(match, today)._replace(words=match[0])
            except (ValueError, OverflowError, KeyError):  # Such as 31 February.
                continue
    return None


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE | re.ASCII)


def _on_calendar(year: str | None, month: int, day: str | None) -> Period:
    first = date(int(year or 2000), month, int(day or 1))
    last = first if day else (first + timedelta(31)).replace(day=1) - timedelta(1)
    return Period(first, last, every_year=not year)


def _numeric(match: re.Match[str], _today: date) -> Period:
    return _on_calendar(match[1], int(match[2]), match[3])


def _named(match: re.Match[str], _today: date) -> Period:
    lead, day_before, name, day_after, year = match.groups()
    # "may" and "march" are verbs too, and "dec" and "mar" may be anything.
    if not (lead or day_before or day_after or year or len(name) > len("march")):
        raise ValueError(name)
    month = [each[:3] for each in _MONTHS.split("|")].index(name[:3].lower()) + 1
    return _on_calendar(year, month, day_before or day_after)


def _year(match: re.Match[str], _today: date) -> Period:
    year = int(match[1] or match[2])
    return Period(date(year, 1, 1), date(year, 12, 31))


def _day(match: re.Match[str], today: date) -> Period:
    day = today - timedelta(_DAYS_AGO[match[0].lower()])
    return Period(day, day)


def _weekday(match: re.Match[str], today: date) -> Period:
    day = today - timedelta((today.weekday() - _WEEKDAYS.index(match[1].lower()) - 1) % 7 + 1)
    return Period(day, day)


def _ago(match: re.Match[str], today: date) -> Period:
    unit = _UNIT_DAYS[match[2].lower()]
    middle = today - timedelta(_count(match[1]) * unit)
    return Period(middle - timedelta(unit // 2), middle + timedelta(unit // 2))


def _up_to_now(match: re.Match[str], today: date) -> Period:
    return Period(today - timedelta(_count(match[1] or "1") * _UNIT_DAYS[match[2].lower()]), today)


def _this_or_last(match: re.Match[str], today: date) -> Period:
    def start(day: date) -> date:
        unit = _UNIT_DAYS[match[2].lower()]
        return (
            day - timedelta(day.weekday())
            if unit == 7
            else day.replace(day=1, month=day.month if unit == 30 else 1)
        )

    if match[1].lower() in ("this", "这", "本", "今"):
        return Period(start(today), today)
    return Period(start(start(today) - timedelta(1)), start(today) - timedelta(1))


def _count(word: str) -> int:
    return int(word) if word.isdigit() else _COUNTS[word.lower()]


# Each with strings of which a question must hold one, the most exact form first.
_FORMS: tuple[tuple[str, str, Reader], ...] = (
    ("- /", rf"\b{_YEAR}[-/](\d\d?)(?:[-/](\d\d?))?\b", _numeric),
    ("月", rf"(?:{_YEAR} ?年 ?)?(\d\d?) ?月份?(?: ?(\d\d?) ?[日号])?", _numeric),
    (
        "jan feb mar apr may jun jul aug sep oct nov dec",
        rf"\b(?:(in|during|since|from|of|last|this|early|late|mid) )?(?:{_ORDINAL} (?:of )?)?({_MONTHS})\b"
        rf"(?:\.? {_ORDINAL}\b)?(?:,? ?{_YEAR}\b)?",
        _named,
    ),
    ("ago", rf"\b{_COUNT} (day|week|month|year)s? ago\b", _ago),
    ("前", rf"{_COUNT} ?个?(天|周|星期|月|年)前", _ago),
    (
        "last past",
        rf"\b(?:past|last(?! (?:day|week|month|year)\b)) (?:{_COUNT} )?(day|week|month|year)s?\b",
        _up_to_now,
    ),
    ("近 过去", rf"(?:最近|近|过去) ?{_COUNT} ?个?(天|周|星期|月|年)", _up_to_now),
    ("last this", r"\b(last|this) (week|month|year)\b", _this_or_last),
    ("周 星期 月 年", r"(上|这|本|今|去)个?(周|星期|月|年)", _this_or_last),
    ("day night 天", r"\b(?:today|yesterday|last night)\b|今天|昨天|前天", _day),
    ("day", rf"\b(?:last|on) ({'|'.join(_WEEKDAYS)})\b", _weekday),
    ("19 20", rf"\b(?:in|during|of|from) {_YEAR}\b|{_YEAR} ?年", _year),
)
