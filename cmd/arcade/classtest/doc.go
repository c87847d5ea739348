// Package classtest runs the real program as a teacher would: with a roster,
// invitations, seasons and exports, on SQLite and across PostgreSQL nodes.
package classtest
