"""Programs, and which of them do the same job."""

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
    {"conda": "conda install|create", "mamba": "mamba", "micromamba": "micromamba", "pixi": "pixi"},
    {"docker": "docker", "podman": "podman", "nerdctl": "nerdctl"},
    {"mvn": "mvn", "gradle": "gradle"},
    {"jest": "jest", "vitest": "vitest", "mocha": "mocha"},
    {"playwright": "playwright test", "cypress": "cypress"},
    {"pytest": "pytest", "unittest": "unittest", "nose": "nosetests"},
    {"tox": "tox", "nox": "nox"},
    {"ruff": "ruff", "black": "black", "flake8": "flake8", "isort": "isort", "pylint": "pylint"},
    {"biome": "biome", "eslint": "eslint", "prettier": "prettier"},
    {"mypy": "mypy", "pyright": "pyright"},
    {"tsx": "tsx", "ts-node": "ts-node"},
    {"nvm": "nvm", "fnm": "fnm", "volta": "volta", "mise": "mise", "asdf": "asdf"},
    {"rg": "rg", "grep": "grep -r|-R"},
    {"fd": "fd", "find": "find"},
    {"just": "just", "make": "make"},
    {"terraform": "terraform", "pulumi": "pulumi"},
    {"gh": "gh", "glab": "glab"},
)
# Choosing one of these says nothing against the rest of its family.
COEXISTING = word_set(
    "pip docker black flake8 isort pylint eslint prettier grep unittest conda find make terraform gh"
)
PROGRAM_NAMES = {
    "ripgrep": "rg",
    "maven": "mvn",
    "homebrew": "brew",
    "opentofu": "tofu",
    "cocoapods": "pod",
    "anaconda": "conda",
    "nextest": "cargo nextest",
}

PROGRAMS = word_set(
    """git gh glab svn hg jj npm pnpm yarn bun npx pnpx bunx corepack deno node nvm fnm volta mise asdf
    pip pip3 pipx uv uvx poetry pipenv pdm conda mamba micromamba pixi python python3 python2 pyenv virtualenv
    easy_install twine docker docker-compose podman nerdctl kubectl kubectx helm helmfile kustomize minikube
    argocd eksctl terraform terragrunt tofu pulumi ansible ansible-playbook vagrant packer aws gcloud az
    gsutil bq vercel netlify flyctl heroku firebase wrangler supabase cdk kamal doctl prisma drizzle-kit
    alembic flyway liquibase manage.py django-admin rails rake bundler cargo rustup rustc rustfmt mvn gradle
    gradlew sbt dotnet nuget composer artisan php brew apt apt-get yum dnf pacman apk choco winget sudo su
    doas rm rmdir mv cp ln chmod chown sed awk perl grep egrep rg ag ack fd cat xargs tee curl wget ssh scp
    sftp rsync telnet nc nmap pkill killall systemctl launchctl crontab iptables ufw mkfs dd shred psql mysql
    sqlite3 mongosh redis-cli pg_dump pg_restore mysqldump dropdb createdb jest vitest mocha pytest unittest
    nosetests tox nox ruff black flake8 isort pylint autopep8 yapf mypy pyright biome eslint prettier
    stylelint oxlint tsc ts-node tsx nodemon pm2 nohup vim vi nano emacs tmux xcodebuild fastlane adb flutter
    expo eas ngrok jq yq printenv bazel cmake gcc clang clang-format gofmt golangci-lint turbo nx lerna
    webpack vite esbuild dbt cypress playwright rspec rubocop phpunit sops nix gpg openssl uvicorn gunicorn
    protoc buf jupyter osascript powershell rimraf pwsh xcrun xcodegen swiftlint swiftformat carthage
    sdkmanager avdmanager fvm msbuild ktlint javac jshell lein rebar3 iex cabal ghc zig meson ninja conan
    vcpkg goimports staticcheck goreleaser wasm-pack rbenv rvm irb phpstan php-cs-fixer drush wp dvc mlflow
    wandb huggingface-cli torchrun sbatch srun scancel spark-submit airflow snowsql databricks sqlcmd duckdb
    mongo mongorestore clickhouse-client cqlsh kafka-topics kafka-consumer-groups pio platformio idf.py
    esptool openocd avrdude skaffold k9s oc azd cdktf sst ncu cnpm scoop setx regedit diskpart robocopy
    taskkill wsl remove-item stop-process set-executionpolicy invoke-expression invoke-webrequest fdisk
    chattr disown k6 locust chromatic amtool lsof tcpdump nslookup certbot ssh-keygen git-lfs"""
)
# Everyday words that are a program only before a subcommand or a flag, or after "use" or "run".
AMBIGUOUS_PROGRAMS = word_set(
    """make just go find kill sleep bundle gem fly mix pod tail head less cd echo ls vault serverless hatch
    swift dart trash stripe railway next nuxt astro ng"""
)
# These do so many jobs that a rule about one of their uses says nothing of the others.
BROAD_PROGRAMS = word_set("git gh python python3 node docker kubectl aws gcloud az curl terraform cargo go")
# These both change a system and show its state.
CONTROL_PROGRAMS = word_set("git gh docker kubectl helm aws gcloud az terraform pulumi systemctl argocd")
# These have no subcommand for their settings, which are a file.
CONFIGURED_BY_FILE = word_set(
    "eslint prettier biome ruff mypy pyright jest vitest playwright vite webpack pytest"
)
SYSTEM_INSTALLERS = word_set("brew apt apt-get yum dnf choco winget scoop")
SCRIPT_TAKERS = word_set("make just run rake")
SUBCOMMANDS = word_set(
    """add am amend apply audit auth autoremove bisect branch build cache check checkout cherry-pick ci clean
    clear clone close commit compose config cordon create db delete deploy destroy dev diff dlx down downgrade
    drain drop edit eject exec fetch filter-branch filter-repo fix flush flushall flushdb fmt force-unlock
    format freeze gc generate get global image import init install issue kill link lint lock login logout
    logs makemigrations merge migrate mod network nextest patch pip plan pop port-forward pr prebuild prune
    pub publish pull purge push rebase release remote remove repo reset restart restore revert revision rm rmi
    rollback rollout run runserver s3 scale secret seed serve stamp start stash state stop submodule switch
    sync system tag taint test tidy uninstall unpublish up update upgrade upload venv version volume
    workflow worktree deps.update deps.clean ecto.reset ecto.drop ecto.migrate ecto.rollback submit
    vendor lfs yank unlink untaint refresh repair rebuild erase"""
)
# Flags that people name without their dashes, as in "never without a timeout".
SPOKEN_FLAGS = word_set("filter timeout profile namespace context region selector")
# Whose subcommand it is when the program goes unsaid, as in "reset --hard".
GIT_SUBCOMMANDS = word_set("add branch checkout clean commit merge pull push rebase reset restore stash")
# Flags that tell which command a rule is about.
FLAG_OWNERS = {
    "--base": "gh pr create",
    "--draft": "gh pr create",
    "--platform": "docker build",
    "--signoff": "git commit",
    "--rebase": "git pull",
    "--no-ff": "git merge",
    "--save-exact": "npm|pnpm install|add *",
    "--frozen-lockfile": "pnpm|yarn|bun install",
}
MCP_SERVERS = word_set(
    """github gitlab slack jira linear notion confluence postgres supabase sentry stripe figma playwright
    puppeteer chrome filesystem gmail calendar context7 asana trello datadog grafana pagerduty hubspot
    salesforce zendesk airtable launchdarkly cloudflare shopify mongodb bigquery snowflake"""
)
MCP_VERBS = word_set("apply create delete update post send merge execute write deploy push close edit")
# A command as people say it, and the pattern for what they mean by it.
MEANT = {
    "chmod 777": "chmod 777|0777|a+rwx",
    "crontab": "crontab !-l",
    "git stash": "git stash !list !show",
    "git clean": "git clean !--dry-run",
    "git clean -fd": "git clean --force",
    "git clean -fdx": "git clean --force -x",
    "git rebase": "git rebase !--abort",
    "git tag": "git tag * !--list",
    "git config": "git config * * !--get",
    "git add .": "git add .; git add --all",
    "git add -A": "git add --all; git add .",
    "git add --all": "git add --all; git add .",
    "git checkout .": "git checkout .; git restore . !--staged",
    "npm publish": "npm publish !--dry-run",
    "docker system prune": "docker * prune",
    "terraform destroy": "terraform destroy; terraform apply -destroy",
    "npm install -g": "npm|pnpm install|add --global; yarn global add",
    "npm -g": "npm|pnpm install|add --global; yarn global add",
    "git merge": "git merge !--abort",
    "git cherry-pick": "git cherry-pick !--abort",
    "printenv": "printenv !*",
    "apt-get": "apt",
    "mvn -DskipTests": "mvn -DskipTests*|-Dmaven.test.skip",
    "jest -u": "jest|npm|pnpm|yarn -u|--updateSnapshot",
    "ncu": "ncu|npm-check-updates",
    "git --no-gpg-sign": "git --no-gpg-sign; git -c=commit.gpgsign=false",
    "terraform state": "terraform state rm|mv|push",
    "git checkout -- .": "git checkout --; git checkout .; git restore !--staged",
    "git restore": "git restore !--staged",
    "pkill": "pkill|killall",
    "killall": "pkill|killall",
    "docker prune": "docker * prune",
    "ansible": "ansible|ansible-playbook",
    "npm audit fix": "npm|pnpm audit fix; pnpm audit --fix",
    "docker push": "docker push; docker --push",
    "heroku config": "heroku config:set|config:unset",
    "git branch -D": "git branch -D; git branch --delete --force",
    "python -c": "python -c !*.py",
}
