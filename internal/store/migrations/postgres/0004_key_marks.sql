-- +goose Up
-- What stays with a key after it has left its player, by unlink or delete-me.
CREATE TABLE key_marks (
    fingerprint TEXT COLLATE "C" PRIMARY KEY,
    muted_until BIGINT NOT NULL,
    hidden      BIGINT NOT NULL
);

CREATE TABLE key_blocks (
    player      TEXT COLLATE "C" NOT NULL REFERENCES players ON DELETE CASCADE,
    fingerprint TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (player, fingerprint)
);
CREATE INDEX key_blocks_by_key ON key_blocks (fingerprint);
