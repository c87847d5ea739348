package moderation

import (
	"time"

	"arcade.example/arcade/internal/hall/account"
	"arcade.example/arcade/internal/hall/ranking"
)

// BanKind says what a ban's target is.
type BanKind string

// A ban's target is a player's id, or an address range such as 192.0.2.7/32.
const (
	BanPlayer  BanKind = "player"
	BanAddress BanKind = "address"
)

// Ban keeps someone out. Kind and Target identify it.
type Ban struct {
	Kind   BanKind `json:"kind"`
	Target string  `json:"target"`
	// Name is what the player was called when banned.
	Name    string    `json:"name,omitempty"`
	Reason  string    `json:"reason"`
	Created time.Time `json:"created"`
	// Until is zero for a ban with no end.
	Until time.Time `json:"until,omitzero"`
}

// AuditEntry is one thing that an admin did.
type AuditEntry struct {
	ID int64     `json:"id"`
	At time.Time `json:"at"`
	// Admin is the fingerprint of the key that did it.
	Admin string `json:"admin"`
	// AdminName is what that key's player is called now. It is not stored.
	AdminName string `json:"admin_name,omitempty"`
	Action    string `json:"action"`
	Target    string `json:"target,omitempty"`
	// Name is what the target was called then.
	Name   string `json:"name,omitempty"`
	Detail string `json:"detail,omitempty"`
}

// Totals is the size of the arcade.
type Totals struct {
	Players int `json:"players"`
	Matches int `json:"matches"`
}

// Reader is what moderation reads from the store.
type Reader interface {
	account.Reader
	InviteReader
	// MOTD returns fault.ErrMissing unless an admin has set one.
	MOTD() (string, error)
	Bans() ([]Ban, error)
	// Ban may return fault.ErrMissing.
	Ban(kind BanKind, target string) (Ban, error)
	// Audit lists the newest limit entries whose ID is above after, oldest first.
	Audit(after int64, limit int) ([]AuditEntry, error)
	Totals() (Totals, error)
}

// Writer is what moderation writes.
type Writer interface {
	InviteWriter
	PutMOTD(text string) error
	DeleteMOTD() error
	// PutBan adds or replaces a ban.
	PutBan(ban Ban) error
	DeleteBan(kind BanKind, target string) error
	// AddAudit gives the entry the next ID.
	AddAudit(entry AuditEntry) error
}

// Tx is one transaction.
type Tx interface {
	Reader
	Writer
	account.Tx
	ranking.SeasonTx
	// CloseTable deletes an unfinished table. Once that is committed, tell has everyone there read again.
	CloseTable(code string) (tell func(), err error)
}
