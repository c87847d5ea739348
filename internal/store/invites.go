package store

import (
	"time"

	"arcade.example/arcade/internal/moderation"
)

// A used invitation goes by its player's present name.
const selectInvites = `SELECT i.id, i.code_hash, COALESCE(p.name, i.name), i.created, i.expires, i.used, COALESCE(i.fingerprint, '')
	FROM invites i LEFT JOIN player_keys k ON k.fingerprint = i.fingerprint LEFT JOIN players p ON p.id = k.player `

func inviteFields(i *moderation.Invite) []any {
	return []any{&i.ID, &i.CodeHash, &i.Name, (*instant)(&i.Created), (*instant)(&i.Expires), (*instant)(&i.Used), &i.Fingerprint}
}

func (r reader) Invite(idOrHash string) (moderation.Invite, error) {
	return one(r.in, inviteFields, selectInvites+`WHERE i.id = $1 OR i.code_hash = $1`, text(idOrHash))
}

func (r reader) Invites(now time.Time, limit int) ([]moderation.Invite, error) {
	return all(r.in, inviteFields, selectInvites+`WHERE i.used > 0 OR i.expires > $1 ORDER BY i.used > 0, i.created DESC, i.id LIMIT $2`, millis(now), limit)
}

func (r reader) InvitesOf(player string) ([]moderation.Invite, error) {
	return all(r.in, inviteFields, selectInvites+`WHERE k.player = $1 ORDER BY i.used, i.id`, player)
}

func (r reader) IsInvited(fingerprint string) (bool, error) {
	found, err := one(r.in, itself[int], `SELECT COUNT(*) FROM invites WHERE fingerprint = $1`, text(fingerprint))
	return found > 0, err
}

func (t tx) PutInvite(i moderation.Invite) error {
	return t.do(`
		INSERT INTO invites (id, code_hash, name, created, expires, used, fingerprint) VALUES ($1, $2, $3, $4, $5, $6, $7)
		ON CONFLICT (id) DO UPDATE SET name = $3, used = $6, fingerprint = $7`,
		i.ID, i.CodeHash, i.Name, millis(i.Created), millis(i.Expires), millis(i.Used), orNull(i.Fingerprint))
}

func (t tx) DeleteInvite(id string) error { return t.do(`DELETE FROM invites WHERE id = $1`, id) }

func (t tx) DeleteInviteOf(fingerprint string) error {
	return t.do(`DELETE FROM invites WHERE fingerprint = $1`, fingerprint)
}

func (t tx) DeleteExpiredInvites(now time.Time) error {
	return t.do(`DELETE FROM invites WHERE fingerprint IS NULL AND expires <= $1`, millis(now))
}
