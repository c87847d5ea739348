package keyfile

import (
	"fmt"
	"sync/atomic"
)

// Policy says who may come in. An empty path means no such list.
type Policy struct {
	AdminKeys string
	AllowKeys string
	Guests    bool
}

// Access applies a Policy. It is safe for concurrent use.
type Access struct {
	policy        Policy
	admins, allow atomic.Pointer[keySet]
}

// Open reads the policy's lists. Its error names the file, the line and the cause.
func Open(policy Policy) (*Access, error) {
	access := &Access{policy: policy}
	if failures := access.Reload(); len(failures) > 0 {
		return nil, failures[0]
	}
	return access, nil
}

// Reload reads both lists again. One that is now broken stays as it was, and
// does not hold back the other.
func (a *Access) Reload() (failures []error) {
	load := func(list *atomic.Pointer[keySet], setting, path string) {
		if path == "" {
			return
		}
		keys, err := read(path)
		if err != nil {
			failures = append(failures, fmt.Errorf("%s file %s: %w", setting, path, err))
			return
		}
		list.Store(&keys)
	}
	load(&a.admins, "admin-keys", a.policy.AdminKeys)
	load(&a.allow, "allow-keys", a.policy.AllowKeys)
	return failures
}

// Check says what a key may do. A guest's fingerprint is empty.
func (a *Access) Check(fingerprint string) (allowed, admin bool) {
	open := a.policy.AllowKeys == ""
	if fingerprint == "" {
		return open && a.policy.Guests, false
	}
	admin = current(&a.admins)[fingerprint]
	return open || admin || current(&a.allow)[fingerprint], admin
}

// Count returns the length of each list.
func (a *Access) Count() (admins, allowed int) {
	return len(current(&a.admins)), len(current(&a.allow))
}

func current(list *atomic.Pointer[keySet]) keySet {
	if keys := list.Load(); keys != nil {
		return *keys
	}
	return nil
}
