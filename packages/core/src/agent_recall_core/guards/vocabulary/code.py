"""Code constructs and kinds of files."""

_TS = ["*.{ts,tsx,mts,vue}"]
_TESTS = ["tests/", "test/", "__tests__/", "spec/", "*.{test,spec}.*", "test_*.py", "*_test.*"]

# cue: (key of the guard, literals, the files in which they mean this)
CONSTRUCTS: dict[str, tuple[str, list[str], list[str]]] = {
    "any type|type any|as any|use any$|no any$|typed any": (
        "code",
        [": any", "as any", "<any>", "any[]", ", any>"],
        _TS,
    ),
    "console.log|console log": ("code", ["console.log"], []),
    "print$|print statement|print call|print()|print for|print debug|print in|debug print": (
        "code",
        ["print("],
        [],
    ),
    "debugger|breakpoint|pdb": ("code", ["debugger", "breakpoint()", "pdb.set_trace"], []),
    "var$|var keyword|var declaration|var in": ("code", ["var "], ["*.{js,jsx,ts,tsx,mjs,vue}"]),
    "eval": ("code", ["eval("], []),
    "unwrap": ("code", [".unwrap()"], []),
    "panic": ("code", ["panic(", "panic!("], []),
    "unsafe$|unsafe block|unsafe code": ("code", ["unsafe {", "unsafe fn"], []),
    "enum": ("code", ["enum "], _TS),
    "default export|export default": ("code", ["export default"], []),
    "class component": ("code", ["extends Component", "extends React.Component"], []),
    "inline style|inline css": ("code", ["style={{", 'style="'], []),
    "!important": ("text", [" !important", "!important;"], []),
    "swallow + exception|error": ("text", ["<swallowed-error>"], []),
    "empty catch|except pass": ("text", ["<swallowed-error>"], []),
    "raw sql": (
        "text",
        ['"SELECT', '"INSERT INTO', '"DELETE FROM', "'SELECT", "`SELECT"],
        ["!*.sql", "!migrations/"],
    ),
    ":latest|latest tag": ("text", [":latest"], ["Dockerfile*", "*.{yml,yaml}"]),
    "strcpy|strcat|sprintf": ("code", ["strcpy(", "strcat(", "sprintf("], []),
    "ioutil": ("code", ["ioutil."], []),
    "v-html": ("code", ["v-html"], []),
    "goto": ("code", ["goto"], []),
    "system.out|system.out.println": ("code", ["System.out.print", "System.out.println"], []),
    "any$ + type": ("code", [": any", "as any", "<any>", "any[]"], _TS),
    "commonjs|require$": ("code", ["require("], ["*.{js,jsx,ts,tsx,mjs}"]),
    "bare except": ("code", ["except:"], []),
    "wildcard import|star import|import *": ("code", ["import *"], []),
    "relative import": ("text", ["from .", "from '../", 'from "../'], []),
    "select *|select star": ("text", ["SELECT *", "select *"], []),
    "sleep + test": ("code", ["sleep(", "Sleep(", "waitForTimeout("], _TESTS),
    "skip test|disable test|skipped test|test skip|mark skip|mark as skip": (
        "code",
        [
            "it.skip",
            "test.skip",
            "describe.skip",
            "xit(",
            "mark.skip",
            "unittest.skip",
            "t.Skip(",
            "@Disabled",
        ],
        [],
    ),
    "ts-ignore|ts ignore": ("text", ["@ts-ignore", "@ts-nocheck"], []),
    "eslint-disable|eslint disable": ("text", ["eslint-disable"], []),
    "type ignore": ("text", ["type: ignore"], []),
    "noqa": ("text", ["noqa"], []),
    "silence|suppress|disable + lint|linter|eslint|warning": (
        "text",
        ["eslint-disable", "noqa", "nolint"],
        [],
    ),
    "silence|suppress + type|typescript|mypy": ("text", ["@ts-ignore", "@ts-nocheck", "type: ignore"], []),
    "todo$|todo comment|todo in|fixme": ("text", ["TODO", "FIXME"], []),
    "emoji": ("text", ["<emoji>"], []),
    "em dash|em-dash|emdash": ("text", ["—"], []),
    "chinese + comment|code": ("text", ["<chinese>"], []),
    "tab$|tab indent|tab for|tab character": ("text", ["<tab-indent>"], []),
    "hardcode|hard-code|hard code|raw|hex + color|colour": ("text", ["<hex-color>"], []),
    "hardcode|hard-code|hard code + secret|key|password|token|credential": ("text", ["<secret>"], []),
}

FILE_KINDS = {
    "lockfile|lock file": ["*.lock", "package-lock.json", "pnpm-lock.yaml", "bun.lockb", "go.sum"],
    "migration": ["migrations/", "db/migrate/", "alembic/versions/"],
    "env file|dotenv|.env": [".env", ".env.*", "!.env.{example,sample,template}"],
    "generated file|generated code|generated folder|generated client": [
        "generated/",
        "__generated__/",
        "*.{gen,generated,pb}.*",
        "*_pb2.py",
    ],
    "vendored|vendor$|third-party code": ["vendor/", "third_party/"],
    "node_modules": ["node_modules/"],
    "dist$|build output|build artifact": ["dist/", "build/"],
    "test$|test file|test code|existing test": _TESTS,
    "snapshot": ["__snapshots__/", "*.snap"],
    "fixture": ["fixtures/"],
    "ci config|ci workflow|workflow file|github action|github workflow|ci file|ci pipeline|ci$|workflow$": [
        ".github/workflows/",
        ".gitlab-ci.yml",
        ".circleci/",
    ],
    "readme": ["README*"],
    "changelog": ["CHANGELOG*"],
    "license$|license file": ["LICENSE*"],
    "dockerfile": ["Dockerfile*"],
    "makefile": ["Makefile"],
    "gitignore": [".gitignore"],
    "tsconfig": ["tsconfig*.json"],
    "eslint config|lint config|linter config|eslintrc": [".eslintrc*", "eslint.config.*"],
    "markdown|md file|summary file|documentation file|doc file|summary doc": ["*.md"],
    "rc file|dotfile|shell config|shell profile|zshrc|bashrc": [".zshrc", ".bashrc", ".*profile"],
    "pbxproj": ["*.pbxproj"],
    "notebook": ["*.ipynb"],
    "terraform file": ["*.tf"],
    "terraform state|state file|tfstate": ["*.tfstate"],
    "translation|locale": ["locales/", "*.po"],
    "private key|ssh key": ["*.pem", "id_rsa", "id_ed25519"],
    "js file|javascript file": ["*.{js,jsx}"],
}
TEST_FILES = _TESTS
EXTENSIONS = (
    "py js jsx ts tsx mjs cjs json yaml yml toml md txt lock "
    "sh sql css scss html go rs rb java kt swift c h cpp "
    "cs php vue xml ini cfg conf env tf tfvars prisma proto graphql csv db sqlite pem key ipynb snap sum mod "
    "gradle plist pbxproj log svg png "
    "properties dart tfstate ex scala lua"
)
AGENT_CREDITS = ["Co-Authored-By", "Generated with"]
