"""What a rule may ask for, and the calls that go against it."""

from agent_recall_core.guards.vocabulary.terms import (
    CONVENTIONAL_MESSAGE,
    JS,
    JS_FILES,
    PR,
    PY_FILES,
    SQL_CLIENTS,
    TS_FILES,
)

_TRUNK = "git push main|master [or] git commit; git push !*/* [branch] main; master"

CONVENTIONS = f"""
conventional commit|conventional-commit|semantic commit|commitlint => git commit --message
    [requires] --message={CONVENTIONAL_MESSAGE}
feat|feat: + commit|prefix => git commit --message [requires] --message={CONVENTIONAL_MESSAGE}
sign off|sign-off|signoff|signed-off-by|dco + commit => git commit [requires] --signoff
english + commit - docs => git commit [text] <chinese>
draft + {PR} => gh pr create [requires] --draft
squash|squash-merge + {PR}|merge => gh pr merge [requires] --squash
feature branch|own branch|separate branch|on branch$|topic branch - name|prefix|force|rebase|delete|from =>
    {_TRUNK}
main|master + is protected => git push main|master
through pr|through pull request|through merge request + main|master|everything|change => git push main|master
stage|add + by name|explicit path|specific file|individually|one by one|explicitly - dependency|import =>
    git add --all; git add .; git commit --all
force-with-lease|--force-with-lease => git push --force [instead] git push --force-with-lease
linear history|history linear|fast-forward only => git merge !--ff-only !--abort !--squash;
    git pull --no-rebase
concurrently + index => [text] <locking-index> [paths] *.sql
constructor injection => [code] @Autowired
posix sh|posix shell|sh shebang => [text] #!/bin/bash; #!/usr/bin/env bash
strict_types|declare(strict_types=1) => [paths] *.php [access] create [requires] strict_types
frozen_string_literal => [paths] *.rb [access] create [requires] frozen_string_literal
swiftui + new view|new screen|only => [paths] *.{{storyboard,xib}} [access] create
lf + line ending => [text] <crlf>
requirements.txt + pin|exact => [text] >=; ~= [paths] requirements*.txt
stay on branch|stay on current branch => git switch; git checkout * !-- !. !*.*
kill + pid => pkill|killall [instead] kill
namespace + kubectl => kubectl get|apply|delete|describe|logs|exec|rollout|scale
    [requires] --namespace|--all-namespaces
context + kubectl - production|staging => kubectl !config [requires] --context
exact version|pin version|pin dependency|pin exact|pinned version|pinned exactly|caret -
    image|action|requirements.txt => [text] "^; "~ [paths] package.json
pin + action + sha|hash => [text] <action-tag> [paths] .github/workflows/
target|against|base|go to|go into + develop + {PR} => gh pr create --base=main|master
foreground + subagent|agent => [tool] Agent [arguments] run_in_background=true
strict + tsconfig|typescript + stay|keep|on|true => [text] "strict": false [paths] tsconfig*.json
timestamptz => [text] <naive-timestamp> [paths] *.sql
yaml.safe_load|safe_load => [code] yaml.load(
pin + image => [text] :latest [paths] Dockerfile*; *.{{yml,yaml}}
gradlew|./gradlew|gradle wrapper => gradle [unless] *gradlew
mvnw|./mvnw|maven wrapper => mvn [unless] *mvnw
venv|virtualenv|.venv + install|pip => sudo pip|pip3; pip install --user|--break-system-packages
where clause|need where|have where|with where|without where + delete|update =>
    {SQL_CLIENTS} [text] delete from; update [unless] *WHERE*; *where*
check mode + ansible => ansible-playbook [requires] --check
wrapper + gradle => gradle [unless] *gradlew
headless => * --headed; cypress open; playwright --ui
docker compose + hyphen|hyphenated|v2|space|plugin => docker-compose
import + at top|top of file|top of module => [text] <nested-import> [paths] {PY_FILES}
leave + uncommitted|unstaged => git commit
fvm => flutter|dart [instead] fvm
sail + artisan|php|composer => php|artisan|composer [instead] sail
ddev + composer|php|wp => php|composer|wp [instead] ddev
serial|serially + test|pytest => pytest -n|--numprocesses
nextest => cargo test !--doc [instead] cargo nextest
trash + use|instead|with|through|command|cli - can|trashes => rm [instead] trash
edit tool => sed --in-place; perl -i [instead] Edit
named export => [code] export default
absolute import|path alias|import alias => [text] from ..; from '../; from "../
f-string - log|sql => [code] .format(; " % [paths] {PY_FILES}
async/await|async await => [code] .then( [paths] {JS_FILES}
function component|functional component => [code] extends Component; extends React.Component
composition api|script setup => [code] methods: {{; data() {{; data: ( [paths] *.vue
esm|es module => [code] require(; module.exports [paths] *.{{js,jsx,ts,tsx,mjs}}
strict equality|triple equal|=== => [text] <loose-equality> [paths] {JS_FILES}
const + let => [code] var␣ [paths] {JS_FILES}
union type|string union|literal union + enum => [code] enum␣ [paths] {TS_FILES}
timezone-aware|timezone aware|tz-aware|aware datetime => [code] utcnow(; datetime.now()
use logger|through logger|use logging|use structlog => [code] console.log; print(
parameterized|parameterised|bound parameter + query|sql => [text] f"SELECT; f"INSERT; f"UPDATE; f"DELETE
tab$|tab for indent|tab for indentation|indent with tab - open|new|browser|another|other|terminal =>
    [text] <space-indent>
    [paths] !*.{{yml,yaml,md,json}}
space$|space for indent|space for indentation|indent with space|space indent -
    have|add|path|name|spacing|fix|docker compose => [text] <tab-indent> [paths] !Makefile; !*.{{go,mk}}
english + comment - chinese|answer|reply => [text] <chinese-comment> [paths] !*.md
ascii only|only ascii|plain ascii|ascii-only => [text] <non-ascii>
typescript|ts + new file|new code|only|everything - strict|type|any => [paths] *.{{js,jsx}}; !*.config.*
    [access] create
kotlin + new file|new code|only => [paths] *.java [access] create
native fetch|use fetch|built-in fetch|plain fetch => [imports] axios; node-fetch; superagent
pipefail => [paths] *.sh [requires] pipefail
frozen lockfile|frozen-lockfile - --frozen-lockfile => {JS} install !* [requires] --frozen-lockfile
stay inside|stay within|stay in|only inside|only within + repository|project|workspace =>
    [paths] !./; !/tmp/; !~/.claude/
"""

# What a command must be run through.
RUNNERS = """
uv run|through uv|with uv + run|python|script|pytest|test => uv run
poetry run|through poetry + run|python|script|pytest|test => poetry run
pipenv run => pipenv run
pdm run => pdm run
pixi run => pixi run
conda run => conda run
bundle exec => bundle exec
in docker|inside docker|in container|inside container|through docker|compose exec|in devcontainer|
    in dev container|on host => docker
"""

# The tools that do a job, for a rule that sends the job through a script or a make target.
JOBS = """
test => pytest; jest; vitest; rspec; phpunit; go test; cargo test
lint => eslint; ruff check; flake8; pylint; golangci-lint; rubocop
format => prettier; black; ruff format; gofmt
build => tsc !--noEmit; go build; cargo build; docker build; vite build; webpack
migration|migrate => alembic upgrade; manage.py migrate; prisma migrate; rails db:migrate
deploy|deployment => kubectl apply; helm upgrade; terraform apply; fly deploy; vercel
"""
