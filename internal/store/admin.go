package store

import (
	"slices"

	"arcade.example/arcade/internal/moderation"
)

const selectBans = `SELECT kind, target, name, reason, created, expires FROM bans `

func banFields(b *moderation.Ban) []any {
	return []any{(*string)(&b.Kind), &b.Target, &b.Name, &b.Reason, (*instant)(&b.Created), (*instant)(&b.Until)}
}

func (r reader) Bans() ([]moderation.Ban, error) {
	return all(r.in, banFields, selectBans+`ORDER BY created, kind, target`)
}

func (r reader) Ban(kind moderation.BanKind, target string) (moderation.Ban, error) {
	return one(r.in, banFields, selectBans+`WHERE kind = $1 AND target = $2`, string(kind), text(target))
}

func (t tx) PutBan(b moderation.Ban) error {
	return t.do(`
		INSERT INTO bans (kind, target, name, reason, created, expires) VALUES ($1, $2, $3, $4, $5, $6)
		ON CONFLICT (kind, target) DO UPDATE SET name = $3, reason = $4, created = $5, expires = $6`,
		string(b.Kind), text(b.Target), b.Name, text(b.Reason), millis(b.Created), millis(b.Until))
}

func (t tx) DeleteBan(kind moderation.BanKind, target string) error {
	return t.do(`DELETE FROM bans WHERE kind = $1 AND target = $2`, string(kind), text(target))
}

func (r reader) Audit(after int64, limit int) ([]moderation.AuditEntry, error) {
	entries, err := all(r.in, func(e *moderation.AuditEntry) []any {
		return []any{&e.ID, (*instant)(&e.At), &e.Admin, &e.Action, &e.Target, &e.Name, &e.Detail}
	}, `SELECT id, created, admin, action, target, name, detail FROM audit WHERE id > $1 ORDER BY id DESC LIMIT $2`, after, limit)
	slices.Reverse(entries)
	return entries, err
}

func (t tx) AddAudit(e moderation.AuditEntry) error {
	// Updates take turns, so ids rise in the order of their commits.
	return t.do(`
		INSERT INTO audit (id, created, admin, action, target, name, detail)
		VALUES ((SELECT COALESCE(MAX(id), 0) + 1 FROM audit), $1, $2, $3, $4, $5, $6)`,
		millis(e.At), e.Admin, e.Action, text(e.Target), text(e.Name), text(e.Detail))
}

func (r reader) Totals() (moderation.Totals, error) {
	return one(r.in, func(t *moderation.Totals) []any { return []any{&t.Players, &t.Matches} },
		`SELECT (SELECT COUNT(*) FROM players WHERE retired = 0), (SELECT COUNT(*) FROM matches)`)
}
