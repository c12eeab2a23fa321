-- The builds that have served from this database. Each node keeps its own row fresh.
CREATE TABLE releases (
    id text PRIMARY KEY,
    seen_at timestamptz NOT NULL,
    -- Since when it has been seen without a gap.
    steady_since timestamptz NOT NULL
);

-- So that a page from one node can load its files from a node of another release.
CREATE TABLE release_files (
    release_id text NOT NULL REFERENCES releases ON DELETE CASCADE,
    name text NOT NULL,
    version text NOT NULL,
    plain bytea NOT NULL,
    gzip bytea NOT NULL,
    PRIMARY KEY (name, release_id)
);

-- What the big screen speaks, and phones whose own language is not offered.
ALTER TABLE venues ADD language text NOT NULL DEFAULT 'en';
