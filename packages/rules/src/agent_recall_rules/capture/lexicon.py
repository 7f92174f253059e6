"""Classes of words that play the same part in a rule, so that what is learnt of one holds for all."""

from agent_recall_rules.language.negation import NEVER, NOT, REFUSALS
from agent_recall_rules.language.phrases import word_set

# Names that are also everyday words (make, go, black, just) are left out.
TOOLS = word_set(
    """npm pnpm yarn bun npx pnpx bunx deno nvm fnm volta corepack pip pip3 pipx pipenv uv uvx poetry pdm
    conda mamba micromamba pyenv virtualenv venv hatch rye tox nox setuptools cargo rustup clippy rustfmt
    gofmt gofumpt goimports golangci maven mvn gradle gradlew sbt bazel cmake meson ninja composer bundler
    rbenv rvm nuget dotnet cocoapods brew homebrew apt dnf yum pacman nix mise asdf pytest unittest nose
    jest vitest mocha jasmine karma chai sinon cypress playwright puppeteer selenium enzyme rspec minitest
    junit mockito phpunit testify xunit nunit ruff flake8 pylint isort yapf autopep8 mypy pyright eslint
    tslint prettier biome oxlint stylelint rubocop ktlint swiftlint webpack vite rollup esbuild parcel
    babel swc tsc tsx turbo turborepo lerna nx gulp grunt docker podman nerdctl kubectl helm kustomize
    terraform tofu opentofu pulumi ansible vagrant jenkins travis circleci lodash underscore ramda jquery
    axios dayjs luxon momentjs redux zustand mobx jotai recoil tailwind bootstrap sass scss mui chakra
    shadcn antd zod yup joi formik prisma drizzle typeorm sequelize knex mongoose sqlalchemy alembic flyway
    liquibase hibernate lombok gorm pandas polars numpy matplotlib seaborn plotly httpx aiohttp urllib
    pydantic marshmallow loguru structlog winston pino logrus zap slog argparse typer pathlib anyhow
    thiserror tokio grep rg ripgrep fd sed awk jq curl wget sudo gh glab vim nano zsh powershell pwsh
    nodemon pm2 gunicorn uvicorn celery husky lefthook"""
)

# The cue words carry so much weight that their usual misspellings are put right.
_MISSPELLINGS = {
    "never": "nevr nver neever neve nevre nevar neverr nerver",
    "always": "allways alway alwasy alwyas alwys alwais alaways aways alwayz",
    "dont": "dnt dotn donot dony dnot doont",
    "please": "pls plz pleas plese",
    "use": "ues uze",
    "you": "u yuo",
    "before": "befor befoer",
    "remember": "remeber rember remmeber rememeber",
}
SPELLING = {typo: word for word, typos in _MISSPELLINGS.items() for typo in typos.split()}

_CLASSES = {
    "never": f"{' '.join(NEVER)} ever 永远 绝对 千万 一律 絶対 절대 forbidden banned prohibited",
    "always": """always siempre sempre toujours immer stets altijd zawsze alltid всегда завжди selalu luôn
        hamesha daima 始终 必须 务必 一定 统一 必ず 常に 항상 반드시 consistently""",
    "henceforth": """anymore future forward henceforth onwards désormais dorénavant künftig zukünftig
        adelante diante voortaan впредь bundan 以后 今后 往后 下次 今後 앞으로""",
    "whenever": "whenever every each anytime everytime everywhere anywhere 每次 凡是 所有 任何 毎回",
    "again": "again keep told twice times already repeatedly 又 老是 总是 说过",
    "not": " ".join([*NOT, *REFUSALS]),
    "now": """now today tonight yet once temporarily temporary currently moment until ahora agora jetzt
        maintenant сейчас пока 这次 暂时 今天 先 本次 临时 今回 이번""",
    "we": "we our us weve were ours team nous wir nosotros мы 我们 咱们 团队",
    "me": "i me my myself ill im id mine 我 自己",
    "you": "you your youre youve yourself 你",
    "this": "this that it these those here 这个 这里 那个",
    "place": "repo repository project codebase monorepo workspace machine shop 项目 仓库",
    "custom": """rule rules convention conventions policy standard style habit prefer preference remember
        general default 规矩 规范 约定 习惯 记住 原则""",
    "modal": "should must shall needs has supposed 应该 需要",
    "product": """user users customer customers admin admins visitor visitors player players guest guests app
        page button form screen modal cart order orders account invoice dashboard 用户 页面 按钮 订单""",
    "git": """commit commits committing push pushing pushed merge merging merges rebase rebasing amend squash
        stash branch branches main master pr prs deploy deploying deploys release publish 提交 推送 合并""",
    "edit": """edit editing touch touching modify modifying change changing delete deleting remove overwrite
        rewrite reformat 修改 改 动 删""",
    "use": "use using uses usa usar usamos utilise benutze verwende используй 用 使用",
    "ask": "ask asking confirm permission approval approve telling 问 确认",
    "question": "why what how where which who 为什么 怎么 什么 吗",
    "instead": "instead rather over only 只",
}
WORD_CLASS = {word: f"<{name}>" for name, members in _CLASSES.items() for word in members.split()}
LASTING_CLASSES = ("<never>", "<always>", "<henceforth>")
