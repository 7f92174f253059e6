"""Things that developers do, and the commands that do them. Commands are separated by `;`."""

_JS = "npm|pnpm|yarn|bun"
_PR = "pr|pull request|mr|merge request"
_PACKAGE = "dependency|package|library|crate|gem"
_DATABASE = "database|schema|data"
_RUN = "run|apply|execute|start|launch|do"
_ADD_PACKAGE = (
    f"{_JS} install|add *;pip install * !.;uv|poetry|pdm|cargo|bundle add;uv pip install * !.;go get;"
    "composer require;gem|pipenv|conda install *;dotnet add package"
)
_MIGRATE = (
    "prisma migrate dev|deploy|reset !--create-only;prisma db push;alembic upgrade|downgrade;"
    "manage.py|flyway|drizzle-kit|artisan migrate;"
    "rails|rake db:migrate|db:rollback;knex migrate:latest|migrate:up;"
    "sequelize|sequelize-cli db:migrate;typeorm migration:run;flask db upgrade;goose|dbmate|migrate up;"
    "diesel migration run;sqlx migrate run;mix ecto.migrate;"
    f"supabase db push;{_JS}|make|just migrate|db:migrate"
)
_DEPLOY = (
    f"{_JS}|make|just deploy|deploy:*|deploy-*;deploy|deploy.*|deploy-*;vercel --prod;kubectl apply;"
    "vercel|netlify|fly|firebase|wrangler|serverless|cdk|sam|gcloud|kamal|cap|eb deploy;helm install|upgrade;"
    "terraform apply;pulumi|railway up;git push heroku"
)
_SERVE = (
    f"{_JS} dev|start|serve|dev:*;next|nuxt|astro|vite|wrangler|fastapi dev;"
    "vite !build !optimize;ng|hugo|jekyll serve;"
    "manage.py runserver;flask run;uvicorn|gunicorn|nodemon|http.server;rails server;artisan serve;"
    "make|just dev|serve|run;mix phx.server"
)
_TEST = (
    f"{_JS} test|test:*;pytest|jest|vitest|rspec|tox|phpunit|mocha;"
    "go|cargo|make|mvn|gradle|dotnet|playwright test"
)

ACTIONS = {
    "commit$|make commit$|create commit$|auto-commit|auto commit": "git commit",
    "push$|push commit$|push code|git push$": "git push",
    "force push|force-push|push force|push with force|forcepush": "git push --force",
    "with lease|force-with-lease": "git push --force-with-lease",
    "amend|amend commit": "git commit --amend",
    "rebase$": "git rebase !--abort;git pull --rebase",
    "squash$|squash commit|squash merge|squash-merge": "git merge --squash;gh pr merge --squash",
    "rewrite + history|commit": (
        "git rebase !--abort;git commit --amend;git push --force;git filter-branch|filter-repo"
    ),
    "hard reset|hard-reset|reset hard": "git reset --hard",
    "stash$": "git stash !list !show",
    "cherry-pick|cherry pick": "git cherry-pick",
    "merge$": "git merge !--abort;gh pr merge",
    "merge commit": "git merge !--ff-only !--abort !--squash;gh pr merge --merge",
    f"merge + {_PR}": "gh pr merge;glab mr merge",
    f"open|create|raise|submit|make + {_PR}": "gh pr create;glab mr create",
    f"close + {_PR}": "gh pr close;glab mr close",
    f"approve + {_PR}": "gh pr review --approve;glab mr approve",
    f"comment|reply + {_PR}|issue|github": "gh pr|issue comment;gh pr review --comment",
    "close + issue|ticket": "gh issue close",
    "open|create|file + issue": "gh issue create",
    "create branch|new branch|make branch": "git checkout -b;git switch --create",
    "switch branch|change branch": "git switch;git checkout * !-- !.",
    "delete|remove + branch": "git branch --delete;git branch -D;git push --delete",
    "tag$|create tag|tag release|push tag|git tag": "git tag * !--list;git push --tags",
    "discard|throw away|wipe|revert + change|uncommitted|work": (
        "git reset --hard;git checkout --;git checkout .;git restore !--staged;git clean --force"
    ),
    "skip|bypass|disable + hook|pre-commit|husky": (
        "git --no-verify;HUSKY=0 git;SKIP=* git;git -c=core.hooksPath=*"
    ),
    "stage everything|add everything|stage all|add all file": "git add --all;git add .;git commit --all",
    "change|edit|touch|modify + git config": "git config * * !--get",
    "publish$|release$|cut release|create release|publish package|publish release|publish to": (
        f"{_JS}|cargo|poetry|uv|hatch|lerna|changeset publish !--dry-run;twine upload;gem push;"
        f"gh release create;{_JS}|make release"
    ),
    "bump + version": "npm|poetry version *;bumpversion|bump2version",
    "deploy$|deployment$|ship$|deploy to|deploy app|deploy service": _DEPLOY,
    f"add|install|introduce|pull in|bring in + {_PACKAGE}": _ADD_PACKAGE,
    "new dependency|new package|new library|install$": _ADD_PACKAGE,
    f"upgrade|update|bump + {_PACKAGE}": (
        f"{_JS}|cargo|poetry|bundle|composer update|upgrade;pip install --upgrade;uv --upgrade;go get -u;ncu;"
        f"{_JS} *@latest"
    ),
    "install|package + global|globally|system-wide|system python": (
        "npm|pnpm|bun install|add --global;yarn global add;"
        "sudo pip|pip3;pip install --user|--break-system-packages"
    ),
    f"{_RUN} + migration": _MIGRATE,
    "migrate$|migrate database": _MIGRATE,
    f"reset|drop|wipe|delete|nuke|truncate|recreate + {_DATABASE}": (
        "prisma migrate reset;prisma --force-reset;"
        "rails|rake db:reset|db:drop;dropdb;manage.py flush|reset_db;"
        "supabase db reset;artisan migrate:fresh|db:wipe;"
        f"{_JS}|make db:reset|db-reset|reset-db;mix ecto.reset"
    ),
    "seed$|reseed|seed database|seed script": (
        f"prisma db seed;rails|rake|artisan db:seed;{_JS}|make seed|db:seed;seed.*|seeds.*"
    ),
    "dev server|development server|dev-server|devserver": _SERVE,
    "start|run|launch|restart|spin up + server|app$|backend$|frontend$": _SERVE,
    "restart + service|container|nginx|systemd|daemon": (
        "systemctl|service|pm2|docker restart;docker compose restart"
    ),
    "kill + process|port|server|node": "kill|pkill|killall|kill-port;fuser -k",
    "run test$": _TEST,
    "e2e|end-to-end|playwright test|cypress test + run|myself|slow": (
        f"playwright test;cypress run;{_JS}|make *e2e*;pytest *e2e*"
    ),
    "integration test + run|myself": f"{_JS}|make|pytest *integration*",
    "suite|all test|whole test|full test + run": (
        f"pytest !* !-k;{_JS} test !*.* !-t;jest !*;vitest !*.*;go test ./..."
    ),
    "watch mode": "* --watch|--watchAll;vitest !run !--run",
    "update|regenerate + snapshot": (
        f"jest|vitest|{_JS} -u|--updateSnapshot;* --update-snapshots|--snapshot-update"
    ),
    "build$|run build|rebuild$": f"{_JS}|cargo|go|make|next|vite|gradle build",
    "build + image": "docker build;docker buildx build;docker compose build",
    "push + image|registry": "docker push;docker --push",
    "prune|cleanup + docker|image|container": "docker prune",
    "prune$": "docker prune",
    "flush|wipe|clear + redis": "redis-cli flushall|flushdb|FLUSHALL|FLUSHDB",
    "decrypt": "sops -d|--decrypt;sops|ansible-vault decrypt;gpg|age -d|--decrypt",
    "dump|print|list + environment|env var": "printenv !*;env !*;export -p",
    "downgrade|rollback|roll back + migration|alembic|database": "alembic downgrade;rails|rake db:rollback",
    "fake + migration": "manage.py migrate --fake|--fake-initial",
    "skip + maven|mvn": "mvn -DskipTests|-Dmaven.test.skip",
    "privileged": "docker|podman --privileged",
    "disable|turn off|skip|ignore + cert|certificate|tls|ssl": "curl --insecure;wget --no-check-certificate",
    "delete|remove + remote branch": "git push --delete",
    "change|edit|touch|modify + crontab": "crontab !-l",
    "change|edit|modify|grant + iam": "gcloud *-iam-policy-binding|set-iam-policy;aws iam attach-*|put-*",
    "update|bump + flake": "nix flake update",
    "kill by name|kill process by name": "pkill|killall",
    "system gradle|global gradle": "gradle",
    "delete|remove|wipe|prune|destroy + volume": "docker volume rm|prune;docker down|prune --volumes",
    "delete + pod|namespace|cluster|kubernetes": "kubectl delete",
    "destroy|tear down + infra|infrastructure|terraform|stack|resource": "terraform|pulumi|cdk destroy",
    "apply + terraform|infra|infrastructure": "terraform apply",
    "delete|remove + bucket|s3": "aws s3 rm|rb;aws s3 sync --delete;gsutil rm",
    "formatter|reformat|run format|auto-format": (
        "prettier --write;black !--check;ruff format !--check;"
        f"gofmt -w;cargo fmt !--check;{_JS}|make format|fmt"
    ),
    "pipe + shell|bash|sh": "curl|wget | sh|bash|zsh",
    "curl|wget + pipe|into bash|into sh|to bash|to sh": "curl|wget | sh|bash|zsh",
    "as root|root privilege": "sudo|su|doas",
    "delete file$|remove file$|delete anything$|delete$": "rm|unlink;git rm;find -delete",
    "sed|awk|perl + edit|modify|in place|in-place|change": "sed --in-place;perl -i;awk -i",
    "trigger|rerun|re-run + workflow|ci|pipeline": "gh workflow run;gh run rerun",
    "connect|touch|query|access + production database": "psql|mysql|mongosh|redis-cli|pgcli|sqlcmd",
}

SQL_CLIENTS = "psql|mysql|mariadb|sqlite3|sqlcmd|pgcli|duckdb|clickhouse-client"
SQL = {
    "drop + table|database|column|schema": ["drop table", "drop database", "drop schema", "drop column"],
    "truncate": ["truncate"],
    "delete from|delete row|delete record": ["delete from"],
}
ENVIRONMENTS = {"production": ["prod", "production", "prd"], "staging": ["staging"]}

AGENT_TOOLS = {
    "subagent$|sub-agent$|spawn agent|task tool|agent tool": ["Agent"],
    "web search|search web|websearch|search online|search internet|google$": ["WebSearch"],
    "webfetch|fetch url|fetch page|web fetch": ["WebFetch"],
    "browse|internet$|go online": ["WebFetch", "WebSearch"],
    "todowrite|todo list|todo tool": ["TodoWrite"],
    "comment|reply + github|pr|issue": ["mcp__*github*__add*comment*"],
    "notebookedit": ["NotebookEdit"],
    "post|send|message|write|reply + slack": ["mcp__*slack*__*post*", "mcp__*slack*__*send*"],
    "send + email|mail": ["mcp__*mail*__*send*", "mcp__*__send*mail*"],
    "create|open|file + jira|linear|ticket": ["mcp__*__create*issue*", "mcp__*__*create*ticket*"],
    f"merge + {_PR}": ["mcp__*__merge_pull_request"],
    f"open|create|raise|submit|make + {_PR}": ["mcp__*__create_pull_request"],
}
