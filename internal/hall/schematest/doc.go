// Package schematest walks the schema, so that no table is forgotten by linking, deleting, export or a backup.
//
// To add a table, put a step in play that leaves a row in it, and a line in exports if it refers to a player.
// Both are in scenario_test.go.
package schematest
