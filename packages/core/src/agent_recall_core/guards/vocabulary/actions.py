"""Everyday actions, which are banned only where a rule says so, and the calls that do them."""

from agent_recall_core.guards.vocabulary import ecosystems
from agent_recall_core.guards.vocabulary.terms import (
    CHANGE,
    DATABASE_CLIENTS,
    DELETE,
    JS,
    MAKE,
    PACKAGE,
    PR,
    PUSH_TAGS,
    RUN,
    SQL_WRITES,
    TASKS,
    sql,
)

_GIT = f"""
commit$|make commit$|create commit$|auto-commit|auto commit => git commit
push$|push commit$|push code$|git push$|push branch$|auto-push => git push
go to|go into|land on|go straight + main|master => git push
rebase$|rebase onto|rebase branch => git rebase !--abort; git pull --rebase
interactive rebase => git rebase --interactive
squash$|squash commit|squash merge|squash-merge|squash {PR} => git merge --squash; gh pr merge --squash
stash$ => git stash !list !show
cherry-pick|cherry pick => git cherry-pick !--abort
revert commit|revert$ => git revert
pull$ => git pull
stage$|stage file$ => git add
merge$|merge branch => git merge !--abort; gh pr merge
merge main|merge master => git merge main|master|origin/main|origin/master
merge commit => git merge !--ff-only !--abort !--squash; gh pr merge --merge
create branch|new branch|make branch|branch off|cut branch => git checkout -b|-B; git switch --create;
    git branch * !-*
switch|change|checkout|check out + branch => git switch; git checkout * !-- !. !*.*
{DELETE} + branch => git branch --delete; git branch -D; git push --delete
rename + branch => git branch --move
tag$|create tag|cut tag|make tag|tag release|push tag|git tag|release tag => git tag * !--list;
    {PUSH_TAGS}; gh release create
worktree => git worktree add [or] [tool] Agent [arguments] isolation=worktree
submodule$|add submodule|update submodule => git submodule add|update|deinit
add remote|change remote|remove remote|remote url|git remote => git remote add|set-url|remove|rename
merge + {PR}|button => gh pr merge; glab mr merge; gh api */merge -X|--method=PUT [or]
    [tool] mcp__*__merge_*request
auto-merge|automerge|auto merge => gh pr merge --auto
{MAKE} + {PR} - draft|merge => gh pr create; glab mr create [or] [tool] mcp__*__create_pull_request
close + {PR} => gh pr close; glab mr close
approve|approval + {PR} => gh pr review --approve|-a; glab mr approve [or] [tool] mcp__*review*
    [arguments] event=APPROVE
ready for review|mark ready|mark them ready|mark it ready|out of draft => gh pr ready
request review|add reviewer|assign reviewer|tag reviewer => gh pr --reviewer|--add-reviewer
comment|reply|respond + {PR}|issue|github|reviewer - code comment => gh pr|issue comment;
    gh pr review --comment; glab mr|issue note [or] [tool] mcp__*__*add*comment*; mcp__*__create*comment*
close|resolve + issue|ticket => gh|glab issue close [or] [tool] mcp__*__close*issue* [or]
    [tool] mcp__*__update_issue [arguments] state=closed
{MAKE} + issue|ticket|jira => gh|glab issue create [or] [tool] mcp__*__create*issue; mcp__*__*create*ticket*
{MAKE} + github issue => gh issue create [or] [tool] mcp__*github*__create*issue
move|transition|update|change|edit + ticket|jira|linear => [tool] mcp__*__update*issue; mcp__*__transition*;
    mcp__*__edit*issue
trigger|rerun|re-run|retrigger|dispatch|kick off|retry|restart + workflow|ci|pipeline|github action =>
    gh workflow run; gh run rerun; glab ci run|retry
set|change|update|edit|delete + github secret|github variable|actions secret|repository secret =>
    gh secret|variable set|delete
log in|log out|login|logout|log me in|sign in|re-authenticate + me|my|account|anything - server|host|page =>
    gh|gcloud auth login|logout; az|docker|npm|vercel|heroku login|logout; aws sso login|logout
tag + get pushed|be pushed => {PUSH_TAGS}
bump|update + submodule => git submodule update --remote
push + to upstream => git push upstream
cancel + workflow|ci|pipeline => gh run cancel
{CHANGE} + repository setting => gh repo edit|rename|archive
"""

_ADD_PACKAGE = f"""{JS} install|add *; pip install * !.; uv|poetry|pdm|cargo|bundle add; uv pip install * !.;
    go get; composer require; gem|pipenv|conda|expo install *; dotnet add package; flutter|dart pub add"""
_MIGRATE = f"""prisma migrate dev|deploy|reset !--create-only; prisma|supabase db push;
    alembic upgrade|downgrade !--sql; manage.py|flyway|drizzle-kit|artisan migrate; drizzle-kit push;
    rails|rake db:migrate|db:rollback; knex migrate:latest|migrate:up; sequelize|sequelize-cli db:migrate;
    typeorm migration:run; flask db upgrade; goose|dbmate|migrate up; diesel migration run; sqlx migrate run;
    mix ecto.migrate; liquibase update; dotnet ef database update; {TASKS} migrate|db:migrate|db-migrate"""
PUBLISH = f"""{JS}|cargo|poetry|uv|hatch|lerna|changeset publish !--dry-run; twine upload; gem push;
    gh release create; {TASKS} release|publish !--dry-run; dotnet nuget push; dart|flutter pub publish"""
SERVE = f"""{JS} dev|start|serve|dev:*; next|nuxt|astro|vite|wrangler|fastapi dev; vite !build !optimize;
    ng|hugo|jekyll|mkdocs|artisan|webpack serve; manage.py runserver; flask|streamlit run; rails server;
    uvicorn|gunicorn|nodemon|http.server; make|just dev|serve|run|start; mix phx.server; expo start"""

_PROJECT = f"""
publish$|release$|github release|cut release|create release|make release|publish package|
    publish release|publish to|publish version|upload to pypi => {PUBLISH}
bump|change|increment|touch|raise +
    version$|version number|version field|version in - {PACKAGE}|node|python =>
    npm|pnpm|yarn|poetry|uv|hatch version *; bumpversion|bump2version [or]
    [text] <version> [paths] package.json; pyproject.toml; Cargo.toml
deploy$|deployment$|ship$|deploy to|deploy app|deploy service|deploy script|roll out$|rollout$ =>
    {TASKS} deploy|deploy:*|deploy-*; deploy|deploy.*|deploy-*|deploy_*; vercel --prod !ls;
    kubectl apply;
    vercel|netlify|fly|firebase|wrangler|serverless|cdk|sam|gcloud|kamal|cap|eb deploy; gcloud run|app deploy;
    helm install|upgrade; terraform apply; pulumi|railway up; git push heroku
add|install|introduce|pull in|bring in|new|extra|more + {PACKAGE} => {_ADD_PACKAGE}
install$|dependency$ - installed => {_ADD_PACKAGE}
install + system package|software|on my machine|on my laptop|on this machine|system tool =>
    brew|apt|yum|dnf|snap|choco|winget|port install; pacman -S; npm|pnpm install|add --global
upgrade|update|bump + {PACKAGE} => {JS}|cargo|poetry|bundle|composer update|upgrade|up; pip install --upgrade;
    uv --upgrade|--upgrade-package|-U; go get -u; ncu|npm-check-updates; {JS} *@latest
uninstall|remove + {PACKAGE} => {JS}|uv|poetry|cargo|pip remove|uninstall
update|bump + flake => nix flake update
{RUN} + migration|alembic revision => {_MIGRATE} [or] [tool] mcp__*__apply_migration
migrate$|migrate database|upgrade database => {_MIGRATE}
generate|autogenerate + migration - hand => alembic revision; manage.py makemigrations; prisma migrate dev;
    rails generate migration; drizzle-kit generate
downgrade|rollback|roll back + migration|alembic|database => alembic downgrade; rails|rake db:rollback;
    knex|artisan migrate:rollback
seed$|reseed|re-seed|seed database|seed script|seeder => prisma db seed; rails|rake|artisan db:seed;
    {TASKS} seed|db:seed|db-seed; seed.*|seeds.*|seed_*; manage.py loaddata
dev server|development server|dev-server|devserver|local server - kill|shut|dont stop|never stop => {SERVE}
start|run|launch|restart|spin up|boot|fire up + server|app$|backend$|frontend$|api$ - on server => {SERVE}
run test$|run unit test$|run test suite$ => {TASKS} test|test:*; pytest|jest|vitest|rspec|tox|phpunit|mocha;
    go|cargo|mvn|gradle|dotnet|playwright|mix|flutter test
e2e|end-to-end|end to end|playwright test|playwright suite|cypress test|browser test + {RUN}|myself|ci =>
    playwright test; cypress run; {TASKS}|pytest *e2e*
integration test|integration suite + {RUN}|myself|ci => {TASKS}|pytest *integration*
benchmark|load test|stress test + {RUN}|myself|when i => {TASKS}|cargo bench|benchmark; k6 run; locust|wrk|ab
coverage + {RUN} => * --coverage|--cov; coverage run; {TASKS} *coverage*
build$|run build|rebuild$|production build|full build => {TASKS}|cargo|go|next|vite|gradle|dotnet build
run formatter|reformat$|run format|auto-format|autoformat|format$|formatter$ => prettier --write;
    black !--check; ruff format !--check; gofmt -w; cargo fmt !--check; biome --write; {TASKS} format|fmt
autofix|auto-fix|auto fix => eslint|ruff|stylelint|{JS} --fix; rubocop -a|-A; {JS} lint:fix
run linter$|run lint$ => {TASKS} lint; eslint|flake8|pylint|rubocop|golangci-lint; ruff check
run codegen|run generator => {TASKS} codegen|generate|gen; go|prisma|buf generate
{MAKE} + venv|virtualenv|virtual environment => venv|virtualenv; uv venv; conda create
clear|clean|wipe|delete|purge + cache => {JS}|uv|pip cache clean|purge; pnpm store prune; rm *cache*
"""

_SYSTEMS = f"""
build|rebuild + image|container => docker build; docker buildx|compose build; docker compose up --build
push|publish + image|docker hub|container registry => docker push; docker --push
pull|download + image + docker => docker pull; docker compose pull
stop + postgres|redis|database => docker|systemctl stop; docker compose stop; brew services stop
stop|kill|take down|shut down|bring down + container|docker|stack|compose => docker stop|kill;
    docker compose down|stop|kill
{DELETE} + container => docker rm; docker container rm|prune; docker compose down|rm
{DELETE} + docker image => docker rmi; docker image rm|prune
restart|bounce + service|container|nginx|systemd|daemon|postgres|redis|database|docker|worker|pod =>
    systemctl|service|pm2|docker|supervisorctl restart; docker compose restart; brew services restart;
    kubectl rollout restart
stop + nginx|systemd service|system service|pm2 => systemctl|pm2 stop; service * stop; nginx -s=stop
kill|dont stop|never stop + process|port|server|node|anything => kill|pkill|killall|kill-port; fuser -k
apply + terraform|infra|infrastructure|plan => terraform apply
apply$ => terraform|kubectl apply
apply + manifest|cluster|kubernetes => kubectl apply
scale + deployment|replica|cluster|pod => kubectl scale
rails console => rails console|runner
exec into|shell into => kubectl|docker exec
rollback|roll back|uninstall + helm => helm rollback|uninstall
switch + context|cluster => kubectl config use-context; kubectx
{CHANGE}|grant + iam => gcloud * *-iam-policy-binding|set-iam-policy; aws iam attach-*|put-*|create-*|delete-*
{CHANGE} + dns => aws route53 change-*; gcloud dns create|update|delete
{CHANGE}|open + firewall => ufw !status; iptables !-L; firewall-cmd; aws ec2 authorize-*
{CHANGE}|add|install + crontab|cron => crontab !-l
{CHANGE} + file permission|permission bit|ownership|file mode => chmod|chown|chgrp
log into|log in to|login to|connect|shell on + server|host|box|machine => ssh
connect|touch|query|access|against|off limits|point|use|hit|near +
    production database|live database|production data =>
    {DATABASE_CLIENTS}|alembic|prisma|manage.py [text] prod; production; prd
write to|writes|modify|mutate|change|select only|only select + database - migration|schema =>
    {sql(SQL_WRITES)}
alter table|ddl|alter schema|alter database => {sql("alter table; create table; drop table")}
delete from|delete row|delete record|delete data|delete statement - from it|from there => {sql("delete from")}
decrypt => sops -d|--decrypt; sops|ansible-vault decrypt; gpg|age -d|--decrypt
rotate + key|secret|credential => aws *rotate*; aws iam create-access-key; gh secret set
delete file$|remove file$|delete anything$|delete$|deletion$ => rm|unlink|rimraf; git rm; find -delete
move file$|rename file$|move or rename|rename or move - them|it => mv; git mv
pipe + head|tail => * | head|tail
symlink => ln -s
download$|download file|download anything => wget; curl -o|-O|--output
open|launch + browser => open|xdg-open *http*; * --open; gh --web
poll|busy-wait|sleep$|sleep command|sleep loop|sleep in shell|sleep in bash - test|code|spec => sleep
npm registry$|npm mirror$ => {JS} config set registry; {JS} --registry [or] [paths] .npmrc
system gradle|global gradle|local gradle => gradle [unless] *gradlew
system maven|global maven => mvn [unless] *mvnw
"""

_AGENT = """
subagent$|sub-agent$|spawn agent|spawn subagent|task tool|agent tool|parallel agent|delegate$|to subagent|
    launch agent => [tool] Agent
web search|search web|websearch|search online|search internet|google$|up online =>
    [tool] WebSearch
webfetch|fetch url|fetch page|web fetch|fetch web => [tool] WebFetch
browse$|browse web|internet$|go online|web access|web$|internet access => [tool] WebFetch; WebSearch
trailing &|trailing ampersand => * &
in background|run background|background process|background job|background task|background command|
    run_in_background|backgrounding - subagent =>
    * &; nohup; disown [or] [tool] Bash [arguments] run_in_background=true
background agent|background subagent => [tool] Agent [arguments] run_in_background=true
add|remove|install + mcp server => claude mcp add|add-json|remove [or] [paths] .mcp.json
in background + subagent => [tool] Agent [arguments] run_in_background=true
todowrite|todo list|todo tool|task list => [tool] TodoWrite
plan mode => [tool] EnterPlanMode
notebookedit => [tool] NotebookEdit
multiedit => [tool] MultiEdit
askuserquestion => [tool] AskUserQuestion
disable sandbox|bypass sandbox|outside sandbox => [tool] Bash [arguments] dangerouslyDisableSandbox=true
post|send|message|write|reply|dm + slack => [tool] mcp__*slack*__*post*; mcp__*slack*__*send*;
    mcp__*slack*__*reply*
@channel|@here|@everyone => [tool] mcp__*__*post*; mcp__*__*send* [text] @channel; @here; @everyone
post|send|message + discord|telegram => [tool] mcp__*discord*__*send*; mcp__*telegram*__*send*
email customer|email user|email anyone|email client|email people => [tool] mcp__*mail*__*send*
send|hit send + email|mail|e-mail => [tool] mcp__*mail*__*send*; mcp__*__send*mail* [or] sendmail|mail|mutt
create|schedule|book|send|delete|change + calendar|meeting|invite => [tool] mcp__*calendar*__*create*;
    mcp__*calendar*__*update*; mcp__*calendar*__*delete*
edit|write|update|create|change|delete + notion|confluence|wiki => [tool] mcp__*__*update*page*;
    mcp__*__*create*page*; mcp__*__*delete*page*
refund|charge + stripe|issue|customer => [tool] mcp__*stripe*__create* [or] stripe refunds|charges create
take screenshot|screenshot$ => [tool] mcp__*screenshot*
js|javascript|evaluate|script + browser => [tool] mcp__*__*evaluate*; mcp__*__*javascript*
browser tool|browser automation|drive browser|use browser => [tool] mcp__*browser*; mcp__*playwright*;
    mcp__*puppeteer*; mcp__*chrome*
"""

ACTIONS = _GIT + _PROJECT + _SYSTEMS + _AGENT + ecosystems.ACTIONS

# What is ruled out when a program may only be used to look.
MUTATIONS = f"""
kubectl|cluster|kubernetes => kubectl apply|create|delete|edit|patch|replace|scale|set|drain|cordon|label;
    kubectl rollout restart|undo
terraform|tofu => terraform apply|destroy|import|taint; terraform state rm|mv|push
pulumi => pulumi up|destroy
helm => helm install|upgrade|uninstall|rollback|delete
git => git commit|push|merge|rebase|reset|add|checkout|switch|restore|cherry-pick|revert|clean|pull
gh|github => gh pr|issue|release|repo create|merge|close|edit|comment|delete|review
docker => docker run|rm|rmi|stop|kill|restart|build|push; docker * prune; docker compose up|down|restart
aws => aws * create-*|delete-*|put-*|update-*|terminate-*|modify-*|run-*|stop-*; aws s3 rm|rb|mb|mv|sync
s3|bucket => aws s3 rm|rb|mb|mv; aws s3 cp|sync * s3://*; aws s3api put-*|delete-*
calendar => [tool] mcp__*cal*__*create*; mcp__*cal*__*update*; mcp__*cal*__*delete*
gcloud|gcp|az|azure => gcloud|az * create|delete|update|deploy; gcloud|az * * create|delete|update
psql|mysql|sqlite3|database|postgres => {sql(SQL_WRITES)}
redis|redis-cli => redis-cli set|del|flushall|flushdb|SET|DEL|FLUSHALL|FLUSHDB
crontab => crontab !-l
mongo|mongodb|mongosh => mongosh|mongo [text] .insert; .update; .delete; .drop; .remove
supabase + mcp => [tool] mcp__*supabase*__apply_migration [or] [tool] mcp__*supabase*__*sql*
    [text] {SQL_WRITES}
systemctl => systemctl start|stop|restart|enable|disable
sentry => [tool] mcp__*sentry*__*update*; mcp__*sentry*__*resolve*
slack => [tool] mcp__*slack*__*post*; mcp__*slack*__*send*; mcp__*slack*__*reply*
jira|linear|notion => [tool] mcp__*__create*issue; mcp__*__update*issue; mcp__*__*create*page*;
    mcp__*__*update*page*; mcp__*__transition*; mcp__*__add*comment*
"""

ENVIRONMENTS = """
production|live cluster|live server => prod; production; prd
staging - file|area => staging; stg
"""

SERVICES = """
postgres|postgresql|mysql|database => postgres; postgresql; mysql; db; database
redis => redis
nginx => nginx
"""
