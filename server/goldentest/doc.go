// Package goldentest pins what a client is sent over SSH: every command, a
// match's stream, and the bytes that paint the full screen.
package goldentest
