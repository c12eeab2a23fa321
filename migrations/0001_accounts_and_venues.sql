CREATE TABLE hosts (
    id uuid PRIMARY KEY,
    name text NOT NULL,
    -- Keys are folded in Rust, since lower() depends on the database's locale.
    name_key text NOT NULL CONSTRAINT hosts_name_is_unique UNIQUE,
    -- NULL for an account that so far has only API tokens.
    password_hash text,
    -- The scan-to-test step: the code in its QR, and when and at what address a phone last opened it.
    scan_code text NOT NULL CONSTRAINT hosts_scan_code_is_unique UNIQUE,
    scanned_at timestamptz,
    scanned_address text,
    created_at timestamptz NOT NULL DEFAULT now()
);

-- Secrets are stored only as SHA-256 hashes.
CREATE TABLE host_tokens (
    token_hash bytea PRIMARY KEY,
    host_id uuid NOT NULL REFERENCES hosts ON DELETE CASCADE,
    kind text NOT NULL CHECK (kind IN ('sign_in', 'api', 'device')),
    expires_at timestamptz NOT NULL
);
CREATE INDEX ON host_tokens (host_id);

-- One for each start before the owner's account exists.
CREATE TABLE setup_links (
    token_hash bytea PRIMARY KEY
);

-- A leaky bucket of password guesses, shared by every node.
CREATE TABLE sign_in_guesses (
    bucket bytea PRIMARY KEY,
    empty_at timestamptz NOT NULL
);
CREATE INDEX ON sign_in_guesses (empty_at);

CREATE TABLE venues (
    id uuid PRIMARY KEY,
    name text NOT NULL,
    time_zone text NOT NULL,
    screen_key text NOT NULL CONSTRAINT venues_screen_key_is_unique UNIQUE,
    wifi_name text NOT NULL DEFAULT '',
    -- The address on the table cards when they were last printed.
    cards_address text,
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
