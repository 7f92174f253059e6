def test_palace_commands(cli):
    cli("palace", "identity", "A web shop")
    cli("palace", "write", "architecture", "-", "--topic", "db", "--connections", "goals", stdin="Postgres")
    cli("palace", "room", "architecture", "--pin")

    assert cli.json("rooms")["rooms"][0]["salience"] == 1
    assert "Postgres" in cli("palace", "read", "architecture", "--topic", "db").stdout
    assert cli.json("palace", "search", "postgres")["results"][0]["room"] == "architecture"
    assert cli("palace", "walk", "--depth", "identity").stdout == "shop: A web shop\nRooms: architecture\n"
    assert cli.json("palace", "lint", "--fix")["issues"] == []
    assert "goals, architecture" in cli("palace", "read", "attic", status=1).stderr


def test_knowledge_skill_and_pipeline_commands(cli):
    cli("knowledge", "write", "--category=ci", "--title=Stale", "--what=Old", "--cause=Key", "--fix=Hash it")
    cli("skill", "write", "Release", "--when=Friday", "--step=Tag", "--step=Push", "--glob=*.{toml,cfg}")
    cli("pipeline", "open", "Beta", "Find users")
    cli("pipeline", "close", "--hard=Churn", "--solved=Calls", "--synthesis=Sell to teams")

    assert "Fix: Hash it" in cli("knowledge", "read", "--category", "ci").stdout
    assert cli.json("skill", "recall", "--file", "setup.cfg")["skills"][0]["steps"] == ["Tag", "Push"]
    assert cli.json("skill", "penalise", "release")["stability"] == 3.5
    assert "Sell to teams" in cli("pipeline", "show").stdout
