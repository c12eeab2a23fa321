-- Every row of a session carries the session version that last wrote it, so that a node can read just what it lacks.
-- Points are stored as whole half points.

-- The rules count time in milliseconds since 1970.
CREATE FUNCTION millis(at timestamptz) RETURNS bigint LANGUAGE sql STABLE
RETURN (date_part('epoch', at) * 1000)::bigint;
CREATE FUNCTION instant(millis bigint) RETURNS timestamptz LANGUAGE sql IMMUTABLE
RETURN to_timestamp(millis::float8 / 1000);

CREATE TABLE sessions (
    id uuid PRIMARY KEY,
    venue_id uuid NOT NULL REFERENCES venues ON DELETE CASCADE,
    host_id uuid NOT NULL REFERENCES hosts,
    quiz_id uuid REFERENCES quizzes ON DELETE SET NULL,
    title text NOT NULL,
    walk_in_code text NOT NULL CONSTRAINT sessions_walk_in_code_is_unique UNIQUE,
    -- What is fixed when the session opens: its switches and its rounds.
    plan jsonb NOT NULL,
    status text NOT NULL CHECK (status IN ('setup', 'active', 'completed')),
    progress jsonb NOT NULL,
    version bigint NOT NULL,
    -- When the next automatic step is due. The sweep reads it.
    due_at timestamptz,
    created_at timestamptz NOT NULL DEFAULT now(),
    ended_at timestamptz
) WITH (fillfactor = 50);
CREATE UNIQUE INDEX one_unfinished_session_per_venue ON sessions (venue_id) WHERE status <> 'completed';
CREATE INDEX ON sessions (venue_id, created_at);
CREATE INDEX ON sessions (quiz_id);

ALTER TABLE venue_tables ADD FOREIGN KEY (made_for_session) REFERENCES sessions ON DELETE CASCADE;
CREATE INDEX ON venue_tables (made_for_session) WHERE made_for_session IS NOT NULL;

-- The session's own copy of the quiz. Tie-breaks are appended, with no round.
CREATE TABLE session_questions (
    session_id uuid NOT NULL REFERENCES sessions ON DELETE CASCADE,
    question_index integer NOT NULL,
    round integer,
    question jsonb NOT NULL,
    -- The items or right-hand sides in the order that players see them.
    shuffled text[] NOT NULL,
    -- The seats that play a tie-break.
    among integer[] NOT NULL,
    version bigint NOT NULL,
    PRIMARY KEY (session_id, question_index)
);

CREATE TABLE askings (
    session_id uuid NOT NULL REFERENCES sessions ON DELETE CASCADE,
    question_index integer NOT NULL,
    attempt integer NOT NULL,
    on_sheet boolean NOT NULL,
    opened_at timestamptz NOT NULL,
    closed_at timestamptz,
    revealed boolean NOT NULL,
    version bigint NOT NULL,
    PRIMARY KEY (session_id, question_index, attempt)
);

CREATE TABLE table_participants (
    id uuid NOT NULL,
    session_id uuid NOT NULL REFERENCES sessions ON DELETE CASCADE,
    -- The public id.
    seat integer NOT NULL,
    table_id uuid NOT NULL,
    name text NOT NULL,
    name_key text COLLATE "C" NOT NULL,
    join_key text,
    removed boolean NOT NULL,
    last_seen timestamptz NOT NULL,
    -- The joker, stakes and the rest of what only the rules read.
    extras jsonb NOT NULL,
    version bigint NOT NULL,
    PRIMARY KEY (session_id, seat)
);
CREATE UNIQUE INDEX one_name_per_session ON table_participants (session_id, name_key) WHERE NOT removed;

-- Answers and leaderboard entries are written by the thousand under the session's lock, where a foreign key would
-- cost more than the row. The trigger below deletes them with their session.
CREATE TABLE answers (
    session_id uuid NOT NULL,
    question_index integer NOT NULL,
    attempt integer NOT NULL,
    seat integer NOT NULL,
    revision integer NOT NULL,
    elapsed_ms integer NOT NULL,
    version bigint NOT NULL,
    answer text NOT NULL,
    PRIMARY KEY (session_id, question_index, attempt, seat)
);

-- A cache of the standings, which are derived from answers and corrections.
CREATE TABLE leaderboard_entries (
    session_id uuid NOT NULL,
    seat integer NOT NULL,
    -- The team's table in team mode; otherwise NULL.
    table_id uuid,
    half_points bigint NOT NULL,
    rank integer NOT NULL,
    PRIMARY KEY (session_id, seat)
) WITH (fillfactor = 45);
CREATE UNIQUE INDEX one_team_per_table ON leaderboard_entries (session_id, table_id) WHERE table_id IS NOT NULL;

CREATE FUNCTION delete_session_scores() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM answers WHERE session_id = OLD.id;
    DELETE FROM leaderboard_entries WHERE session_id = OLD.id;
    RETURN NULL;
END $$;
CREATE TRIGGER delete_session_scores AFTER DELETE ON sessions FOR EACH ROW EXECUTE FUNCTION delete_session_scores();

-- The log of marks and corrections. An undone entry stays.
CREATE TABLE corrections (
    session_id uuid NOT NULL REFERENCES sessions ON DELETE CASCADE,
    position integer NOT NULL,
    id uuid NOT NULL,
    correction jsonb NOT NULL,
    made_at timestamptz NOT NULL,
    undone_at timestamptz,
    version bigint NOT NULL,
    PRIMARY KEY (session_id, position)
);

CREATE TABLE check_ins (
    session_id uuid NOT NULL REFERENCES sessions ON DELETE CASCADE,
    participant_id uuid NOT NULL,
    -- The venue's own day.
    day date NOT NULL,
    head_count integer,
    entry_fee_cents bigint,
    PRIMARY KEY (participant_id, day)
);
CREATE INDEX ON check_ins (session_id);
