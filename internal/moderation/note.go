package moderation

// Note puts in the audit log something that an admin has done through another part of the arcade.
func (a *Admin) Note(action, target string) error {
	return a.record(AuditEntry{Action: action, Target: target}, func(Tx, *AuditEntry) error { return nil })
}
