"""Programs and libraries, and which of them do the same job."""

from agent_recall_core.guards.language.words import word_set

# Choosing one member bans these commands of the others.
PROGRAM_FAMILIES = (
    {"npm": "npm", "pnpm": "pnpm", "yarn": "yarn", "bun": "bun install|add|remove|run"},
    {
        "pip": "pip install|uninstall",
        "uv": "uv add|sync|pip|remove",
        "poetry": "poetry",
        "pipenv": "pipenv",
        "pdm": "pdm",
        "conda": "conda install",
    },
    {"docker": "docker", "podman": "podman"},
    {"mvn": "mvn", "gradle": "gradle"},
    {"jest": "jest", "vitest": "vitest", "mocha": "mocha"},
    {"pytest": "pytest", "unittest": "unittest", "nose": "nosetests"},
    {"ruff": "ruff", "black": "black", "flake8": "flake8", "isort": "isort", "pylint": "pylint"},
    {"biome": "biome", "eslint": "eslint", "prettier": "prettier"},
    {"mypy": "mypy", "pyright": "pyright"},
    {"rg": "rg", "grep": "grep -r|-R"},
)
# Choosing one of these says nothing against the rest of its family.
COEXISTING = word_set("pip docker black flake8 isort pylint eslint prettier grep unittest conda")
PROGRAM_NAMES = {"ripgrep": "rg", "maven": "mvn", "homebrew": "brew", "opentofu": "tofu"}

PROGRAMS = word_set(
    """git gh glab npm pnpm yarn bun npx bunx deno node pip pip3 pipx uv uvx poetry pipenv pdm conda mamba
    python python3 python2 docker docker-compose podman kubectl helm terraform tofu pulumi
    ansible-playbook aws gcloud az gsutil vercel netlify flyctl heroku firebase wrangler supabase cdk
    prisma drizzle-kit alembic manage.py rails rake bundler cargo rustup mvn gradle gradlew dotnet
    composer artisan brew apt apt-get yum dnf pacman sudo rm rmdir mv cp chmod chown sed awk perl grep rg
    fd cat curl wget ssh scp rsync pkill killall systemctl crontab psql mysql sqlite3 mongosh redis-cli
    pg_dump pg_restore dropdb jest vitest mocha pytest unittest tox nox ruff black flake8 isort pylint
    mypy pyright biome eslint prettier tsc ts-node tsx nodemon pm2 nohup vim nano tmux dd xcodebuild
    flutter expo eas twine virtualenv nvm pyenv ngrok jq printenv bazel cmake turbo lerna dbt cypress
    playwright rspec rubocop sops nix ansible phpunit helmfile vault gpg"""
)
# Everyday words that are a program only before a subcommand or a flag, or after "use" or "run".
AMBIGUOUS_PROGRAMS = word_set("make just go find kill sleep bundle gem fly mix pod tail cd echo")
SCRIPT_TAKERS = word_set("make just run rake")
SUBCOMMANDS = word_set(
    """add am amend apply audit auth branch build cache checkout cherry-pick ci clean clone close commit
    compose config create db delete deploy destroy dev diff down downgrade drain drop edit exec fetch fix
    flush fmt format generate get image import init install issue lint lock login logs makemigrations
    merge migrate mod network patch pip plan pop pr prune publish pull push rebase release remove repo
    reset restart restore revert rm rmi rollback rollout run runserver s3 scale secret seed serve start
    stash state stop submodule switch sync system tag taint test tidy uninstall up update upgrade upload
    version volume worktree filter-branch clear check"""
)
# Whose subcommand it is when the program goes unsaid, as in "reset --hard".
GIT_SUBCOMMANDS = word_set("add branch checkout clean commit merge pull push rebase reset restore stash")

LIBRARY_FAMILIES = tuple(
    family.split()
    for family in (
        "moment date-fns dayjs luxon",
        "axios ky superagent node-fetch",
        "requests httpx aiohttp urllib",
        "pandas polars",
        "jest vitest mocha",
        "unittest pytest",
        "os.path pathlib",
        "argparse click typer",
        "zod yup joi",
        "redux zustand mobx jotai",
        "styled-components emotion tailwind",
        "enzyme testing-library",
    )
)
LIBRARIES = word_set(
    """lodash underscore jquery ramda bootstrap mui antd express fastify sequelize typeorm mongoose knex
    rxjs sinon chai puppeteer selenium numpy scipy matplotlib seaborn tensorflow torch flask fastapi
    sqlalchemy pydantic attrs pickle pytz loguru structlog psycopg2 boto3 lombok anyhow logrus testify
    gorm ioutil classnames uuid fastjson gson guava log4j react-icons core-js"""
).union(*LIBRARY_FAMILIES)
# Library names that are everyday words too.
AMBIGUOUS_LIBRARIES = word_set("moment requests click express emotion underscore bootstrap uuid")
