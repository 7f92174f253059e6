import pytest

from agent_recall_rules.capture.scope import is_everywhere, with_folders


@pytest.mark.parametrize(
    "text",
    [
        "in all my projects: never force push",
        "never force push in any repo",
        "For every project, use uv",
        "across all of our repositories always sign commits",
        "Globally: no emojis in commits",
        "never use npm, everywhere",
        "use pnpm everywhere",
        "no emojis, and this applies everywhere",
        "global rule: answer in Chinese",
        "所有项目都不要用 npm",
    ],
)
def test_a_scope_of_every_project_is_read(text):
    assert is_everywhere(text)


@pytest.mark.parametrize(
    "text",
    [
        "never force push",
        "never install packages globally",
        "don't use npm install -g",
        "use type hints everywhere",
        "never use global variables",
        "in this project, not in all my projects, use yarn",
        "for all projects in this solution, enable nullable",
        "keep a README in every project folder",
        "不要用全局变量",
    ],
)
def test_other_uses_of_those_words_are_no_scope(text):
    assert not is_everywhere(text)


WORKSPACES = {
    "pnpm": {
        "pnpm-workspace.yaml": "packages:\n  - 'packages/**'  # all of them\n  - '!packages/old'\n",
        "packages/web/package.json": '{"name": "@shop/storefront"}',
        "packages/web/node_modules/web/package.json": '{"name": "web"}',
        "packages/old/package.json": '{"name": "web"}',
    },
    "npm": {"package.json": '\ufeff{"workspaces": ["./packages/*"]}', "packages/web/package.json": "{}"},
    "yarn": {
        "package.json": '{"workspaces": {"packages": ["packages/*/"]}}',
        "packages/web/package.json": "",
    },
    "uv": {
        "pyproject.toml": '[tool.uv.workspace]\r\nmembers = ["packages/*"]\r\n',
        "packages/web/pyproject.toml": '[project]\nname = "shop-web"\n',
    },
    "cargo": {
        "Cargo.toml": '[workspace]\nmembers = [".", "packages/web", "../web", "/web"]\n',
        "packages/web/Cargo.toml": '[package]\nname = "shop-web"\n',
    },
    "go": {
        "go.work": "go 1.22\n\nuse (\n\t./packages/web // the site\n\t./tools\n)\n",
        "packages/web/go.mod": "module example.com/shop/web\n",
    },
}


def repository(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    return str(folder)


@pytest.mark.parametrize("kind", WORKSPACES)
def test_a_package_is_found_in_each_kind_of_workspace(tmp_path, kind):
    top = repository(tmp_path, WORKSPACES[kind])
    assert with_folders("in the web package, use yarn", top) == "in packages/web/, use yarn"


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("In the web package, use yarn, not npm", "In packages/web/, use yarn, not npm"),
        ("For @shop/storefront, never use axios", "In packages/web/, never use axios"),
        ("never use axios in `@shop/storefront`.", "never use axios in packages/web/."),
        ("in package storefront: no classes", "in packages/web/: no classes"),
        ("in web, use yarn", "in packages/web/, use yarn"),
        ("在 web 包里不要用 npm", "在 packages/web/ 里不要用 npm"),
    ],
)
def test_a_package_is_rewritten_as_its_folder(tmp_path, text, plain):
    assert with_folders(text, repository(tmp_path, WORKSPACES["pnpm"])) == plain


@pytest.mark.parametrize(
    "text",
    ["never use npm", "in the billing package, use yarn", "never import @shop/storefront", "in general, no"],
)
def test_text_that_names_no_package_as_its_scope_stays(tmp_path, text):
    top = repository(tmp_path, WORKSPACES["pnpm"])
    assert with_folders(text, top) == text


@pytest.mark.parametrize("broken", ["{", "[]", '{"workspaces": [1, ""]}'])
def test_a_broken_manifest_has_no_packages(tmp_path, broken):
    top = repository(tmp_path, dict.fromkeys(["package.json", "pnpm-workspace.yaml", "Cargo.toml"], broken))
    assert with_folders("in the web package, use yarn", top) == "in the web package, use yarn"
