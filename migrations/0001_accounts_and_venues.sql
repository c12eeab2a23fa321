CREATE TABLE hosts (
    id uuid PRIMARY KEY,
    name text NOT NULL,
    -- Keys are folded in Rust, since lower() depends on the database's locale.
    name_key text NOT NULL CONSTRAINT hosts_name_is_unique UNIQUE,
    -- NULL for an account that so far has only API tokens.
    password_hash text,
    created_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE venues (
    id uuid PRIMARY KEY,
    name text NOT NULL,
    time_zone text NOT NULL,
    screen_key text NOT NULL CONSTRAINT venues_screen_key_is_unique UNIQUE,
    created_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE venue_members (
    venue_id uuid NOT NULL REFERENCES venues ON DELETE CASCADE,
    host_id uuid NOT NULL REFERENCES hosts ON DELETE CASCADE,
    role text NOT NULL CHECK (role IN ('owner', 'host', 'staff')),
    PRIMARY KEY (venue_id, host_id)
);
CREATE INDEX ON venue_members (host_id);

CREATE TABLE venue_tables (
    id uuid PRIMARY KEY,
    venue_id uuid NOT NULL REFERENCES venues ON DELETE CASCADE,
    position integer NOT NULL,
    label text NOT NULL,
    code text NOT NULL CONSTRAINT venue_tables_code_is_unique UNIQUE,
    -- Set on a table made for one night, for a walk-in or a paper team. It gets no printed card.
    made_for_session uuid,
    -- A table that the host removed stays, for the nights that were played at it.
    retired boolean NOT NULL DEFAULT false
);
CREATE INDEX ON venue_tables (venue_id, position);
