"""Tables of what excludes what: products for one job, values of one setting, and words of opposite sense.

The tools that a rule can choose among come from the rules' vocabulary.
"""

from functools import cache
from typing import NamedTuple

from agent_recall_core.text.tokens import keywords, terms, words

SPELLINGS = {
    "postgresql": "postgres",
    "mongo": "mongodb",
    "restful": "rest",
    "k8s": "kubernetes",
    "vuejs": "vue",
    "reactjs": "react",
    "tailwindcss": "tailwind",
    "authentication": "auth",
    "db": "database",
}

# The words for the job, then the names.
_JOBS = """
database store storage data 数据库 存储 = postgres mysql mariadb sqlite mongodb dynamodb cockroachdb firestore
api endpoint style 接口 风格 = rest graphql grpc trpc soap
auth login provider 认证 登录 鉴权 = clerk auth0 okta keycloak cognito nextauth
auth session login 认证 登录 = jwt cookies
frontend ui framework 前端 框架 = react vue svelte angular solidjs
backend web api framework server 后端 框架 = django flask fastapi rails laravel nestjs fastify
orm database = prisma drizzle typeorm sequelize
cloud host deploy 部署 托管 = aws gcp azure vercel netlify heroku
queue message broker 消息队列 = kafka rabbitmq sqs nats pulsar
cache 缓存 = redis memcached valkey
payment billing 支付 = stripe paypal paddle adyen braintree
search engine 搜索 = elasticsearch opensearch meilisearch typesense algolia solr
bundler build 打包 构建 = webpack vite parcel rspack
style css 样式 = tailwind sass
browser e2e test 测试 = playwright cypress selenium puppeteer
infrastructure 基础设施 = terraform pulumi cloudformation
language code 语言 = typescript javascript
indent indentation 缩进 = tabs spaces
license 许可证 协议 = mit gpl agpl bsd
architecture 架构 = monolith microservices
"""
_TOOL_JOBS = "package manager install dependency library test lint format 依赖 安装 测试 包管理"
# Unlike products these are everyday words, so they conflict only where all else is the same.
_VALUES = """
public 公开 / private internal 私有
sync synchronous 同步 / async asynchronous 异步
required mandatory 必填 必选 / optional 可选 选填
before / after
soft 软 逻辑 / hard 硬 物理
server·side 服务端 / client·side 客户端
dark 深色 暗色 / light 浅色 亮色
free 免费 / paid 收费 付费
manual manually 手动 / automatic automatically 自动
stateful 有状态 / stateless 无状态
ascending 升序 向上 / descending 降序 向下
utc / local·time 本地时间
integer 整数 / float 浮点数
monorepo 单仓库 / separate·repo polyrepo 多仓库
snake·case / camelcase / pascalcase / kebab·case
single·quote 单引号 / double·quote 双引号
english 英文 英语 / chinese 中文
hourly 每小时 / daily 每天 / weekly 每周 / monthly 每月 / yearly 每年
monday 周一 / tuesday 周二 / wednesday 周三 / thursday 周四 / friday 周五 / saturday 周六 / sunday 周日
red 红色 / blue 蓝色 / green 绿色 / yellow 黄色 / purple 紫色 / black 黑色 / white 白色
python / golang / rust / java / kotlin / ruby / php / elixir / node nodejs
github·actions / gitlab·ci / jenkins / circleci
tailwind / styled·components / css·modules
阿里云 / 腾讯云 / 华为云
"""
# These keep two statements apart, but are too common to show that they conflict.
_ANTONYMS = """
enable on / disable off
allow accept permit / deny reject block refuse
increase raise more higher / decrease reduce less fewer lower
include add keep / exclude remove drop delete
fast faster quick speed / slow slower
good better best help improve / bad worse worst hurt harm harmful
safe / dangerous risky
large larger big bigger long longer / small smaller short shorter
early / late
useful / useless
easy easier / hard harder
cheap / expensive
true / false
prevent fix / cause
succeed pass work / fail break
high / low
前 / 后
启用 开启 打开 / 禁用 关闭 停用
允许 / 拒绝
增加 提高 提升 增大 / 减少 降低 减小
快 / 慢
好 / 坏 差
多 / 少
大 / 小
高 / 低
长 / 短
安全 / 危险
成功 / 失败
保留 添加 / 删除 移除
有用 有益 / 有害
"""
# The longest first, since one spelling may be part of another.
_VALUE_OF = sorted(
    (
        (spelling.replace("·", " "), (group, value))
        for group, line in enumerate(_VALUES.strip().splitlines())
        for value, spellings in enumerate(line.split("/"))
        for spelling in spellings.split()
    ),
    key=lambda entry: -len(entry[0]),
)

Values = frozenset[tuple[int, int]]
"""Each as the number of its group, and its own number there."""


class Family(NamedTuple):
    job: frozenset[str]
    names: frozenset[str]


def _family(job: str, names: str) -> Family:
    return Family(frozenset(keywords(job)), frozenset(keywords(names)))


@cache
def families() -> list[Family]:
    from agent_recall_rules.compile.vocabulary import built_in  # Slow, and a digest never needs it.

    products = [_family(*line.split("=")) for line in _JOBS.strip().splitlines()]
    tools = [_family(_TOOL_JOBS, " ".join(filter(str.isalnum, each.names))) for each in built_in().families]
    return products + tools


@cache
def known_names() -> frozenset[str]:
    return frozenset().union(*(family.names for family in families()))


def rivals_of(chosen: frozenset[str]) -> list[str]:
    """The terms under which a decision for a rival may be indexed."""
    names = chosen.union(*(family.names for family in families() if family.names & chosen))
    others = (other for other, usual in SPELLINGS.items() if names.issuperset(keywords(usual)))
    return [*sorted(names - chosen), *keywords(" ".join(others))]


def take_values(text: str) -> tuple[Values, str]:
    """The values that a text names, and its other words."""
    found, rest = set(), f" {' '.join(words(text.lower()))} "
    for spelling, value in _VALUE_OF:
        for form in (f" {spelling} ", f" {spelling}s ") if spelling.isascii() else (spelling,):
            if form in rest:
                found.add(value)
                rest = rest.replace(form, " ")
    return frozenset(found), rest


def swaps_a_value(first: str, second: str) -> bool:
    """Whether two texts differ in one value and in nothing else."""
    (ours, our_rest), (theirs, their_rest) = take_values(first), take_values(second)
    return values_exclude(ours, theirs) and keywords(our_rest) == keywords(their_rest)


def values_exclude(first: Values, second: Values) -> bool:
    """Whether they differ in one value. With two, one is a condition: red on Monday, blue on Friday."""
    ours, theirs = first - second, second - first
    return len(ours) == len(theirs) == 1 and min(ours)[0] == min(theirs)[0]


def are_antonyms(first: set[str], second: set[str]) -> bool:
    """Whether a term of each set stands on another side of one group."""
    for sides in _sides_of_groups():
        ours = {place for place, side in enumerate(sides) if side & first}
        theirs = {place for place, side in enumerate(sides) if side & second}
        if ours and theirs and len(ours | theirs) > 1:
            return True
    return False


@cache
def _sides_of_groups() -> list[list[set[str]]]:
    groups = [line.split("/") for line in (_VALUES + _ANTONYMS).splitlines() if line]
    return [[_single_terms(side) for side in group] for group in groups]


def _single_terms(side: str) -> set[str]:
    """The last term of a word is its stem, or the whole of a Chinese word of up to two characters."""
    return {terms(word)[-1] for word in side.split() if word.isalpha() and (word.isascii() or len(word) <= 2)}
