"""Values of which one subject has only one, such as public and private.

Unlike rival technologies these are everyday words, so they conflict only where all else is the same.
"""

import re

_GROUPS = """
public 公开 / private internal 私有
sync synchronous 同步 / async asynchronous 异步
required mandatory 必填 必选 / optional 可选 选填
before / after
soft 软 逻辑 / hard 硬 物理
server-side 服务端 / client-side 客户端
dark 深色 暗色 / light 浅色 亮色
free 免费 / paid 收费 付费
manual manually 手动 / automatic automatically 自动
stateful 有状态 / stateless 无状态
ascending 升序 / descending 降序
utc / local·time 本地时间
integer 整数 / float 浮点数
monorepo 单仓库 / separate·repo polyrepo 多仓库
snake_case / camelcase / pascalcase / kebab-case
single·quote 单引号 / double·quote 双引号
english 英文 英语 / chinese 中文
hourly 每小时 / daily 每天 / weekly 每周 / monthly 每月 / yearly 每年
monday 周一 / tuesday 周二 / wednesday 周三 / thursday 周四 / friday 周五 / saturday 周六 / sunday 周日
red 红色 / blue 蓝色 / green 绿色 / yellow 黄色 / purple 紫色 / black 黑色 / white 白色
python / golang / rust / java / kotlin / ruby / php / elixir / node nodejs
github·actions / gitlab·ci / jenkins / circleci
tailwind / styled-components / css·modules
阿里云 / 腾讯云 / 华为云
"""
_MEANINGS = {
    word.replace("·", " "): (group, value)
    for group, line in enumerate(_GROUPS.strip().splitlines())
    for value, spellings in enumerate(line.split("/"))
    for word in spellings.split()
}
_ANY = "|".join(
    rf"(?<![a-z]){word}(?=s?(?![a-z]))" if word.isascii() else word
    for word in sorted(_MEANINGS, key=len, reverse=True)
)

Values = frozenset[tuple[int, int]]
"""Each as the number of its group, and its own number there."""


def take(text: str) -> tuple[Values, str]:
    """The values that a text in lower case names, and the text without them."""
    return frozenset(_MEANINGS[word] for word in re.findall(_ANY, text)), re.sub(f"(?:{_ANY})s?", " ", text)


def exclude(first: Values, second: Values) -> bool:
    """Whether they differ in one value. With two, one is a condition: red on Monday, blue on Friday."""
    ours, theirs = first - second, second - first
    return len(ours) == len(theirs) == 1 and min(ours)[0] == min(theirs)[0]
