"""Actions that a rule names only to forbid them, and the commands that do them."""

from agent_recall_core.guards.language.words import word_set
from agent_recall_core.guards.vocabulary import ecosystems
from agent_recall_core.guards.vocabulary.terms import (
    BYPASS,
    CHANGE,
    DELETE,
    FLUSH_REDIS,
    JS,
    RUN,
    SKIP_SIGNING,
    SQL_CLIENTS,
    TASKS,
    sql,
)

# A command that is spelled out with one of these words is a hazard too.
HAZARD_WORDS = word_set(
    """--force --hard --no-verify -rf -fr -fd -fdx 777 sudo pkill killall -9 prune destroy --amend -A
    --legacy-peer-deps --insecure -auto-approve --auto-approve --privileged --break-system-packages -g
    --global reset drop dropdb flush flushall flushdb db:reset db:drop migrate:fresh filter-branch
    --accept-data-loss --no-gpg-sign --admin --unsafe-fixes -DskipTests rm delete stash --fake
    --live --full-refresh"""
)

HAZARDOUS_COMMANDS = {"curl -k", "prisma db push", "alembic downgrade", "npm audit fix", "go get -u"}
HAZARDOUS_COMMANDS |= {"rsync --delete", "prettier --write .", "mvn deploy", "pod update"}

HAZARDS = f"""
# Git
force push|force-push|push force|push with force|forcepush => git push --force
force|overwrite + push|remote history|remote branch - lease|force push => git push --force
with lease|force-with-lease => git push --force-with-lease
amend|amend commit => git commit --amend
rewrite|rewritten|change|alter + history|pushed commit|published commit - filter-branch|filter-repo =>
    git rebase !--abort; git commit --amend; git push --force|--force-with-lease;
    git filter-branch|filter-repo
filter-branch|filter-repo => git filter-branch|filter-repo
hard reset|hard-reset|reset hard => git reset --hard
discard|throw away|throw out|wipe|revert|blow away|clobber|undo +
    uncommitted|unstaged|local change|local edit|my change|my edit|my work|working tree|working copy =>
    git reset --hard; git checkout --; git checkout .; git restore !--staged; git clean --force
destructive git|dangerous git => git reset --hard; git checkout --; git checkout .; git restore !--staged;
    git clean --force; git push --force; git branch -D; git stash drop|clear
{DELETE}|clean + untracked => git clean !--dry-run
{BYPASS} + hook|pre-commit|precommit|husky|lefthook|pre-push|commit check => git --no-verify; HUSKY=0 git;
    SKIP=* git; LEFTHOOK=0 git; git -c=core.hooksPath=*
no-verify => git --no-verify
{BYPASS} + signing|gpg => {SKIP_SIGNING}
turn signing off|unsigned commit => {SKIP_SIGNING}
{BYPASS} + branch protection|required check|required review => gh pr merge --admin
-dskiptests|skiptests => mvn -DskipTests*|-Dmaven.test.skip
skip ci|[skip ci] => git commit [text] skip ci; ci skip; no ci
stage everything|add everything|stage all|add all file|blanket add|blanket stage|bulk add|stage whole|
    blanket git add => git add --all; git add .; git commit --all
force add|force-add => git add --force
force + into index|ignored file|gitignored => git add --force
override|change|fake|set + commit author|author of commit => git commit --author
empty commit => git commit --allow-empty
wip + commit => git commit [text] wip
{CHANGE} + git identity|git user|git email|git author|user.email|user.name - git config|gitconfig =>
    git config user.* * !--get; git config --unset user.*
{CHANGE} + global git config|global git setting|global gitconfig => git config --global * * !--get;
    git config --global --unset [or] [paths] .gitconfig
{CHANGE} + git config|gitconfig|git setting =>
    git config * * !--get; git config --unset [or] [paths] .gitconfig; .git/config
{DELETE}|clear + stash => git stash drop|clear
{DELETE} + remote branch|branch remote => git push --delete
{DELETE}|move + tag => git tag --delete; git tag -f; git push --delete v*
{DELETE} + repository - in repository|from repository => gh repo delete
nested repository|nested git => git init


# Packages
audit fix - --force|plain => npm|pnpm audit fix; pnpm audit --fix
@latest|at latest + install|add|package => {JS} install|add *@latest
install|package|dependency|tool|npm|pip|nothing + global|globally|-g|system-wide|systemwide|machine-wide =>
    npm|pnpm|bun install|add --global; yarn global add; sudo pip|pip3;
    pip install --user|--break-system-packages; uv pip install --system
system python|system interpreter => sudo pip|pip3; pip install --user|--break-system-packages;
    uv pip install --system
pipe + shell|bash|sh => curl|wget | sh|bash|zsh
curl|wget + pipe|into bash|into sh|to bash|to sh|into shell|curl bash|curl sh => curl|wget | sh|bash|zsh
curl-pipe-bash|curl-pipe-sh|curl-to-bash|curl-bash => curl|wget | sh|bash|zsh

# Tests and checks
or-true => [tool] Bash [text] || true
update|regenerate|refresh|accept|re-record|overwrite|bless + snapshot|golden =>
    jest|vitest|playwright|{JS} -u|--updateSnapshot|--update; * --update-snapshots|--snapshot-update;
    cargo insta accept; go test -update; flutter test --update-goldens
watch mode|watcher => * --watch|--watchAll; vitest !run !--run; {JS} watch|watch:*|*:watch; cargo watch;
    tsc -w
{BYPASS} + maven|mvn => mvn -DskipTests|-Dmaven.test.skip
whole suite|full suite|entire suite|whole test|full test|entire test|complete test|all test$|every test$|
    whole jest|full jest|whole pytest|full pytest|whole vitest|full vitest +
    {RUN}|take|slow|minute|never|dont => pytest !* !-k; {JS} test !*.* !*/* !-t; jest !* !-t;
    vitest !*.* !*/* !-t;
    go test ./...; make test; pytest tests|test|. !-k
whole e2e|full e2e|entire e2e|all e2e|whole playwright|full playwright|whole cypress|full cypress =>
    playwright test !*.* !--grep !-g; cypress run !--spec; {TASKS} *e2e* !*.*
format|reformat|formatter|prettier|black|ruff + whole|entire|everything|repo-wide|all file|across =>
    prettier --write .; black .; ruff format .; ruff format !*.* !*/* !--check; biome --write .;
    {TASKS} format|fmt !*.*

# Databases
reset|drop|wipe|delete|nuke|recreate|flush|blow away|destroy + database|schema|local data|dev data -
    table|column|row|record|volume => prisma migrate reset; prisma --force-reset; dropdb;
    rails|rake db:reset|db:drop; manage.py flush|reset_db; supabase db reset; artisan migrate:fresh|db:wipe;
    {TASKS} db:reset|db-reset|reset-db|db:drop|db-drop|resetdb; mix ecto.reset|ecto.drop;
    dotnet ef database drop; sequelize|sequelize-cli db:drop; flyway clean; console doctrine:database:drop;
    alembic downgrade base [or] {sql("drop database; drop schema")}
drop|delete + table - off table => {sql("drop table")}
drop + column - migration => {sql("drop column")}
drop + column + migration => [text] DROP COLUMN; drop column; op.drop_column; RemoveField(; remove_column;
    dropColumn(
drop or truncate|truncate or drop => {sql("drop table; drop database; drop schema; drop column; truncate")}
drop + statement|sql|query => {sql("drop table; drop database; drop schema")}
truncate - output|log|text|string|message|response|file|code => {sql("truncate")}
destructive sql|destructive query|destructive statement =>
    {sql("drop table; drop database; truncate; delete from")}
delete|update + without where|no where|need where|have where|with where|where clause =>
    {SQL_CLIENTS} [text] delete from; update [unless] *WHERE*; *where*
flush|wipe|clear + redis => {FLUSH_REDIS}
flushall|flushdb => {FLUSH_REDIS}
grant|revoke + privilege|sql|database|role|revoke - iam|aws => {sql("grant; revoke")}
terminate|kill|cancel + backend|query - process|server => {sql("pg_terminate_backend; pg_cancel_backend")}
fake + migration => manage.py migrate --fake|--fake-initial

# Containers and cloud
prune|cleanup|clean up + docker|image|container => docker * prune
prune$ - git => docker * prune
celery purge => celery purge
clear|wipe + mod cache|module cache => go clean -modcache
make public|visibility + repository => gh repo edit --visibility
{DELETE} + volume => docker volume rm|prune; docker * down|prune --volumes
privileged => docker|podman --privileged [or] [text] privileged: true [paths] *.{{yml,yaml}}
0.0.0.0|all interface => * --host|--bind|-b|-H=0.0.0.0*; manage.py runserver 0.0.0.0*
{DELETE} + pod|namespace|cluster|kubernetes|kubectl => kubectl delete
destroy|tear down + infra|infrastructure|terraform|stack|resource => terraform|pulumi|cdk destroy;
    terraform apply -destroy
destroy$ => terraform|pulumi|cdk destroy; terraform apply -destroy
headed|headful => * --headed; cypress open
auto-approve|auto approve => terraform -auto-approve
{DELETE} + bucket|s3 => aws s3 rm|rb; aws s3 sync --delete; aws s3api delete-*; gsutil rm|rb

# The machine
as root|root privilege|root access|root permission|superuser|elevate|escalate privilege|admin right -
    container|dockerfile|image => sudo|su|doas
recursive|recursively|force delete|force-delete + delete|remove|rm|deletion => rm -r
world-writable|world writable|world-writeable => chmod 777|0777|666|a+rwx|a+w|o+w
kill + by name|by pattern|all node|every node|all python => pkill|killall
force kill|force-kill|sigkill => kill|pkill|killall -9
reboot|shut down machine|shutdown$ => reboot|shutdown|poweroff; systemctl reboot|poweroff
{BYPASS} + cert|certificate|tls|ssl => curl --insecure; wget --no-check-certificate;
    NODE_TLS_REJECT_UNAUTHORIZED=0 *; git *sslVerify*; pip --trusted-host; npm *strict-ssl* [or]
    [code] verify=False; rejectUnauthorized: false; InsecureSkipVerify: true
bare env|plain env => env !*
dump|print|list|echo|show|display + environment|env var|env variable|whole env|env$ - file =>
    printenv !*; env !*; export -p; set !* !-*
print|echo|display|dump|show|reveal + secret|token|password|credential|api key - file|log|printenv =>
    echo|printf|printenv [text] $API_KEY; _KEY; _TOKEN; _SECRET; _PASSWORD
sed|awk|perl + edit|modify|in place|in-place|change|patch|rewrite => sed --in-place; perl -i; awk -i
heredoc|here-doc|shell redirect|redirection - commit => [tool] Bash [paths] *.*; !/tmp/; !*.log
cat|echo|tee + write file|create file|edit file => [tool] Bash [paths] *.*; !/tmp/; !*.log
interactive command|interactive mode|interactive editor|interactive flag|nothing interactive|
    anything interactive => git rebase --interactive; git add --patch|-i; vim|vi|nano|less|top
tunnel - ssh|my tunnel => ngrok|cloudflared|localtunnel|lt
kubernetes secret|cluster secret => kubectl edit secret|secrets|secret/*;
    kubectl get secret|secrets|secret/* -o|--output=*yaml*|*json*|*template*
pastebin|gist => gh gist create; pastebinit [or] curl [text] pastebin.com; transfer.sh; 0x0.st
{ecosystems.HAZARDS}"""
