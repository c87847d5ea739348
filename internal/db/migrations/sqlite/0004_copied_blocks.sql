-- +goose Up
-- A block that followed a key which the blocked player unlinked.
ALTER TABLE blocks ADD COLUMN copied INTEGER NOT NULL DEFAULT 0;
