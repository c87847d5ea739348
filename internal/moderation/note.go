package moderation

// Note puts in the audit log something that an admin has done through another part of the arcade.
func (a *Admin) Note(action, detail string) error {
	return a.record(AuditEntry{Action: action, Detail: detail}, func(Tx, *AuditEntry) error { return nil })
}
