-- +goose Up
-- Names sort by their bytes, as in SQLite, whatever the database's locale.
ALTER TABLE players ALTER COLUMN folded TYPE TEXT COLLATE "C";
