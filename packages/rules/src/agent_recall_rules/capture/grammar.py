"""The English words from which an unmistakable rule is built."""

from agent_recall_rules.language.phrases import phrases, word_set

# What an agent does at work, and the program that it builds hardly ever does.
_AGENT_VERBS = word_set(
    """amend annotate answer apologise apologize ask assume branch bump cat cite comment commit
    consider consult deploy do document edit explain fix follow force guess hard hardcode import
    indent install introduce invent lint mention mock name paste pin prefer propose push rebase
    refactor reformat rewrite say speak squash stash stick suggest swallow talk test touch type use
    work write"""
)
# What either may do: "never delete tests", but "never delete expired sessions".
SHARED_VERBS = word_set(
    """access activate add bypass change check clean confirm copy create delete disable drop end
    export finish format give include keep leave log look make merge modify move open overwrite pass
    patch print publish pull put quote read refer release remove rename reply reset respond restart
    reuse revert review run search sign skip stage start summarise summarize suppress tag tell
    update upgrade verify wait"""
)
# These are a program's too when they act on some particular thing: "always use the first image".
SHARED_WITH_THE = word_set("answer ask edit follow import name use write")
INTRANSITIVES = word_set(
    "amend apologise apologize assume commit deploy guess merge push rebase squash stash"
)
WORK_VERBS = _AGENT_VERBS | SHARED_VERBS
# What may follow "always" or "never" and yet give the agent no order: remarks, and what programs do.
NOT_ORDERS = word_set(
    """i you we it he she they a an the in on at with been seen saw heard got get had have did done
    knew known thought meant said told ran made took went found understood wrote written even really
    show display render return redirect retry send load serve store save accept reject allow"""
)
TASK_VERBS = WORK_VERBS | word_set(
    "build implement generate find set convert parse plot draw design help debug"
)
# What an agent makes, as in "commit messages must always be in English".
WORK_PRODUCTS = word_set(
    "commits messages comments docstrings prs branches code tests imports replies answers"
)
# A rule with one of these is about the way of working, whatever task it stands beside.
WORKFLOW = word_set(
    """<tool> <folder> <flag> <command> .env git test tests lint linter me my i you your changelog
    changeset readme secrets python node java typescript javascript rust prod production staging
    english chinese"""
)
# These make a shared verb the agent's.
WORK_OBJECTS = WORK_PRODUCTS | word_set(
    """<file> file files comment docstring dependency dependencies package packages library
    libraries function functions class classes types hints variables migration migrations lockfile
    docs documentation emoji emojis summary summaries responses plan script scripts server build
    formatter typecheck venv environment credentials codebase asking permission rm"""
)

FILLERS = phrases(
    """, | : | ; | . | ! | - | ( | * | no | nope | ok | okay | oh | and | also | but | so | btw |
    hey | please | yes | actually | again | important | note | thanks | great | good | meanwhile |
    by the way | one more thing | i told you | i said | like i said | remember | remember to |
    remember that | make sure | make sure to | make sure you | make sure that you | be sure to |
    can you | could you | i want you to | i need you to | id like you to | i would like you to |
    lets"""
)
HEADINGS = phrases(
    """rule | rules | ground rules | house rules | my rules | our rules | some rules |
    some ground rules | a few rules | a few ground rules | here are my rules | here are the rules |
    here are some ground rules | project rules | conventions | my conventions | our conventions |
    my preferences | things to remember"""
)
HENCEFORTH = phrases(
    """from now on | from here on | from here on out | from this point on | going forward |
    moving forward | in future | in the future | for the future | for future reference |
    henceforth | as a rule | as a general rule | new rule | standing rule | standing rules |
    at all times"""
)
PLACES_HERE = phrases(
    """here | in this repo | in this repository | in this project | in this codebase |
    for this repo | for this repository | for this project | for this codebase | on this project |
    on this machine"""
)
PLACES = PLACES_HERE + phrases(
    "in <folder> | under <folder> | for <folder> | in <file> | for <file> | for <name>"
)
SUBJECTS = phrases(
    """you should | you must | you need to | you have to | you are to | we should | we must |
    we need to | claude should | claude must | the agent should | the agent must | the ai should |
    the ai must | cursor should | cursor ai should"""
)
ALWAYS_OR_NEVER = phrases(
    """always | never | never ever | dont ever | do not ever | never again | i always want you to |
    i never want you to | i dont want you to ever | i dont ever want you to | always remember to |
    always make sure to | always make sure you | always be sure to | never forget to |
    always try to"""
)
NEGATIONS = phrases("dont | do not | not")
EACH_TIME = phrases(
    """whenever you | whenever we | every time you | every time we | each time you | each time we |
    everytime you | everytime we | anytime you | any time you | after every | after each |
    before every | before each | after any | before any | on every commit | with every change"""
)
CONDITIONS = phrases(
    """when you | before you | after you | if you | before | after | when | when we | before we |
    after we"""
)
# At the end of an order, these say that it has no end.
ONGOING = phrases(
    "always | ever | every time | each time | as we go | as we go along | as you go | as we progress"
)

# Each of these makes a sentence a request for this turn, a doubt, or a remark on an earlier rule.
DOUBTS = word_set(
    """now today tonight yet temporarily currently until during while session task conversation chat
    maybe perhaps probably might rule rules fine okay ok allowed mind kidding ?"""
)
REFERENCES = word_set("this that these those above below same such way ones")
DETERMINERS = word_set("a an the any your my our all every")
# What a bare ban can name without being about the task at hand.
LASTING_BANS = phrases(
    """use <tool> | use <flag> | use <tool> <flag> | force push | force push to main |
    force push to master | push to main | push to master | commit to main | commit to master |
    push directly to main | commit directly to main | commit secrets | read .env | commit .env |
    read .env files"""
)
TOOL_CHOICES = phrases(
    """use <tool> not <tool> | use <tool> and not <tool> | use <tool> instead of <tool> |
    use <tool> rather than <tool> | are using <tool> not <tool> | dont use <tool> use <tool> |
    dont use <tool> use <tool> instead | do not use <tool> use <tool> |
    stop using <tool> use <tool> | stop using <tool> | 不要 用 <tool> 用 <tool> | 别 用 <tool> 用 <tool> |
    用 <tool> 不要 用 <tool> | 不要 用 <tool>"""
)
# These may stand anywhere in a ban or a choice.
ASIDES = PLACES + phrases(", | . | ! | ; | - | please | anymore | again")
UP_TO_DATE = phrases("updated | up to date | in sync")
REASONS = phrases("because | since | otherwise | , it | , its | , they | , that | , thats | , this | - it")
