CREATE TABLE tablets (
    id uuid PRIMARY KEY,
    venue_id uuid NOT NULL REFERENCES venues ON DELETE CASCADE,
    name text NOT NULL,
    token_hash bytea NOT NULL CONSTRAINT tablets_token_is_unique UNIQUE,
    -- Set on a device that a member paired by signing in. It leaves the venue when they do.
    member_id uuid,
    paired_at timestamptz NOT NULL DEFAULT now(),
    FOREIGN KEY (venue_id, member_id) REFERENCES venue_members ON DELETE CASCADE
);
CREATE INDEX ON tablets (venue_id);

-- A venue has one code at a time, so that showing a new one withdraws the last.
CREATE TABLE pairing_codes (
    venue_id uuid PRIMARY KEY REFERENCES venues ON DELETE CASCADE,
    code_hash bytea NOT NULL CONSTRAINT pairing_codes_code_is_unique UNIQUE,
    expires_at timestamptz NOT NULL
);

CREATE TABLE scheduled_nights (
    venue_id uuid NOT NULL,
    -- The venue's own day.
    day date NOT NULL,
    host_id uuid NOT NULL,
    quiz_id uuid NOT NULL REFERENCES quizzes ON DELETE CASCADE,
    -- The form that opens the night, with its switches.
    form jsonb NOT NULL,
    scheduled_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (venue_id, day),
    FOREIGN KEY (venue_id, host_id) REFERENCES venue_members ON DELETE CASCADE
);
CREATE INDEX ON scheduled_nights (quiz_id);

-- Signing a team's phones out gives it a new id.
CREATE FUNCTION follow_participant_id() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    UPDATE check_ins SET participant_id = NEW.id WHERE participant_id = OLD.id;
    RETURN NULL;
END $$;
CREATE TRIGGER follow_participant_id AFTER UPDATE ON table_participants
FOR EACH ROW WHEN (OLD.id <> NEW.id) EXECUTE FUNCTION follow_participant_id();

-- What each node last counted. It is counted again in seconds, so it need not outlive a crash.
CREATE UNLOGGED TABLE phone_counts (
    session_id uuid NOT NULL REFERENCES sessions ON DELETE CASCADE,
    node uuid NOT NULL,
    by_seat jsonb NOT NULL,
    good_until timestamptz NOT NULL,
    PRIMARY KEY (session_id, node)
);
