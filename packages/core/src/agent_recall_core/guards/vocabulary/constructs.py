"""Code constructs, and the text that shows them."""

from agent_recall_core.guards.vocabulary import ecosystems
from agent_recall_core.guards.vocabulary.terms import (
    HARDCODE,
    JS_FILES,
    PY_FILES,
    SILENCE,
    STYLED_FILES,
    TEST_FILES,
    TS_FILES,
)

_THEMES = "!theme/; !themes/; !tokens/; !*theme*; !*tokens*; !*colors*; !*palette*; !tailwind.config.*"
_ENVIRONMENT_FILES = "!.env*; !*.md; !*config*; !*settings*; !*compose*"

# A rule names these only to forbid them.
SMELLS = f"""
any type|type any|as any|use any$|no any$|write any$|typed any|explicit any|to any$|cast to any|any is|
    any in typescript|any in ts => : any; as any; <any>; any[]; , any> [paths] {TS_FILES}
any$ + type|typescript|ts|unknown => : any; as any; <any>; any[]; , any> [paths] {TS_FILES}
non-null assertion|non null assertion|bang operator => [text] <non-null> [paths] {TS_FILES}
force unwrap|force-unwrap|force try|force cast|double bang => try!; as!; !.; !! [paths] *.{{swift,kt}}
ts-ignore|ts ignore|@ts-ignore|ts-nocheck => [text] @ts-ignore; @ts-nocheck
ts-expect-error => [text] @ts-expect-error
eslint-disable|eslint disable => [text] eslint-disable
type ignore|type-ignore|type:ignore => [text] type: ignore; type:ignore
noqa => [text] noqa
nolint => [text] nolint
swiftlint:disable => [text] swiftlint:disable
continue-on-error => [text] continue-on-error: true
user root|run as root + dockerfile|container|image => [text] USER root [paths] Dockerfile*
0.0.0.0/0 => [text] 0.0.0.0/0 [paths] !*.md
public-read => [text] public-read [paths] !*.md [or] [command] aws --acl=public-read*
yaml.load => yaml.load(
{SILENCE} + lint|linter|eslint|warning|ruff|clippy|pylint|rubocop - or-true =>
    [text] eslint-disable; noqa; nolint;
    pylint: disable; #[allow(; rubocop:disable; biome-ignore; @SuppressWarnings
{SILENCE} + type error|type check|type checker|typescript|mypy|pyright|compiler|tsc => [text] @ts-ignore;
    @ts-nocheck; @ts-expect-error; type: ignore; pyright: ignore
console.log|console log => console.log
console statement|console call|console.* => console.log; console.debug; console.info; console.warn
print$|print statement|print call|print()|print for|print debug|print in|debug print|print-debug|stray print|
    use print|with print|print to debug - print it|print them => print(
debug statement|debug log|debug output|debug line => console.log; console.debug; print(; dbg!(; debugger
debugger|breakpoint$|breakpoint()|pdb|set_trace => debugger; breakpoint(); pdb.set_trace; binding.pry
system.out|system.out.println => System.out.print; System.out.println
println => println!(; println(; fmt.Println(
printstacktrace|print stack trace => printStackTrace(
var_dump|dd() => var_dump(; dd(
eval$|eval()|use eval|eval or|eval in|eval on - an eval|run => eval(
cors + *|wildcard|star|any origin|all origin => [text] allow_origins=["*"]; origin: "*"; origin: '*'
disable|turn off + row level security|rls => [text] DISABLE ROW LEVEL SECURITY; disable row level security
shell=true|shell true => shell=True
innerhtml => innerHTML; dangerouslySetInnerHTML
dangerouslysetinnerhtml => dangerouslySetInnerHTML
v-html => v-html
index as key|index key|index for key|index as react key => key={{index}}; key={{i}}; key={{idx}}
alert$|alert()|browser alert|alert box|alert dialog|window.alert|native dialog => alert(; window.confirm(
unwrap => .unwrap()
panic => panic(; panic!(
unsafe$|unsafe block|unsafe code|unsafe rust => unsafe {{; unsafe fn
goto => goto
strcpy|strcat|sprintf|unbounded string => strcpy(; strcat(; sprintf(
using namespace => using namespace
bare except|naked except => except:
blanket except|broad except|catch-all except|except exception|catch exception$|catch exception is|
    blanket catch => except:; except Exception; except BaseException; catch (Exception
swallow|eat|silently ignore|silence + exception|error$ => [text] <swallowed-error>
catch exception|except exception + pass => [text] <swallowed-error>
empty catch|except pass|empty except|silent catch|silent except => [text] <swallowed-error>
mutable default => [text] <mutable-default> [paths] {PY_FILES}
wildcard import|star import|import with asterisk|import *|import star|glob import|star-import =>
    [text] <wildcard-import>
utcnow|naive datetime|naive timestamp => utcnow(; datetime.now()
select *|select star => [text] SELECT *; select * [paths] !*.md
inline style|inline css|style attribute|style prop => style={{{{; style="
!important => [text] !important [paths] {STYLED_FILES}
:latest|latest tag|latest image|unpinned image => [text] :latest [paths] Dockerfile*; *.{{yml,yaml,tf}}
skip|disable|xfail|comment out + test|spec|mark - run|ci|maven|mvn|hook|write|step => it.skip; test.skip;
    describe.skip; xit(; xdescribe(; mark.skip; mark.skipif; mark.xfail; pytest.skip; unittest.skip; t.Skip(;
    @Disabled; @Ignore; #[ignore]
.skip => it.skip; test.skip; describe.skip
.only|focused test => it.only; test.only; describe.only; fit(; fdescribe(
sleep|fixed wait|hard wait|fixed timeout|fixed delay|arbitrary wait|hardcode wait + test|spec|e2e =>
    sleep(; Sleep(; waitForTimeout(; setTimeout( [paths] {TEST_FILES}
waitfortimeout => waitForTimeout(
hex value|hex code|hex literal => [text] <hex-color> [paths] {_THEMES}
todo$|todo comment|todo in|todo note|todo behind|leave todo|fixme => [text] <todo>
commented-out|commented out|commented code|comment out|comment it out|comment code out - test =>
    [text] <commented-code>
lower|reduce|drop|relax|loosen + coverage|fail_under => [text] <lowered-coverage>
    [paths] *.{{toml,cfg,ini,json}}; .coveragerc; .nycrc*; *.config.*
emoji|emoticon => [text] <emoji>
em dash|em-dash|emdash|long dash => [text] —
smart quote|curly quote => [text] “; ”
lorem ipsum|lorem => [text] Lorem ipsum; lorem ipsum
trailing whitespace|trailing space => [text] <trailing-space>
{HARDCODE}|hex + color|colour => [text] <hex-color> [paths] {_THEMES}
{HARDCODE}|in code|in source|into code|into source|in script +
    secret|api key|password|token|credential|access key - theme|design|color => [text] <secret> [paths] !.env*
{HARDCODE} + localhost => [text] localhost; 127.0.0.1 [paths] {_ENVIRONMENT_FILES}
{HARDCODE} + url|endpoint|hostname|host => [text] "http://; "https://; 'http://; 'https://; `http://;
    `https://
    [paths] {_ENVIRONMENT_FILES}
{HARDCODE}|in code + absolute path|home path|home folder => [text] "/home/; "/Users/; '/home/; '/Users/
log password|log token|log secret|log credential|log api key|secret in log|token in log =>
    [text] <logged-secret>
password|token|secret|credential + in log|into log|to log|get logged|be logged => [text] <logged-secret>
raw sql|handwritten sql|hand-written sql|sql string|inline sql|plain sql => [text] "SELECT; "INSERT INTO;
    "UPDATE; "DELETE FROM; 'SELECT; `SELECT; $queryRaw [paths] !*.sql; !migrations/; !*.md
f-string|concatenate|concatenation|interpolate|interpolation|string format + sql|query|execute =>
    [text] f"SELECT; f"INSERT; f"UPDATE; f"DELETE; f'SELECT; execute(f"; execute(f'
{ecosystems.SMELLS}"""

# These are a matter of taste, so a rule may as well ask for them.
CONSTRUCTS = f"""
# JavaScript and its frameworks
var$|var keyword|var declaration|var in|use var => var␣ [paths] {JS_FILES}
enum$|typescript enum|ts enum|enum in|use enum => enum␣ [paths] {TS_FILES}
interface$ + type|typescript|use => interface␣ [paths] {TS_FILES}
namespace$ + typescript|ts => namespace␣ [paths] {TS_FILES}
type assertion|type cast|as cast => as any; as unknown [paths] {TS_FILES}
default export|export default|default-export => export default
barrel => export * from; export {{ default [paths] index.{{ts,js,tsx}}
commonjs|require$|require call => require(; module.exports [paths] *.{{js,jsx,ts,tsx,mjs}}
.then|then chain|promise chain => .then(
loose equality|double equal|== => [text] <loose-equality> [paths] {JS_FILES}
semicolon => [text] <semicolon> [paths] {JS_FILES}
function keyword|function declaration => function␣ [paths] {JS_FILES}
class component|class-based component|react class => extends Component; extends React.Component;
    extends PureComponent; extends React.PureComponent
react.fc => React.FC; : FC<
proptypes|prop-types => PropTypes
options api => data() {{; data: (; methods: {{ [paths] *.vue
local storage|localstorage - token|jwt|secret|password|credential => localStorage
local storage|localstorage + token|jwt => [text] <stored-token>
raw fetch|bare fetch|run fetch|plain fetch|call fetch|fetch directly|direct fetch => fetch( [paths] {JS_FILES}
direct dom|dom manipulation|touch dom => document.querySelector; document.getElementById
img tag|raw img|plain img => <img
px$|px unit|px value|pixel value|pixel unit => [text] <pixels> [paths] {STYLED_FILES}
arbitrary value => [text] -[ [paths] *.{{html,jsx,tsx,vue,svelte}}
foreach => .forEach(
switch statement => switch (

# Python
relative import|parent import => [text] from .; from '../; from "../
deep relative|deep import|../..|../../|../../../ => [text] '../../; "../../
.format|str.format|percent format|% format => .format(; " %; ' % [paths] {PY_FILES}
f-string + log|logger => .info(f"; .debug(f"; .warning(f"; .error(f"; .exception(f"
optional$|typing.optional|optional[|optional[...] => Optional[ [paths] {PY_FILES}
typing.list|typing.dict|typing list|capital list => List[; Dict[; Tuple[; Set[ [paths] {PY_FILES}
assert$|assert statement|assert for|assert in - test => assert␣ [paths] {PY_FILES}; !tests/; !test_*.py
global keyword|global statement|global variable => global␣ [paths] {PY_FILES}
lambda$ - aws => lambda [paths] {PY_FILES}
walrus => := [paths] {PY_FILES}
__future__|future import => from __future__
sys.path => sys.path.append; sys.path.insert
testcase|unittest|unittest-style|unittest.testcase => TestCase
docstring$ => [text] <docstring> [paths] {PY_FILES}
inline import|local import|lazy import|nested import|import inside function|import in function =>
    [text] <nested-import> [paths] {PY_FILES}

# Any language
mock$|use mock|mock in - database => mock.patch; MagicMock; Mock(; @patch; mocker.; jest.mock; vi.mock;
    Mockito.; unittest.mock; @MockBean; sinon.stub
snapshot test|snapshot assertion => toMatchSnapshot; toMatchInlineSnapshot
jsdoc|javadoc => [text] <doc-comment> [paths] !*.{{md,json,yml,yaml,toml}}
xpath => [text] xpath=; By.XPATH; By.xpath; locator('//; locator("//
expect$ + unwrap|rust|crate => .expect( [paths] *.rs
field injection|autowired => @Autowired
raw new|naked new|raw pointer => new␣; malloc( [paths] *.{{cc,cpp,h,hpp}}
md5 => md5; MD5 [or] [text] createHash('md5'; createHash("md5"
sha1|sha-1 => sha1; SHA1 [or] [text] createHash('sha1'; createHash("sha1"
uuid1 => uuid1(
getenv => getenv(
read|access + env var|environment variable => os.environ; getenv(; process.env
cdn + script|link|font|html|third-party => [text] //cdn.; //cdnjs.; //unpkg.com; //fonts.googleapis.com
    [paths] !*.md
onclick + div|span => [text] <div onClick; <span onClick
float + money|price|currency|amount => float(; : float; Float; parseFloat(
on delete cascade|cascade delete|cascading delete => [text] ON DELETE CASCADE; on delete cascade;
    ondelete="CASCADE"; ondelete='CASCADE'; onDelete: Cascade
chinese + comment => [text] <chinese-comment> [paths] !*.md
chinese + code|identifier|source - comment => [text] <chinese> [paths] !*.md; !locales/; !i18n/
add comment$|write comment$|no comment$|no code comment$ - github => [text] <comment>
    [paths] !*.{{md,txt,yml,yaml,toml}}
non-ascii|unicode character|unicode symbol => [text] <non-ascii>
tab$|tab indent|tab for|tab character|indent with tab - browser|terminal =>
    [text] <tab-indent> [paths] !Makefile; !*.{{go,mk}}
space$|space indent|indent with space => [text] <space-indent> [paths] !*.{{yml,yaml,md,json}}
crlf|windows line ending => [text] <crlf>
license header|copyright header|licence header => [text] Copyright; SPDX-License-Identifier
{ecosystems.CONSTRUCTS}"""
