CREATE TABLE quizzes (
    id uuid PRIMARY KEY,
    host_id uuid NOT NULL REFERENCES hosts ON DELETE CASCADE,
    title text NOT NULL,
    document jsonb NOT NULL,
    -- A save names the revision that it replaces, so two tabs cannot overwrite each other.
    revision integer NOT NULL DEFAULT 1,
    updated_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON quizzes (host_id, updated_at);
