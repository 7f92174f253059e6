"""Technologies that do the same job, so that choosing one speaks against the others."""

from typing import NamedTuple

from agent_recall_core.text.tokens import keywords
from agent_recall_rules.compile.vocabulary import built_in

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


class Family(NamedTuple):
    job: frozenset[str]
    names: frozenset[str]


def _family(job: str, names: str) -> Family:
    return Family(frozenset(keywords(job)), frozenset(keywords(names)))


FAMILIES = [
    *(_family(*line.split("=")) for line in _JOBS.strip().splitlines()),
    *(_family(_TOOL_JOBS, " ".join(filter(str.isalnum, family.names))) for family in built_in().families),
]
KNOWN = frozenset().union(*(family.names for family in FAMILIES))


def rivals_of(terms: frozenset[str]) -> list[str]:
    """The terms under which a decision for a rival may be indexed."""
    names = terms.union(*(family.names for family in FAMILIES if family.names & terms))
    others = (other for other, usual in SPELLINGS.items() if names.issuperset(keywords(usual)))
    return [*sorted(names - terms), *keywords(" ".join(others))]
