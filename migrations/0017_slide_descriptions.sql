-- What a screen reader says in place of the picture.
ALTER TABLE venue_slides ADD description text NOT NULL DEFAULT '';
