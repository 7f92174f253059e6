"""Libraries, and which of them do the same job."""

from agent_recall_core.guards.language.words import word_set

# Choosing a member bans the others. Those after a bar ban nothing, since they often live beside the rest.
_FAMILIES = """
date-fns dayjs luxon | moment
ky superagent got | axios node-fetch
httpx aiohttp | requests urllib urllib3
polars | pandas
vitest jest mocha |
pathlib | os.path
click typer | argparse optparse
zod yup joi valibot |
zustand mobx jotai recoil | redux react-redux @reduxjs/toolkit
pinia | vuex
tailwind | styled-components emotion
testing-library | enzyme
lucide-react react-icons heroicons fortawesome |
react-hook-form formik |
@tanstack/react-query swr |
antd mui chakra-ui mantine |
prisma drizzle-orm typeorm sequelize kysely |
fastify koa hono | express
pino winston bunyan |
playwright puppeteer selenium cypress |
recharts chart.js echarts highcharts |
structlog loguru |
zoneinfo | pytz
psycopg asyncpg | psycopg2
jackson gson fastjson moshi |
slog zap zerolog logrus |
tokio async-std |
riverpod flutter_bloc getx |
hilt koin |
coil glide picasso |
xunit nunit mstest |
serilog nlog log4net |
rspec minitest |
faraday httparty |
sidekiq resque delayed_job |
"""
_ROWS = [row.partition("|") for row in _FAMILIES.strip().splitlines()]
LIBRARY_FAMILIES = tuple(chosen.split() + others.split() for chosen, _, others in _ROWS)
EXCLUSIVE_LIBRARIES = word_set(" ".join(chosen for chosen, _, _ in _ROWS))

LIBRARIES = word_set(
    """lodash lodash-es underscore jquery ramda bootstrap mongoose knex rxjs sinon chai classnames clsx
    uuid core-js immer bluebird request react-router framer-motion d3 graphql apollo socket.io dotenv
    chalk numpy scipy matplotlib seaborn plotly tensorflow torch keras sklearn flask fastapi django
    sqlalchemy pydantic attrs marshmallow pickle boto3 celery arrow pendulum dateutil six langchain openai
    anthropic beautifulsoup4 bs4 lxml tqdm subprocess lombok guava log4j joda mockito rxjava retrofit
    okhttp anyhow thiserror serde reqwest chrono testify gorm gin ioutil cobra viper boost alamofire
    newtonsoft automapper mediatr moq dapper fluentassertions powermock hamcrest hutool rxswift snapkit
    butterknife gevent eventlet nltk theano xgboost statsmodels lazy_static once_cell openssl-sys
    guzzle nokogiri"""
).union(*LIBRARY_FAMILIES)
# Library names that are everyday words too.
AMBIGUOUS_LIBRARIES = word_set(
    """moment requests request click express emotion underscore bootstrap uuid got arrow six boost chalk zap
    gin recoil apollo graphql dotenv subprocess openai anthropic"""
)
# A file may use these through an import that it already has.
USED_UNIMPORTED = word_set("os.path ioutil pickle requests axios pytz subprocess")
# A library as people say it, and as it is imported.
IMPORT_NAMES = {
    "lodash": ["lodash", "lodash-es"],
    "redux": ["redux", "react-redux", "@reduxjs/toolkit"],
    "momentjs": ["moment"],
    "material-ui": ["mui", "material-ui"],
    "chakra": ["chakra-ui"],
    "lucide": ["lucide-react"],
    "fontawesome": ["fortawesome"],
    "drizzle": ["drizzle-orm"],
    "getx": ["get", "package:get"],
    "pytorch": ["torch"],
    "scikit-learn": ["sklearn", "scikit-learn"],
    "beautifulsoup": ["bs4", "beautifulsoup4"],
    "tailwind": ["tailwind", "tailwindcss"],
    "react-query": ["@tanstack/react-query", "react-query"],
}
