package keyfile

import (
	"errors"
	"fmt"
	"log/slog"
	"sync/atomic"
)

// Policy says who may come in. An empty path means no such list.
type Policy struct {
	AdminKeys string
	AllowKeys string
	// Roster is a folder.
	Roster string
	Guests bool
}

// Access applies a Policy. It is safe for concurrent use.
type Access struct {
	policy        Policy
	log           *slog.Logger
	admins, allow keyFile
	roster        atomic.Pointer[Roster]
}

// keyFile is one of the two lists, as last read.
type keyFile struct {
	setting, path string
	keys          atomic.Pointer[list]
}

func (f *keyFile) explain(err error) error {
	return fmt.Errorf("%s file %s: %w", f.setting, f.path, err)
}

func (f *keyFile) current() keySet {
	if found := f.keys.Load(); found != nil {
		return found.keys
	}
	return nil
}

// Open reads the policy's lists, and warns of each key in them that cannot sign
// in. Its error names the file, the line and the cause.
func Open(policy Policy, log *slog.Logger) (*Access, error) {
	access := &Access{
		policy: policy, log: log,
		admins: keyFile{setting: "admin-keys", path: policy.AdminKeys},
		allow:  keyFile{setting: "allow-keys", path: policy.AllowKeys},
	}
	for _, file := range access.files() {
		empty, err := access.load(file)
		if empty {
			err = errors.New("it holds no keys; add the line from a .pub file, or leave the setting out")
		}
		if err != nil {
			return nil, file.explain(err)
		}
	}
	access.roster.Store(&Roster{})
	if err := access.loadRoster(); err != nil {
		return nil, err
	}
	return access, nil
}

// Reload reads the lists again. One that is now empty admits nobody. One that
// is now broken stays as it was, and does not hold back the others.
func (a *Access) Reload() {
	if err := a.loadRoster(); err != nil {
		a.log.Error("keeping the previous roster", "error", err)
	}
	for _, file := range a.files() {
		empty, err := a.load(file)
		switch {
		case err != nil:
			a.log.Error("keeping the previous key list", "error", file.explain(err))
		case empty:
			a.log.Warn("a key list is empty and admits nobody; the next start will refuse it", "setting", file.setting, "file", file.path)
		}
	}
}

func (a *Access) files() (named []*keyFile) {
	for _, file := range []*keyFile{&a.admins, &a.allow} {
		if file.path != "" {
			named = append(named, file)
		}
	}
	return named
}

func (a *Access) load(file *keyFile) (empty bool, err error) {
	found, err := read(file.path)
	if err != nil {
		return false, err
	}
	for _, warning := range found.warnings {
		a.log.Warn("leaving out a key", "why", file.explain(warning))
	}
	file.keys.Store(&found)
	return len(found.keys)+found.unusable == 0, nil
}

// Check says what a key may do by the two lists. A guest's fingerprint is empty. It admits
// no key for being in the roster, because only the stored players can tell whose that key is.
func (a *Access) Check(fingerprint string) (allowed, admin bool) {
	open := a.policy.AllowKeys == "" && a.policy.Roster == ""
	if fingerprint == "" {
		return open && a.policy.Guests, false
	}
	admin = a.admins.current()[fingerprint]
	return open || admin || a.allow.current()[fingerprint], admin
}

// LeftOut describes the keys of the two lists that cannot sign in.
func (a *Access) LeftOut() (notes []string) {
	for _, file := range a.files() {
		for _, warning := range file.keys.Load().warnings {
			notes = append(notes, file.explain(warning).Error())
		}
	}
	return notes
}

// Count returns the length of each list.
func (a *Access) Count() (admins, allowed int) {
	return len(a.admins.current()), len(a.allow.current())
}

// Players says in words who may get in.
func (a *Access) Players() string {
	switch {
	case a.allow.path != "" && a.policy.Roster != "":
		return "private: only the admins, " + a.describeRoster() + " and " + a.allow.describe()
	case a.policy.Roster != "":
		return "private: only the admins and " + a.describeRoster()
	case a.allow.path != "":
		return "private: only the admins and " + a.allow.describe()
	case a.policy.Guests:
		return "public: anyone may get in, with a key or as a guest"
	}
	return "public: anyone with an SSH key may get in"
}

// Admins says in words who may run admin commands.
func (a *Access) Admins() string {
	if a.admins.path == "" {
		return "nobody"
	}
	return a.admins.describe()
}

func (f *keyFile) describe() string {
	if count := len(f.current()); count != 1 {
		return fmt.Sprintf("%d keys in %s", count, f.path)
	}
	return "1 key in " + f.path
}

// Roster returns the roster as last read. It is empty if the policy has none.
func (a *Access) Roster() *Roster { return a.roster.Load() }

func (a *Access) loadRoster() error {
	dir := a.policy.Roster
	if dir == "" {
		return nil
	}
	roster, err := readRoster(dir, a.Roster())
	if err != nil {
		return fmt.Errorf("roster folder %s: %w", dir, err)
	}
	a.roster.Store(roster)
	for _, fault := range roster.Faults {
		a.log.Error("a fault in the roster", "folder", dir, "why", fault)
	}
	for _, note := range roster.Notes {
		a.log.Warn("passed over in the roster", "folder", dir, "why", note)
	}
	if roster.Admitted() == 0 {
		a.log.Warn("the roster admits nobody", "folder", dir)
	}
	return nil
}

func (a *Access) describeRoster() string {
	if count := a.Roster().Admitted(); count != 1 {
		return fmt.Sprintf("%d players in %s", count, a.policy.Roster)
	}
	return "1 player in " + a.policy.Roster
}
