"""How common programs read their arguments. Lists are space-separated, and split only when needed."""

SHELLS = {"sh", "bash", "zsh", "dash", "ksh", "fish", "pwsh", "powershell", "cmd"}
INTERPRETERS = {"python", "node", "ruby", "perl", "php", "tsx", "ts-node"}
SCRIPT_RUNNERS = {"npm", "pnpm", "yarn", "bun"}

# Names that stand for another command.
ALIASES = {
    "docker-compose": "docker compose",
    "gradlew": "gradle",
    "composer.phar": "composer",
    "mvnw": "mvn",
    "py": "python",
    "py.test": "pytest",
    "nodejs": "node",
    "apt-get": "apt",
    "k": "kubectl",
    "tofu": "terraform",
    "flyctl": "fly",
    "eas-cli": "eas",
    "sls": "serverless",
    "egrep": "grep",
    "gsed": "sed",
    "django-admin": "manage.py",
    "remove-item": "rm",
    "del": "rm",
    "move-item": "mv",
    "copy-item": "cp",
    "get-content": "cat",
}

# Commands that run another one: the operands to skip before it, and the flags that take a value.
_CONTAINER_FLAGS = "-e --env -u --user -w --workdir -v --volume -p --name --network --env-file --entrypoint"
WRAPPERS = {
    "sudo": (0, "-u -g -h -p -C -D --user --group"),
    "doas": (0, "-u"),
    "env": (0, "-u -C --unset --chdir"),
    "time": (0, "-f -o"),
    "timeout": (1, "-s -k --signal --kill-after"),
    "nohup": (0, ""),
    "setsid": (0, ""),
    "nice": (0, "-n"),
    "stdbuf": (0, ""),
    "exec": (0, "-a"),
    "command": (0, ""),
    "builtin": (0, ""),
    "watch": (0, "-n --interval"),
    "xargs": (0, "-I -n -P -L -d -a -s -E"),
    "cross-env": (0, ""),
    "dotenv": (0, "-e -f"),
    "corepack": (0, ""),
    "npx": (0, "-p --package"),
    "pnpx": (0, ""),
    "bunx": (0, ""),
    "uvx": (0, "--from --with -p --python"),
    "ssh": (1, "-i -p -l -o -F -J -L -R -D"),
    "npm exec": (0, "-w --workspace --package"),
    "pnpm exec": (0, ""),
    "pnpm dlx": (0, ""),
    "yarn exec": (0, ""),
    "yarn dlx": (0, ""),
    "bun x": (0, ""),
    "uv run": (0, "--with --python -p --project --directory --group --extra --package --env-file"),
    "poetry run": (0, ""),
    "pipenv run": (0, ""),
    "pipx run": (0, "--spec"),
    "pdm run": (0, ""),
    "hatch run": (0, ""),
    "rye run": (0, ""),
    "pixi run": (0, "-e"),
    "conda run": (0, "-n -p --name"),
    "coverage run": (0, ""),
    "bundle exec": (0, ""),
    "docker exec": (1, _CONTAINER_FLAGS),
    "docker run": (1, _CONTAINER_FLAGS),
    "docker compose exec": (1, _CONTAINER_FLAGS),
    "docker compose run": (1, _CONTAINER_FLAGS),
    "kubectl exec": (1, "-n -c --namespace --container --context"),
    "heroku run": (0, "-a --app"),
}
# What these run happens on another file system.
REMOTE = {"ssh", "docker", "kubectl", "heroku"}

# Programs whose first operand is a subcommand, with their flags that take a value.
SUBCOMMAND_PROGRAMS = {
    "git": "-C -c --git-dir --work-tree --author --date --grep --format",
    "gh": "-R --repo -B --base -H --head -X --method -S --search -l --label --json --jq",
    "glab": "-R --repo",
    "npm": "--prefix -w --workspace --registry --tag",
    "pnpm": "-C --dir -F --filter --registry --tag",
    "yarn": "--cwd --registry --tag",
    "bun": "--cwd --filter",
    "pip": "-r --requirement -e --editable -c -i --index-url --extra-index-url -t --target",
    "uv": "-r -e -p --python --project --directory --group --extra",
    "docker": "-H --host --context --profile --name --env-file --project-name",
    "kubectl": "-n --namespace --context --kubeconfig -l --selector -o --output -c --container",
    "helm": "-n --namespace --kube-context -f --values --set",
    "aws": "--profile --region --output --query --endpoint-url",
    "gcloud": "--project --region --zone --format",
    "cargo": "-p --package --manifest-path --features",
    "terraform": "-var -var-file -target -out",
    **dict.fromkeys(
        ("poetry", "conda", "go", "brew", "apt", "podman", "az", "pulumi", "prisma", "alembic", "systemctl"),
        "",
    ),
    **dict.fromkeys(("bundle", "gem", "composer", "dotnet", "flutter", "fly", "manage.py", "ruff"), ""),
}

# Flags that make a program act in another folder.
DIRECTORY_FLAGS = {
    "npm": "--prefix",
    "pnpm": "-C --dir",
    "yarn": "--cwd",
    "bun": "--cwd",
    "uv": "--directory",
    "poetry": "-C --directory",
    "make": "-C --directory",
    "env": "-C --chdir",
    "sudo": "-D --chdir",
    "patch": "-d --directory",
    "composer": "-d --working-dir",
    "terraform": "-chdir",
    **dict.fromkeys(("git", "go", "cargo"), "-C"),
}
# Flags that pick a package of a workspace, by its name or its path.
PACKAGE_FLAGS = {
    "npm": "-w --workspace",
    "pnpm": "--filter",
    "bun": "--filter",
    "turbo": "--filter -F",
    "uv": "--package --project",
    "poetry": "-P --project",
    "cargo": "--package --manifest-path",
    "mvn": "-pl --projects -f",
    "gradle": "-p --project-dir",
}

# What follows these is left out, so it is no operand of any program.
EXCLUDING_FLAGS = (
    "--exclude --exclude-dir --exclude-from --extend-exclude --ignore --ignore-glob --ignore-path "
    "--ignore-pattern --ignore-file --deselect"
)
# More flags whose value is neither a flag nor an operand.
_SEARCH_FLAGS = "-e --regexp -f --file -A -B -C -m --max-count --context"
VALUED_FLAGS = {
    "git commit": "-F --file -C -c -t --template --trailer --fixup --squash --cleanup",
    "git tag": "-F --file",
    "git merge": "-F --file",
    "git push": "-o --push-option",
    "git clean": "-e",
    "git restore": "-s --source",
    "git apply": "--directory --include",
    "git grep": _SEARCH_FLAGS,
    "gh": "-F --body-file",
    "grep": f"{_SEARCH_FLAGS} --include",
    "rg": f"{_SEARCH_FLAGS} -g --glob --iglob -t --type -T --type-not -r --replace",
    "sed": "-e --expression -f --file",
    "perl": "-e -E",
    "awk": "-F -v -f",
    "cut": "-d -f -c",
    "sort": "-o -k -t",
    "diff": "-x -X -I -U --label",
    "rsync": "-e -f --filter --include --files-from",
    "tar": "-f --file -C --directory -X -T",
    "unzip": "-d",
    "patch": "-i --input -d --directory -p -o",
    "touch": "-r -d -t",
    "truncate": "-s -r",
    "prettier": "--config",
    "eslint": "-c --config",
    "black": "--config",
    "ruff": "--config",
    "make": "-C --directory",
    "poetry": "-C --directory",
    **dict.fromkeys(("head", "tail"), "-n -c"),
    **dict.fromkeys(("mkdir", "install"), "-m"),
}
# Letters after which the rest of a bundle is a value, as in `git commit -uno`, beside the flags above.
ATTACHED_VALUES = {
    "git commit": "uS",
    "git status": "u",
    "git checkout": "bB",
    "git switch": "cC",
    "git merge": "sX",
    "git pull": "sX",
    "git rebase": "sXx",
    "sed": "i",
    "perl": "iIM",
    "pytest": "kmprnWco",
    "python": "mcWX",
    "curl": "XHdouAeFTbw",
    "make": "fjIoW",
    "ssh": "oilpFJLRD",
    "psql": "cdfhpU",
    "mysql": "ehpuD",
}

# Flags whose value is prose, so that a word in it is no argument.
MESSAGE_FLAGS = {
    "git commit": "-m --message",
    "git tag": "-m --message",
    "git merge": "-m",
    "git stash": "-m --message",
    "git log": "-S -G --grep",
    "gh": "-t --title -b --body --notes --comment --subject",
    "glab": "-t --title -d --description -m --message",
    "alembic": "-m --message",
}

DRY_RUN_FLAGS = {
    *("--dry-run", "--dryrun", "--just-print", "-WhatIf", "--collect-only", "--listTests"),
    *("--syntax-check", "--list-hosts", "--list-tasks"),
}
# What follows these is looked for or printed, and is no task or flag of theirs.
QUOTING_PROGRAMS = {"grep", "rg", "ag", "ack", "echo", "printf", "man", "which"}

# Whole words that look like a bundle of short flags.
SINGLE_DASH_PROGRAMS = {"find", "terraform", "go", "java", "xcodebuild", "ffmpeg", "openssl", "mvn"}

SUBCOMMAND_ALIASES = {
    "npm": {"i": "install", "add": "install", "t": "test", "run-script": "run", "up": "update"}
    | dict.fromkeys(("rm", "remove", "un"), "uninstall"),
    "pnpm": {"i": "install", "t": "test", "rm": "remove", "up": "update", "upgrade": "update"},
    "bun": {"i": "install", "a": "add", "rm": "remove"},
    "cargo": {"b": "build", "t": "test", "r": "run", "c": "check"},
    "rails": {"s": "server", "c": "console", "g": "generate"},
    "git": {"stage": "add"},
}

# What a script runner does itself. Any other word is a script or an installed program.
RUNNER_BUILTINS = (
    "add audit cache ci config create dedupe dlx exec global info init install link list ls outdated pack "
    "publish remove run uninstall update upgrade version view why x"
)

_GLOBAL = {"-g": "--global", "-D": "--save-dev"}
FLAG_ALIASES = {
    "git push": {"-f": "--force", "-d": "--delete", "-u": "--set-upstream", "-n": "--dry-run"},
    "git commit": {
        "-n": "--no-verify",
        "-a": "--all",
        "-m": "--message",
        "-s": "--signoff",
        "-S": "--gpg-sign",
    },
    "git add": {"-A": "--all", "-f": "--force", "-u": "--update", "-p": "--patch", "-n": "--dry-run"},
    "git clean": {"-f": "--force", "-n": "--dry-run"},
    "git branch": {"-d": "--delete", "-f": "--force", "-m": "--move"},
    "git checkout": {"-f": "--force"},
    "git restore": {"-S": "--staged"},
    "git switch": {"-c": "--create"},
    "git rebase": {"-i": "--interactive"},
    "git pull": {"-r": "--rebase"},
    "git tag": {"-d": "--delete", "-l": "--list", "-a": "--annotate", "-s": "--sign"},
    "gh pr": {"-d": "--draft", "-B": "--base", "-s": "--squash"},
    "redis-cli": {"-h": "--host"},
    "ansible-playbook": {"-C": "--check", "-l": "--limit"},
    "dbt": {"-s": "--select", "-t": "--target"},
    "gh api": {"-X": "--method"},
    "rm": {
        "-r": "--recursive",
        "-R": "--recursive",
        "-Recurse": "--recursive",
        "-f": "--force",
        "-Force": "--force",
    },
    "grep": {"-R": "-r", "--recursive": "-r"},
    "rubocop": {"--autocorrect": "-a", "--autocorrect-all": "-A"},
    "chmod": {"-R": "--recursive"},
    "chown": {"-R": "--recursive"},
    "sed": {"-i": "--in-place"},
    "curl": {"-k": "--insecure", "-X": "--request"},
    "kill": {"-KILL": "-9", "-SIGKILL": "-9"},
    "pkill": {"-KILL": "-9", "-SIGKILL": "-9"},
    "npm": _GLOBAL | {"-f": "--force", "-E": "--save-exact"},
    "pnpm": _GLOBAL | {"-F": "--filter", "-E": "--save-exact"},
    "bun": _GLOBAL,
    "pip": {"-U": "--upgrade", "-r": "--requirement", "-e": "--editable"},
    "docker": {"-v": "--volumes", "--volume": "--volumes", "-d": "--detach", "-a": "--all"},
    "kubectl": {"-n": "--namespace", "-A": "--all-namespaces"},
    "helm": {"-n": "--namespace"},
    "terraform": {"--auto-approve": "-auto-approve"},
    "pytest": {"-x": "--exitfirst", "-q": "--quiet", "-v": "--verbose"},
    "jest": {"-u": "--updateSnapshot"},
    "vitest": {"-u": "--update"},
    "prettier": {"-w": "--write"},
    "cargo": {"-r": "--release", "-p": "--package"},
    "rsync": {"-n": "--dry-run"},
    "make": {"-n": "--dry-run"},
    "vercel": {"--production": "--prod"},
}
