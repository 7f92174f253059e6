"""Kinds of files, and places in a project."""

from agent_recall_core.guards.language.words import word_set
from agent_recall_core.guards.vocabulary.terms import NOT_TEST_FILES, TEST_FILES, TEST_NAMES

FILE_KINDS = f"""
lockfile|lock file|lock-file => *.lock; package-lock.json; pnpm-lock.yaml; bun.lockb; go.sum;
    Package.resolved; packages.lock.json; gradle.lockfile; .terraform.lock.hcl
package-lock => package-lock.json
pnpm-lock => pnpm-lock.yaml
migration|migration file|migration script => migrations/; db/migrate/; alembic/versions/
env file|dotenv|.env => .env; .env.*; !.env.{{example,sample,template,dist}}
secret|secret file|credential|credential file => secrets/; secrets.{{json,yml,yaml,toml,env}}; credentials;
    credentials.json; *.pem; .env; .env.*; !.env.{{example,sample,template,dist}}
private key|ssh key|key file|pem file => *.pem; *.key; id_rsa; id_ed25519; id_ecdsa
keystore|signing key => *.{{jks,keystore,p12}}
ssh config => ~/.ssh/config
kubeconfig|kube config => .kube/config
generated file|generated code|generated folder|generated client|generated type|generated api|generated stuff|
    generated sdk|generated output|codegen output|anything generated|generated stub => generated/;
    __generated__/; gen/; *.{{gen,generated,pb,g}}.*; *_pb2.py; *_pb2_grpc.py
client|sdk|stub + generated => generated/; __generated__/; gen/; *.{{gen,generated,pb,g}}.*
vendored|vendor$|third-party code|third party code|vendor code => vendor/; third_party/
node_modules => node_modules/
site-packages|installed package => site-packages/; node_modules/
venv|virtualenv => .venv/; venv/
dist$|build output|build artifact|build artefact|compiled output|compiled file|built file => dist/; build/
minified => *.min.*
test$|test file|test code|existing test|failing test|spec file|unit test|assertion => {TEST_FILES}
snapshot|snapshot file => __snapshots__/; *.snap
golden file|golden => golden/; *.golden
fixture => fixtures/
cassette => cassettes/
ci config|ci workflow|workflow file|github action|github workflow|ci file|ci pipeline|ci$|workflow$|ci yaml|
    pipeline config|ci configuration|ci setup => .github/workflows/; .gitlab-ci.yml; .circleci/; Jenkinsfile
git hook|husky|husky hook => .husky/; .git/hooks/; .pre-commit-config.yaml
pre-commit config => .pre-commit-config.yaml
git internal => .git/
readme => README*
changelog|change log|release note => CHANGELOG; CHANGELOG.{{md,rst,txt,adoc}}
license$|license file|licence => LICENSE*; LICENCE*
codeowners => CODEOWNERS
dockerfile => Dockerfile*
compose file|docker-compose file => docker-compose*.{{yml,yaml}}; compose.{{yml,yaml}}
makefile => Makefile
jenkinsfile => Jenkinsfile
gemfile => Gemfile
podfile => Podfile
gitignore => .gitignore
editorconfig => .editorconfig
tsconfig|typescript config|ts config => tsconfig*.json
pyproject => pyproject.toml
eslint config|eslintrc|eslint rule|eslint setting => .eslintrc*; eslint.config.*
lint config|linter config|lint rule|linter setting|lint setting|linter rule|ruff config => .eslintrc*;
    eslint.config.*; ruff.toml; .ruff.toml; .flake8; .pylintrc; biome.json; .golangci.*; .rubocop.yml
prettier config|prettierrc|formatter config => .prettierrc*; prettier.config.*
vite config => vite.config.*
webpack config => webpack.config.*
tailwind config => tailwind.config.*
jest config|vitest config|test config => jest.config.*; vitest.config.*; pytest.ini
nginx config => nginx.conf; nginx/
editor setting|ide setting|vscode setting|editor config => .vscode/; .idea/
claude setting|your setting|your own setting|your permission => .claude/settings*.json
markdown|md docs|md file|md$|documentation file|doc file => *.md
summary file|summary doc|summary markdown|report file|note file|plan file|markdown summary|markdown report|
    summary md|summary document|markdown note => *.md; !README*; !CHANGELOG*
docs$|documentation$ => docs/
rc file|dotfile|shell config|shell profile|zshrc|bashrc|shell rc|shell startup => .zshrc; .bashrc; .*profile;
    .zshenv; config.fish; ~/.gitconfig; ~/.vimrc
hosts file => /etc/hosts
system file|system config => /etc/; /usr/
home folder => ~/; !./
outside repository|outside project|outside workspace|outside working folder|other repository|other project =>
    !./; !/tmp/; !~/.claude/
repository root|project root|root folder|root of repository|root of project|top level$|top-level folder$|
    in root$ => ./*.*
backup file|backup copy|bak file|backup$ => *.{{bak,orig,old,backup}}; *{{_,-,.}}backup.*; *_old.*
v2 file|v2 copy|_v2|_new|_old|_backup|_fixed|_final|versioned copy =>
    *{{_,-,.}}v2.*; *_new.*; *_old.*; *_backup.*; *_fixed.*; *_final.*
pbxproj|xcode project => *.pbxproj
storyboard => *.{{storyboard,xib}}
android manifest|androidmanifest => AndroidManifest.xml
entitlement => *.entitlements
provisioning profile => *.mobileprovision
gradle wrapper => gradle/wrapper/; gradlew; gradlew.bat
gradle file|gradle config|gradle script => *.gradle; *.gradle.kts; gradle.properties
pom|pom file => pom.xml
csproj => *.csproj
solution file => *.sln
designer file => *.Designer.cs
appsettings => appsettings*.json
wordpress core|wp core => wp-admin/; wp-includes/
model checkpoint|checkpoint file|model weight => checkpoints/; *.{{ckpt,pt,pth,safetensors}}
linker script => *.ld
tfvars => *.tfvars
helm value|values file => values*.yaml
coverage config|coverage threshold => .coveragerc; codecov.yml; .nycrc*
notebook => *.ipynb
terraform file|tf file => *.tf
terraform state|state file|tfstate => *.tfstate
helm chart => charts/
proto file|protobuf file => *.proto
openapi spec|api spec|swagger|openapi schema => openapi.*; swagger.*
prisma schema => schema.prisma
translation|locale|locale file|translation file => locales/; i18n/; translations/; *.po
v1 api|api v1 => v1/
adr => adr/; adrs/
raw data => data/raw/
log file => *.log
csv => *.csv
parquet => *.parquet
zip file|tarball => *.{{zip,tar,tgz,gz}}
js file|javascript file|plain js|plain javascript => *.{{js,jsx}}; !*.config.*
css file|css or scss|stylesheet => *.{{css,scss}}
scss|sass => *.{{scss,sass}}
java file => *.java
shell script|bash script => *.sh
barrel file|index file => index.{{ts,js}}
new file$|extra file$ => *.*
"""

# Where a banned construct may be confined to, as in "no hex colors in components".
SCOPES = f"""
test|spec|test file|test code => {TEST_FILES}
production code|non-test|library code|app code|application code|source code|shipped code => {NOT_TEST_FILES};
    !scripts/; !tools/
component => components/; *.{{tsx,jsx,vue,svelte}}
controller => controllers/; *controller*
view => views/; views.py
handler|route|endpoint => handlers/; routes/; routers/; views/; controllers/; *handler*; *route*; views.py
model => models/; models.py
service$|service layer => services/; *service*
template => templates/; *.{{html,vue,jinja,j2,erb}}
migration => migrations/; db/migrate/; alembic/versions/
script => scripts/; tools/; bin/
cli => cli/; cli.*; __main__.py
python => *.py
java => *.java
kotlin => *.kt
swift => *.swift
rust => *.rs
ruby => *.rb
typescript|ts => *.{{ts,tsx,mts,vue}}
css|stylesheet => *.{{css,scss,sass,less,vue,svelte}}
docs|documentation|markdown => *.{{md,mdx,rst}}; docs/
readme => README*
dockerfile => Dockerfile*
header|header file => *.{{h,hh,hpp}}
tsx => *.tsx
workflow => .github/workflows/
"""

# Files that their names give away, for "tests go in tests/".
PLACEABLE = f"""
test|spec => {TEST_NAMES}
script - test => *.sh; ./*.py
docs|documentation|markdown|note => *.md; !README*; !CHANGELOG*; !AGENTS.md; !CLAUDE.md
sql => *.sql
notebook => *.ipynb
image|screenshot => *.{{png,jpg,jpeg,gif,svg}}
scratch|temp file|temporary file|throwaway => ./*.{{py,sh,js,txt,log}}
"""

SECRET_PATHS = (".env", "secret", "credential", ".pem", ".key", ".ssh", ".aws", "id_rsa")
EXTENSIONS = word_set(
    """py pyi js jsx ts tsx mjs cjs json jsonl yaml yml toml md mdx rst txt lock sh sql css scss less html
    go rs rb java kt kts swift c h cc cpp hpp cs csproj php vue svelte xml ini cfg conf env tf tfvars
    tfstate prisma proto graphql csv tsv parquet xlsx db sqlite sqlite3 pem key crt jks keystore ipynb
    snap sum mod gradle plist pbxproj log svg png jpg pdf properties dart ex exs scala lua po bak old orig
    nix ps1 bat pkl sln resx xaml xcconfig entitlements storyboard xib arb erb hcl bicep
    sqlite3 ckpt onnx safetensors npy h5 avro zig hs clj gql p12 pfx"""
)
