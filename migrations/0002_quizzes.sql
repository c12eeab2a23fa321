CREATE TABLE quizzes (
    id uuid PRIMARY KEY,
    host_id uuid NOT NULL REFERENCES hosts ON DELETE CASCADE,
    title text NOT NULL,
    document jsonb NOT NULL,
    -- Worked out from the document at each save, so that a list never reads a whole question bank.
    outline jsonb NOT NULL,
    media_ids uuid[] NOT NULL,
    -- A save names the revision that it replaces, so two tabs cannot overwrite each other.
    revision integer NOT NULL DEFAULT 1,
    updated_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON quizzes (host_id, updated_at);

-- The library's index of each quiz. `words` is folded in Rust, as a search is.
CREATE TABLE library_questions (
    arrival bigint GENERATED ALWAYS AS IDENTITY,
    host_id uuid NOT NULL,
    quiz_id uuid NOT NULL REFERENCES quizzes ON DELETE CASCADE,
    -- Of the round's title and the question, so that a save writes only what changed.
    digest bigint NOT NULL,
    round_title text NOT NULL,
    words text NOT NULL,
    question jsonb NOT NULL,
    PRIMARY KEY (quiz_id, digest)
);
CREATE INDEX ON library_questions (host_id, arrival);

CREATE TABLE library_rounds (
    quiz_id uuid NOT NULL REFERENCES quizzes ON DELETE CASCADE,
    position integer NOT NULL,
    title text NOT NULL,
    words text NOT NULL,
    -- Of its questions, in order.
    digests bigint[] NOT NULL,
    PRIMARY KEY (quiz_id, position)
);

CREATE TABLE media (
    id uuid PRIMARY KEY,
    host_id uuid NOT NULL REFERENCES hosts ON DELETE CASCADE,
    content_type text NOT NULL,
    -- Of `bytes`, so that a file uploaded twice is stored once.
    digest bytea NOT NULL,
    -- A clip, or a picture at the screen's size.
    bytes bytea NOT NULL,
    phone_bytes bytea,
    -- Since when no quiz or session has referred to it, as far as the tidying has seen.
    unused_since timestamptz,
    CONSTRAINT media_is_stored_once UNIQUE (host_id, digest)
);
-- Uncompressed, so that substring() reads only the range that it is asked for.
ALTER TABLE media ALTER bytes SET STORAGE EXTERNAL, ALTER phone_bytes SET STORAGE EXTERNAL;
