-- Not in `public`, which Supabase serves through its REST API.
CREATE SCHEMA IF NOT EXISTS agent_recall;

CREATE TABLE agent_recall.version (number integer NOT NULL);
INSERT INTO agent_recall.version VALUES (1);

-- One copy of a store. It alone writes its rows, though any machine may forget them.
CREATE TABLE agent_recall.machines (
    id text PRIMARY KEY,
    name text NOT NULL,
    remotes jsonb NOT NULL,  -- The git remotes of each of its projects.
    revision text NOT NULL DEFAULT '',  -- New with every change that the machine makes.
    synced timestamptz NOT NULL DEFAULT now()
);

-- The key is a hash of the path, since a file's name tells what it held.
CREATE TABLE agent_recall.files (
    machine text NOT NULL REFERENCES agent_recall.machines ON DELETE CASCADE,
    key text NOT NULL,
    stamp bigint NOT NULL,
    PRIMARY KEY (machine, key)
);

CREATE TABLE agent_recall.passages (
    number bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    machine text NOT NULL,
    file text NOT NULL,
    id text NOT NULL,
    kind text NOT NULL,
    project text NOT NULL,
    title text NOT NULL,
    text text NOT NULL,
    path text NOT NULL,
    date text NOT NULL,
    status text NOT NULL,
    terms text[] NOT NULL,
    size integer GENERATED ALWAYS AS (cardinality(terms)) STORED,
    FOREIGN KEY (machine, file) REFERENCES agent_recall.files ON DELETE CASCADE
);
CREATE INDEX ON agent_recall.passages (machine, file);
CREATE INDEX ON agent_recall.passages (id);
CREATE INDEX ON agent_recall.passages USING gin (terms) WITH (fastupdate = off);

-- Of any length, so that each machine can choose its model. A long passage has several.
CREATE TABLE agent_recall.vectors (
    passage bigint NOT NULL REFERENCES agent_recall.passages ON DELETE CASCADE,
    model text NOT NULL,
    embedding vector NOT NULL
);
CREATE INDEX ON agent_recall.vectors (passage);

-- Retracted and superseded memories. They hide the copies on machines that have not heard of it yet.
CREATE TABLE agent_recall.withdrawn (
    machine text NOT NULL,
    file text NOT NULL,
    id text NOT NULL,
    PRIMARY KEY (machine, file, id),
    FOREIGN KEY (machine, file) REFERENCES agent_recall.files ON DELETE CASCADE
);
CREATE INDEX ON agent_recall.withdrawn (id);

-- Keeps a machine that still has a forgotten memory from sending it again.
CREATE TABLE agent_recall.forgotten (
    event text PRIMARY KEY,
    id text NOT NULL,
    hashes bytea[] NOT NULL  -- Of its passages. A new section under the old heading has the same id.
);
CREATE INDEX ON agent_recall.forgotten (id);
