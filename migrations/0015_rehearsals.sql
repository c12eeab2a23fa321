-- A rehearsal is played at a stand-in for a venue, which has tables and a screen key of its own and no members. So
-- nothing that is found by a real venue, or by membership, can meet it. It goes when its host leaves the real venue.
ALTER TABLE venues
    ADD rehearsed_by uuid CONSTRAINT one_rehearsal_per_host UNIQUE,
    ADD stands_in_for uuid,
    ADD FOREIGN KEY (stands_in_for, rehearsed_by) REFERENCES venue_members MATCH FULL ON DELETE CASCADE;
