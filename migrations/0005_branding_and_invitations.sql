ALTER TABLE venues
    ADD wifi_password text NOT NULL DEFAULT '',
    -- As chosen, like #1a7f5a. Empty for the standard colour.
    ADD colour text NOT NULL DEFAULT '',
    ADD logo uuid REFERENCES media ON DELETE SET NULL,
    ADD house_rules text NOT NULL DEFAULT '';
CREATE INDEX ON venues (logo) WHERE logo IS NOT NULL;

CREATE TABLE venue_slides (
    id uuid PRIMARY KEY,
    venue_id uuid NOT NULL REFERENCES venues ON DELETE CASCADE,
    position integer NOT NULL,
    heading text NOT NULL,
    text text NOT NULL,
    picture uuid REFERENCES media ON DELETE SET NULL
);
CREATE INDEX ON venue_slides (venue_id, position);
CREATE INDEX ON venue_slides (picture) WHERE picture IS NOT NULL;

CREATE VIEW venue_pictures AS
SELECT logo AS id FROM venues WHERE logo IS NOT NULL
UNION ALL
SELECT picture FROM venue_slides WHERE picture IS NOT NULL;

CREATE TABLE venue_invitations (
    id uuid PRIMARY KEY,
    token_hash bytea NOT NULL UNIQUE,
    venue_id uuid NOT NULL,
    invited_by uuid NOT NULL,
    role text NOT NULL CHECK (role IN ('owner', 'host', 'staff')),
    expires_at timestamptz NOT NULL,
    FOREIGN KEY (venue_id, invited_by) REFERENCES venue_members ON DELETE CASCADE
);
CREATE INDEX ON venue_invitations (venue_id);
