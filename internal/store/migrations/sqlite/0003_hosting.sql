-- +goose Up
-- 'listed' while a roster has the player, and 'former' afterwards.
ALTER TABLE players ADD COLUMN roster TEXT NOT NULL DEFAULT '';
CREATE INDEX players_in_order ON players (folded, id);
CREATE INDEX matches_by_end ON matches (ended, id) WHERE status = 'over';

-- fingerprint is the key that used the invitation, and gets in for as long as the row stays.
CREATE TABLE invites (
    id          TEXT PRIMARY KEY,
    code_hash   TEXT NOT NULL UNIQUE,
    name        TEXT NOT NULL,
    created     INTEGER NOT NULL,
    expires     INTEGER NOT NULL,
    used        INTEGER NOT NULL,
    fingerprint TEXT UNIQUE REFERENCES player_keys ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

-- At most one row: an admin's message of the day, which stands in for the setting's.
CREATE TABLE motd (
    id      INTEGER PRIMARY KEY CHECK (id = 1),
    message TEXT NOT NULL
) STRICT;

CREATE TABLE seasons (
    number  INTEGER PRIMARY KEY,
    name    TEXT NOT NULL,
    started INTEGER NOT NULL
) STRICT;
-- In a season's tally, the last rating in that season that was not provisional, or 0.
ALTER TABLE tallies ADD COLUMN rating INTEGER NOT NULL DEFAULT 0;
