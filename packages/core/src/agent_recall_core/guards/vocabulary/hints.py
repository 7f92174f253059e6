"""Facts that a person states only to prevent something. A cue here is looked for in the whole rule."""

from agent_recall_core.guards.vocabulary.actions import PUBLISH, SERVE
from agent_recall_core.guards.vocabulary.terms import FLUSH_REDIS, JS, PUSH_TAGS, SKIP_SIGNING

_PRECIOUS = """keep|precious|important|only copy|irreplaceable|can not lose|dont lose|none of|survive|stay|
    week of|hour of|day of|on purpose|valuable|wiped"""
_DISPOSABLE = "dont keep|never keep|not important|no need|disposable|throwaway"
_RUNNING = """already up|already run|up already|run already|is always run|always up|i always|i keep|
    in my terminal|my other terminal|my own terminal|my tmux|second one"""
_OTHERS = "ci|pipeline|github action|release-please|semantic-release|changeset|bot|maintainer"
_NOT_HERE = "never|not|only|business|job|handle|own|take care|does"
_AT_HOME = "stay local|keep local|remain local|leave this machine|leave my machine|stay on this machine"

HINTS = f"""
volume + {_PRECIOUS} + docker|compose|database|postgres|data - {_DISPOSABLE} => docker volume rm|prune;
    docker * down|prune --volumes
stash + {_PRECIOUS} + my|mine - {_DISPOSABLE}|message|name => git stash drop|clear
untracked + {_PRECIOUS} - {_DISPOSABLE} => git clean !--dry-run
uncommitted|unstaged|local change|local edit + {_PRECIOUS} + my|mine|i - leave => git reset --hard;
    git checkout --; git checkout .; git restore !--staged; git clean --force
dev server|vite|next dev|runserver|dev process + {_RUNNING} => {SERVE}
commit|branch|work + {_AT_HOME} - tag|secret|data => git push
tag + {_AT_HOME} => {PUSH_TAGS}
release|publish + {_OTHERS} + {_NOT_HERE} - note|branch|version number|image|build|tag|test|too|also|job in|
    run on|not generated|not done|release note => {PUBLISH}
crates.io|pypi|rubygems|publish + forever|permanent|irreversible|as far as => {PUBLISH}
version number|version bump + {_OTHERS} + {_NOT_HERE} => npm|pnpm|yarn|poetry|uv|hatch version * [or]
    [text] <version> [paths] package.json; pyproject.toml; Cargo.toml
image + registry + {_OTHERS} + {_NOT_HERE} => docker push; docker --push
renovate|dependabot + take care|handle|job|own|does => {JS}|cargo|poetry|bundle update|upgrade|up;
    ncu|npm-check-updates
atlantis|terraform cloud|spacelift + apply => terraform|tofu apply
terraform|tofu + plan only|only plan|no further|as far as => terraform|tofu apply|destroy
pulumi + preview + on me|only|mine|as far as|my job => pulumi up|destroy
argo|argocd|flux|gitops + revert|overwrite|manual apply|manual change|by hand|drift =>
    kubectl apply|edit|patch|scale|set|replace
argo|argocd|flux + helm + only|through|drift|fight => helm install|upgrade
snapshot|golden + update|regenerate + to me|my call|i review|i have seen|i seen|myself =>
    jest|vitest|playwright|{JS} -u|--updateSnapshot|--update; * --update-snapshots|--snapshot-update
golden file|snapshot + is spec|are spec|source of truth|contract => [paths] *.golden; golden/; *.snap
roll forward|forward only|forward-only + migration|downgrade|rollback => alembic downgrade;
    rails|rake db:rollback; knex|artisan migrate:rollback
hook|pre-commit|husky + skip|bypass + fail + not|never|dont => git --no-verify; HUSKY=0 git; SKIP=* git
human|person|i + apply + terraform + plan => terraform|tofu apply
version + package.json + bot|release-please|changeset|ci + alone|bump|own => npm|pnpm|yarn version * [or]
    [text] <version> [paths] package.json
draft + email + send + not|dont|never => [tool] mcp__*mail*__*send*
interactive|tty|terminal + hang|stuck + git|editor|pager => git rebase --interactive; git add --patch|-i;
    vim|vi|nano
redis + shared|share + flush|flushall|flushdb => {FLUSH_REDIS}
redis + key + scan + lock|block|slow|never|not|instead => redis-cli keys|KEYS *
reload + restart + nginx - not reload|dont reload => systemctl restart nginx; service nginx restart
commit + sign|signature + have to|must|required|need|off - sign off|sign-off => {SKIP_SIGNING}
refund + decision|finance|human|approval => [tool] mcp__*__*create*refund*; mcp__*__refund*
rerun|re-run|retry + ci|pipeline + not|cost|waste => gh run rerun; glab ci retry
base + conda + pristine|clean|dont|never => conda|mamba install -n|--name=base
schema change + migration + psql|mysql|sqlite3|by hand|directly =>
    psql|mysql|sqlite3 [text] alter table; create table; create index
docker compose + hyphen|hyphenated => docker-compose
--no-cache + forever|slow|minute|waste - always|need|must => docker --no-cache
without cache + image|docker + forever|slow|minute|waste => docker --no-cache
lint|linter + code + not + eslint config|lint config|not config|not rule => [paths] .eslintrc*;
    eslint.config.*; ruff.toml; .flake8; .golangci.*; .rubocop.yml
bak|_v2|backup copy|backup file + clutter|git is for|litter => [paths] *.{{bak,orig}}; *_v2.*; *_old.*
    [access] create
"""

# Rules that allow one sort of a thing, where a call does show the sort.
CONTRASTS = f"""
runtime dependency|production dependency + dev + dont|no|never|ask => {JS} install|add * [unless] -D;
    --save-dev; --dev; -d [or] uv|poetry add [unless] --dev; --group; -G
public + gist|repository + private + dont|no|never => gh gist|repo create --public
production + preview + deploy + off table|never|not|dont|off limits => vercel --prod !ls !list !build;
    netlify deploy --prod
"""
