-- +goose Up
-- What stays with a key after it has left its player, by unlink or delete-me.
CREATE TABLE key_marks (
    fingerprint TEXT PRIMARY KEY,
    muted_until INTEGER NOT NULL,
    hidden      INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE key_blocks (
    player      TEXT NOT NULL REFERENCES players ON DELETE CASCADE,
    fingerprint TEXT NOT NULL,
    PRIMARY KEY (player, fingerprint)
) STRICT, WITHOUT ROWID;
CREATE INDEX key_blocks_by_key ON key_blocks (fingerprint);
