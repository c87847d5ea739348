// Package clustertest holds only tests. They run three real arcade processes
// on one PostgreSQL, and play on them over SSH.
package clustertest
