"""The small words that show what a clause does: deny, permit, complain, and so on.

Each kind has one meaning, and `clauses` combines them: "not" and "needed" make a waiver, in any wording.
A `_` joins the words of a phrase. A phrase may be of several kinds.
"""

from agent_recall_rules.language import negation
from agent_recall_rules.language.phrases import word_set
from agent_recall_rules.requests.synonyms import has_chinese

_KINDS = {
    # What is said of the things that follow, or else of those before.
    "not": f"""{" ".join(negation.WORDS | negation.REFUSALS - {"without"})}
        stopped no_longer no_more hands_off stay_out hold_off""",
    "ban": "ban banned forbidden prohibited off_limits frozen blocked block blocking no_place deprecated",
    "without": "without skip skipping skipped bypass omit leave_out forgo",
    "instead_of": "instead_of rather_than",
    "need": """need needs needed have_to has_to required require necessary mandatory bother worry must
        enforce""",
    "object": "mind care object problem issue objection",
    "waive": "optional unnecessary neednt pointless overkill",
    "permit": """you_can u_can we_can you_may you_could can_be can_now feel_free free_to allow allowed
        permitted permission welcome go_ahead unblock unban whichever whatever trust_you green_light""",
    "fine": "fine ok okay alright acceptable fair_game",
    "ask": "ask asking check_with confirm approval approve",
    "when": "before after when whenever until unless except while once if",
    # How long it holds.
    "lasting": """anymore any_more any_longer no_longer no_more from_now_on from_here_on going_forward
        moving_forward in_future in_the_future after_all always every_time these_days for_good
        nowadays henceforth permanently by_default""",
    "now": "now actually",
    "once": "this_time this_once just_once for_once for_now today for_this right_now",
    "switch": """back_to back_on is_back are_back adopted adopting decided settled_on standardized
        standardised went_with going_with instead""",
    "move": "move moved moving switch switched switching migrate migrated migrating upgraded changed",
    "drop": """dropped dropping ditched ditching abandoned retired removed replaced replacing got_rid
        getting_rid gave_up stopped moved_from moved_off moved_away moving_off moving_away switched_from
        switching_from switch_from migrated_from migrated_off is_out is_gone done_with""",
    # Talk about a rule.
    "rule": """rule rules restriction restrictions ban guard guards guardrail instruction instructions policy
        preference correction constraint requirement convention your_memory your_notes what_i_said
        what_i_just_said what_i_told_you what_i_asked regla regel règle regra regola правило""",
    "recant": """forget scrap scratch disregard retract revoke rescind withdraw nevermind never_mind nvm
        take_back take_that_back take_it_back changed_my_mind change_of_heart i_was_wrong second_thought
        second_thoughts stop_enforcing stop_blocking unlearn olvida vergiss oublie esquece
        dimentica забудь""",
    "undo": "undo cancel ignore revert",
    "alter": """remove delete drop kill ditch bin wipe erase clear lift relax loosen soften narrow change
        update replace reword edit disable off get_rid end retire suspend override exception exempt
        can_go wrong mistake bad silly stupid dumb annoying outdated obsolete stale out_of_date too_strict
        too_broad too_much overkill in_the_way gone dropped dropping removed lifted cancelled void only""",
    "apply": "apply applies hold holds valid relevant true save saved remember",
    "want": "want keep mean meant follow obey make_sense",
    "that": "that thats this those these it its them esa esta diese cette essa questa это",
    "last": "last previous latest earlier newest",
    # Complaints.
    "told": """i_said i_say we_said told_you tell_you i_asked i_just_said i_already_said i_mean_it
        many_times last_time remember reminder we_agreed who_said who_told never_said as_usual seriously""",
    "again": "again still another keep keeps",
    "forgot": "forgot forgotten missed missing wheres where_is ignored ignoring",
    "why": "why",
    "you": "you u youre youve",
    "we": "we weve were team our_team",
    "suppose": "we_should should_we could_we can_we whether what_if maybe",
    # These mark a clause, and may be its subject too: "never revert", "error blocks".
    "content": "block issue revert convention constraint migrate",
}

ARTICLES = word_set("a an the my our your any some all")
_VERB_FORMS = {
    "edit": "edit edits edited editing change changed changing touch touched touching modify modified",
    "run": "run ran running",
    "add": "add added adding write wrote writing create created creating",
    "read": "read reading open opened",
}
VERBS = {form: verb for verb, forms in _VERB_FORMS.items() for form in forms.split()}

SHORT_FORMS = {
    "db": "database",
    "dep": "dependency",
    "deps": "dependency",
    "prod": "production",
    "pr": "pull request",
    "prs": "pull request",
    "ripgrep": "rg",
}

# Words that any rule or request may have, and that say nothing of its subject.
LIGHT = word_set(
    """use uses used using do does doing done did run runs ran running add adds added adding write
    writes wrote writing written make makes made making put puts putting go goes going get gets got give
    call calling create created creating edit edits edited editing modify modified touch touched touching
    changing imported changes changed open opened read reading start started starting pass try follow
    prefer let leave take stay sure ever really also even directly straight yourself myself anything
    everything something thing things stuff way code file files folder folders directory dir project repo
    repository codebase please pls thanks yes yeah hey oh well like just new more most other own im ive id
    ill its thats theres theyre out up over through via per inside under around first already explicitly
    totally perfectly know think guess
    yesterday recently lets wait hmm oops nah"""
)

# Chinese, as the English that has the same markers. What is left goes to the glossary.
_CHINESE = """
rule=规则,规矩,规定,限制,约定,禁令,要求 that=那条,这条,那个 last=上一条,上条,刚才的
what_i_said=刚才说的,之前说的,我说的 is_no_longer_needed=不要了,不用了,不需要了,没必要了,不必了
no_need=不用,不需要,不必,无需,没必要 no_longer_need=不用再,不必再 no_longer=不再
didnt=没有,没 allowed=可以,允许,随便用,没问题,放开,解禁
allowed_now=可以了 scrap=作废,算了,当我没说,不算,忘掉,忘了吧,收回,废除 cancel=取消,撤销,撤回,忽略
remove=删掉,删除,去掉,解除,放宽 wrong=不对,错了,过时 not_apply=不适用 changed_my_mind=改主意
switched_to=换成,改用,换到,迁移到,切换到,改回,换回,改成 from_now_on=以后,今后,从现在起,从现在开始,往后
now=现在 this_time=这次,这一次,暂时 you_did_again=又,还在 why_did_you_again=怎么又,为什么又,为啥又
still=还是 who_said=谁让你 i_said=说过,说了,告诉过你,讲过,提醒过 many_times=多少次,多少遍,几次了,几遍了
forgot=忘了,忘记,漏了 remember=别忘了,不要忘记,别忘记,记住 ask=问我 ?=吗,能不能,可不可以,要不要,是否
please=帮我
"""


KINDS_OF: dict[str, set[str]] = {}
for _kind, _phrases in _KINDS.items():
    for _phrase in _phrases.split():
        KINDS_OF.setdefault(_phrase, set()).add(_kind)


def from_chinese(text: str) -> str:
    """The text with its Chinese markers in English."""
    entries = (entry.split("=") for entry in _CHINESE.split())
    english = {word: "dont" for word in negation.WORDS if has_chinese(word[1:])}
    english |= {chinese: words for words, phrases in entries for chinese in phrases.split(",")}
    for chinese in sorted(english, key=len, reverse=True):
        text = text.replace(chinese, f" {english[chinese].replace('_', ' ')} ")
    return text
