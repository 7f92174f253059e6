"""The unmistakable forms of a rule in Chinese, which is matched by substring since it has no spaces."""

from agent_recall_rules.language.phrases import word_set

_FILLERS = word_set(
    "记得 記得 然后 好的 并且 另外 还有 对了 记住 注意 请 請 你 我们 不对 在这个项目里 这个项目"
)
_HENCEFORTH = word_set("以后 以後 今后 今後 往后 从现在开始 从现在起 从今以后 永远 永遠 每次 始终 任何时候")
_ORDERS = word_set("不要 别 別 不准 不许 禁止 必须 必須 一律 都 请 請 记得 記得 务必 只 用 先 要")
_WORK = word_set(
    "用 改 提交 推送 回答 回复 回覆 写 寫 运行 跑 删 刪 问 問 动 装 读 更新 测试 注释 push commit"
)
# A reference, a question, a time limit, a guess, or a part of the program that is being built.
_DOUBTS = word_set(
    """这 這 那 它 吗 嗎 呢 什么 ? ？ … 暂时 今天 本次 可能 可以 也许 再说 会 會 我想 规则
    用户 订单 页面 网页 按钮 显示 点击 打开 启动 加载 刷新 报错"""
)
_TASKS = word_set("帮我 幫我 请你 写一个 写个 实现 添加 制定 把")
_LONGEST = 80


def is_standing_rule(text: str) -> bool:
    """The marker has to open the sentence, since "登录以后" only means "after logging in"."""
    while filler := _opening(text, _FILLERS):
        text = text.removeprefix(filler).lstrip("，,：: ")
    marker = _opening(text, _HENCEFORTH)
    order = text.removeprefix(marker).replace("这个项目", "")
    if not marker or len(order) > _LONGEST or _has_any(order, _DOUBTS):
        return False
    # "每次都要重新登录" is a complaint, where "每次提交前都要跑测试" names an occasion.
    if marker == "每次" and not any(word in order for word in "前后後完"):
        return False
    is_japanese = any("\u3040" <= char <= "\u30ff" for char in order)
    return _has_any(order, _ORDERS) and _has_any(order, _WORK) and not is_japanese


def is_task(text: str) -> bool:
    return _has_any(text, _TASKS)


def _opening(text: str, among: frozenset[str]) -> str:
    return max(filter(text.startswith, among), key=len, default="")


def _has_any(text: str, among: frozenset[str]) -> bool:
    return any(word in text for word in among)
