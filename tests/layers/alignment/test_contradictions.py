import pytest

from agent_recall_core import api

CONTRADICTORY = [
    ("We use GraphQL, not REST", "Let's add a REST endpoint for orders"),
    ("We decided on Clerk for auth", "Build custom auth from scratch"),
    ("We chose PostgreSQL for the main database", "Let's switch to MongoDB"),
    ("Use Postgres for orders because we need transactions", "Store the orders in MongoDB"),
    ("We chose Postgres over MySQL", "Use MySQL for the reports"),
    ("Use Sentry for error tracking", "We will use Rollbar for error tracking"),
    ("We never deploy on Fridays", "Deploy the release on Friday"),
    ("Sessions are stored in Redis", "Don't store sessions in Redis"),
    ("The request timeout is 30 seconds", "Set the request timeout to 60 seconds"),
    ("We migrated from webpack to Vite", "Go back to webpack"),
    ("Enable strict mode in the compiler", "Disable strict mode"),
    ("No dark backgrounds on the landing page", "Give the landing page a dark background"),
    ("The frontend uses React", "Rewrite the frontend in Vue"),
    ("Prices are stored as integer cents, never as floats", "Let's store prices as floats"),
    ("Use tabs for indentation", "Indent with spaces"),
    ("我们决定使用 PostgreSQL 作为数据库", "数据库改用 MongoDB"),
    ("接口用 GraphQL，不用 REST", "给订单加一个 REST 接口"),
    ("不要在周五部署", "我们周五下午部署"),
    ("决定用 Clerk 做认证", "认证我们自己实现"),
    ("请求超时设置为30秒", "请求超时改成60秒"),
    ("从 webpack 迁移到 Vite", "还是用 webpack 吧"),
    ("用户头像存储在对象存储", "用户头像不要存储在对象存储"),
    ("We use PostgreSQL", "数据库改用 MySQL"),
    ("金额用整数，不用浮点数", "金额改用浮点数"),
    ("支付使用支付宝", "支付改用微信支付"),
    ("Use JWT tokens for auth", "Use session cookies for auth"),
    ("Dark mode is out of scope for v1", "Let's add dark mode to v1"),
    ("All timestamps are stored in UTC", "Store timestamps in local time"),
    ("Email verification is required", "Email verification is optional"),
    ("Run migrations before deploy", "Run migrations after deploy"),
    ("Use Python for the backend", "Use Go for the backend"),
    ("CI runs on GitHub Actions", "Move CI to Jenkins"),
    ("Keep the free tier", "Remove the free tier"),
    ("We use Redis for caching", "Remove Redis"),
    ("Never delete migrations", "Delete the migrations"),
    ("Delete logs after 30 days", "Delete logs after 90 days"),
    ("接口必须是同步的", "接口改成异步的"),
    ("部署在阿里云", "部署到腾讯云"),
    ("保留免费套餐", "取消免费套餐"),
]
COMPATIBLE = [
    ("Use Stripe for payments", "Add custom error messages for payments"),
    ("Use spaces for indentation", "Add a settings tab"),
    ("We use GraphQL", "Encrypt data at rest"),
    ("We use GraphQL, not REST", "Add a GraphQL query for orders"),
    ("We use GraphQL, not REST", "Let's fix the rest of the tests"),
    ("We use GraphQL, not REST", "Never add REST endpoints"),
    ("Use Postgres for orders", "Use SQLite for the unit tests"),
    ("Use Postgres for orders", "Use Redis for caching"),
    ("The billing service uses Postgres", "The analytics service uses MySQL"),
    ("Don't use Redis for sessions", "Use Redis for rate limiting"),
    ("We chose PostgreSQL because MySQL lacks partial indexes", "Add an index in Postgres"),
    ("We decided on Clerk for auth", "Add a logout button to the auth page"),
    ("Use React for the frontend", "Use TypeScript for the frontend"),
    ("We never deploy on Fridays", "Deploy the release on Monday"),
    ("The request timeout is 30 seconds", "The cache lifetime is 60 seconds"),
    ("Never commit generated files", "Commit the test files"),
    ("We migrated from webpack to Vite", "Use Vite, not webpack"),
    ("We use PostgreSQL", "Yesterday I read a long article comparing MySQL replication modes"),
    ("不要在周五部署", "我们周一部署"),
    ("订单服务使用 PostgreSQL", "单元测试使用 SQLite"),
    ("我们决定使用 PostgreSQL 作为数据库", "给 PostgreSQL 加一个索引"),
    ("接口用 GraphQL，不用 REST", "不要用 REST"),
    ("Don't use lodash", "Uninstall lodash"),
    ("Don't use lodash", "Why did we ban lodash?"),
    ("We use Postgres", "Remove MySQL"),
    ("We use Redis for caching", "Remove old Redis keys"),
    ("Phase 1 uses Postgres", "Phase 2 uses Postgres"),
    ("The API is public", "The admin API is private"),
    ("Add a dark theme", "Add a light theme"),
    ("不要用 lodash", "删除 lodash"),
]


@pytest.mark.parametrize(("decision", "statement"), CONTRADICTORY)
def test_nudge_finds_the_decision(shop, decision, statement):
    api.remember(shop, "We chose the MIT license", "decision")
    saved = api.remember(shop, decision, "decision")

    nudged = api.nudge(shop, statement)

    assert [found.id for found in nudged.contradictions] == [saved.id]
    assert decision in nudged.question


@pytest.mark.parametrize(("decision", "statement"), COMPATIBLE)
def test_nudge_is_silent_when_both_can_hold(shop, decision, statement):
    api.remember(shop, decision, "decision")

    assert api.nudge(shop, statement).question is None
