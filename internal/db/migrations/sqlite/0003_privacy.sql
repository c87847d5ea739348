-- +goose Up
-- A row says that the arcade has been private, and so must not start without a list of who gets in.
CREATE TABLE privacy (
    id INTEGER PRIMARY KEY CHECK (id = 1)
) STRICT;
INSERT INTO privacy (id)
SELECT 1 WHERE EXISTS (SELECT 1 FROM players WHERE roster <> '') OR EXISTS (SELECT 1 FROM invites WHERE used > 0);
