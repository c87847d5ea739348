-- +goose Up
-- A block that followed a key which the blocked player unlinked.
ALTER TABLE blocks ADD COLUMN copied BIGINT NOT NULL DEFAULT 0;
