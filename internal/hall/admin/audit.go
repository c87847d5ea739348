package admin

import (
	"context"
	"slices"
	"time"

	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/fault"
	"arcade.example/arcade/internal/hall/account"
)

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

// record commits a change with its audit entry, and has every node act on it.
func (a *Admin) record(entry AuditEntry, change func(*db.Tx, *AuditEntry) error) error {
	detail, err := cleanNote(entry.Detail)
	if err != nil {
		return err
	}
	entry.At = a.Now()
	entry.Admin = a.Fingerprint
	entry.Detail = detail
	err = a.DB.Update(func(tx *db.Tx) error {
		if err := change(tx, &entry); err != nil {
			return err
		}
		return addAudit(tx, entry)
	})
	if err != nil {
		return a.Report(err)
	}
	a.Log.Info("admin", "by", a.Name(), "key", entry.Admin, "action", entry.Action,
		"name", entry.Name, "target", entry.Target, "detail", entry.Detail)
	// The change stands even if this fails: the notice below tries again.
	_, _ = a.service.Enforce(context.Background())
	a.Bus.Publish(Topic)
	return nil
}

func changeNothing(*db.Tx, *AuditEntry) error { return nil }

// Note puts in the audit log something that an admin has done through another part of the arcade.
func (a *Admin) Note(action, detail string) error {
	return a.record(AuditEntry{Action: action, Detail: detail}, changeNothing)
}

// Audit lists the latest things that admins did, oldest first.
func (a *Admin) Audit(limit int) ([]AuditEntry, error) {
	if err := fault.CheckRows(limit); err != nil {
		return nil, err
	}
	entries, err := readAudit(a.DB, 0, limit)
	admins := map[string]account.Player{}
	for i, entry := range entries {
		if _, known := admins[entry.Admin]; !known {
			admins[entry.Admin], err = account.Find(a.DB, entry.Admin)
			if err != nil {
				return nil, a.Report(err)
			}
		}
		entries[i].AdminName = admins[entry.Admin].Name
	}
	return append([]AuditEntry{}, entries...), a.Report(err)
}

// readAudit lists the newest limit entries whose ID is above after, oldest first.
func readAudit(r db.Reader, after int64, limit int) ([]AuditEntry, error) {
	entries, err := db.All(r, func(e *AuditEntry) []any {
		return []any{&e.ID, (*db.Time)(&e.At), &e.Admin, &e.Action, &e.Target, &e.Name, &e.Detail}
	}, `SELECT id, created, admin, action, target, name, detail FROM audit WHERE id > $1 ORDER BY id DESC LIMIT $2`, after, limit)
	slices.Reverse(entries)
	return entries, err
}

// addAudit gives the entry the next ID.
func addAudit(tx *db.Tx, e AuditEntry) error {
	// Updates take turns, so ids rise in the order of their commits.
	return tx.Exec(`
		INSERT INTO audit (id, created, admin, action, target, name, detail)
		VALUES ((SELECT COALESCE(MAX(id), 0) + 1 FROM audit), $1, $2, $3, $4, $5, $6)`,
		db.Millis(e.At), e.Admin, e.Action, db.Text(e.Target), db.Text(e.Name), db.Text(e.Detail))
}
