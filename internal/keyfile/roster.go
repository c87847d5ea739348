package keyfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"arcade.example/arcade/internal/names"
	"arcade.example/arcade/internal/textfile"
)

const (
	maxRosterFiles = 5000
	maxRosterBytes = 256 << 10
	maxMemberKeys  = 100
)

// Roster is a folder in which each NAME.pub or NAME.keys is one player.
type Roster struct {
	// Members is in the order of their names.
	Members []Member
	// Faults keep somebody, or one of their keys, out. Notes are about files that were passed over.
	Faults, Notes []string

	// owners has the folded name that each key belongs to.
	owners map[string]string
	// admitted has the keys that each file lets in.
	admitted map[string][]string
}

// Member is one player of a roster. One whose file is at fault may have no keys.
type Member struct {
	Name  string   `json:"name"`
	Files []string `json:"files"`
	Keys  []string `json:"keys"`
}

// readRoster fails only if the folder cannot be read. A file that has gone bad
// keeps the keys that it had in the previous roster.
func readRoster(dir string, previous *Roster) (*Roster, error) {
	files, err := listFolder(dir)
	if err != nil {
		return nil, err
	}
	r := &Roster{owners: map[string]string{}, admitted: map[string][]string{}}
	members := map[string]*Member{}
	claims := map[string][]claim{}
	for _, file := range files {
		name, ok := r.nameOf(file)
		if !ok {
			continue
		}
		folded := names.Fold(name)
		if members[folded] == nil {
			members[folded] = &Member{Name: name, Keys: []string{}}
		}
		members[folded].Files = append(members[folded].Files, file)
		keys, err := r.keysIn(dir, file)
		if err != nil {
			keys = previous.admitted[file]
			r.fault(file, fmt.Errorf("%w%s", err, keptNote(keys)))
		}
		for _, key := range keys {
			claims[key] = append(claims[key], claim{folded, file})
		}
	}
	for _, key := range slices.Sorted(maps.Keys(claims)) {
		owner := r.settle(key, claims[key], previous.owners[key])
		if owner == "" {
			continue
		}
		r.owners[key] = owner
		members[owner].Keys = append(members[owner].Keys, key)
		for _, c := range claims[key] {
			if c.member == owner {
				r.admitted[c.file] = append(r.admitted[c.file], key)
			}
		}
	}
	for _, folded := range slices.Sorted(maps.Keys(members)) {
		r.Members = append(r.Members, *members[folded])
	}
	return r, nil
}

func keptNote(keys []string) string {
	if len(keys) == 0 {
		return ""
	}
	return " (its earlier keys get in until the next restart)"
}

func listFolder(dir string) ([]string, error) {
	if info, err := os.Stat(dir); err != nil {
		return nil, cause(err)
	} else if !info.IsDir() {
		return nil, errors.New("it is not a folder; for one file of keys, use allow-keys")
	}
	folder, err := os.Open(dir)
	if err != nil {
		return nil, cause(err)
	}
	defer func() { _ = folder.Close() }()
	var files []string
	for len(files) <= maxRosterFiles {
		more, err := folder.Readdirnames(maxRosterFiles)
		if errors.Is(err, io.EOF) {
			slices.Sort(files)
			return files, nil
		} else if err != nil {
			return nil, cause(err)
		}
		files = append(files, more...)
	}
	return nil, fmt.Errorf("it has more than the limit of %d files", maxRosterFiles)
}

func cause(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	return err
}

// nameOf returns the player that a file is named for.
func (r *Roster) nameOf(file string) (name string, ok bool) {
	if strings.HasPrefix(file, ".") || slices.Contains([]string{"thumbs.db", "desktop.ini", "__macosx"}, strings.ToLower(file)) {
		return "", false
	}
	// Notepad and browsers add .txt, and Windows then hides it.
	stem, _ := cutExtension(file, ".txt")
	if stem, ok = cutExtension(stem, ".pub", ".keys"); !ok {
		r.Notes = append(r.Notes, fmt.Sprintf("%q is not a NAME.pub or NAME.keys file", file))
		return "", false
	}
	name, err := names.Real(stem)
	if slices.Contains([]string{"id_rsa", "id_ecdsa", "id_ecdsa_sk", "id_ed25519", "id_ed25519_sk"}, name) {
		err = errors.New("it still has the name that ssh-keygen gave it")
	}
	if err != nil {
		r.fault(file, fmt.Errorf("%w; name the file for its player", err))
	}
	return name, err == nil
}

func cutExtension(file string, extensions ...string) (stem string, found bool) {
	if extension := filepath.Ext(file); slices.Contains(extensions, strings.ToLower(extension)) {
		return strings.TrimSuffix(file, extension), true
	}
	return file, false
}

// keysIn returns an error for a file whose keys cannot be told. One that has none is only a fault.
func (r *Roster) keysIn(dir, file string) ([]string, error) {
	path := filepath.Join(dir, file)
	// Opening a pipe would wait for ever.
	if info, err := os.Stat(path); err != nil {
		return nil, cause(err)
	} else if !info.Mode().IsRegular() {
		return nil, errors.New("it is not a plain file")
	}
	text, err := textfile.ReadFile(path, maxRosterBytes)
	if err != nil {
		return nil, err
	}
	found, err := parse(text)
	switch {
	case err != nil:
		return nil, err
	case len(found.keys) > maxMemberKeys:
		return nil, fmt.Errorf("it has more than the limit of %d keys", maxMemberKeys)
	case len(found.keys)+found.unusable == 0:
		r.fault(file, errors.New("it holds no keys"))
	}
	for _, warning := range found.warnings {
		if len(found.keys) == 0 {
			r.fault(file, warning)
		} else {
			r.Notes = append(r.Notes, fmt.Sprintf("%q: %v", file, warning))
		}
	}
	return slices.Collect(maps.Keys(found.keys)), nil
}

// claim is a file that lists a key, and the folded name of its player.
type claim struct{ member, file string }

// settle says whose a key is. One that two players list is nobody's, unless one
// of them had it already: handing in a copy of a key must not lock its owner out.
func (r *Roster) settle(key string, claims []claim, earlier string) (owner string) {
	if !slices.ContainsFunc(claims, func(c claim) bool { return c.member != claims[0].member }) {
		return claims[0].member
	}
	outcome := "it is left out"
	var files []string
	for _, c := range claims {
		if files = append(files, fmt.Sprintf("%q", c.file)); c.member == earlier {
			owner, outcome = earlier, fmt.Sprintf("it stays with %q until the next restart", c.file)
		}
	}
	r.Faults = append(r.Faults, fmt.Sprintf("%s have the same key, %s, so %s; a key belongs in one player's file", strings.Join(files, " and "), key, outcome))
	return owner
}

func (r *Roster) fault(file string, err error) {
	r.Faults = append(r.Faults, fmt.Sprintf("%q: %v", file, err))
}

// Admitted counts the members who have a key.
func (r *Roster) Admitted() (count int) {
	for _, member := range r.Members {
		if len(member.Keys) > 0 {
			count++
		}
	}
	return count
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
