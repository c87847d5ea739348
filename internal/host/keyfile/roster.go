package keyfile

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"arcade.example/arcade/internal/text/names"
)

// Roster is a folder in which each file of keys, or folder of such files, is named for a player.
type Roster struct {
	// Members is in the order of their names.
	Members []Member
	// Faults keep somebody, or one of their keys, out. Notes are about files that were passed over.
	Faults, Notes []string

	// listers has the names of the members who list each key.
	listers map[string][]string
	// fileKeys has the keys that each file stands for.
	fileKeys map[string][]string
}

// Member is one player of a roster. One whose file is at fault may have no keys.
type Member struct {
	Name  string   `json:"name"`
	Files []string `json:"files"`
	Keys  []string `json:"keys"`
	// Shared has the keys that another member lists too, which are not in Keys.
	Shared []string `json:"-"`
}

// rosterReader is one reading of a roster's folder.
type rosterReader struct {
	*Roster
	dir      string
	previous *Roster
}

// readRoster fails only if the folder cannot be read. A file that has gone bad
// keeps the keys that it had in the previous roster.
func readRoster(dir string, previous *Roster) (*Roster, error) {
	entries, err := listFolder(dir, maxRosterFiles)
	if err != nil {
		return nil, err
	}
	r := rosterReader{&Roster{listers: map[string][]string{}, fileKeys: map[string][]string{}}, dir, previous}
	byName := map[string][]handIn{}
	for _, entry := range entries {
		if h, ok := r.readEntry(entry); ok {
			folded := names.Fold(h.name)
			byName[folded] = append(byName[folded], h)
		}
	}
	for _, folded := range slices.Sorted(maps.Keys(byName)) {
		r.addMember(byName[folded])
	}
	r.findSharedKeys()
	return r.Roster, nil
}

// addMember makes one player of all that was handed in under one name.
func (r rosterReader) addMember(handIns []handIn) {
	member := Member{Name: handIns[0].name, Files: []string{}, Keys: []string{}}
	twoStudents := hasTwoStudents(handIns)
	var entries []string
	for _, h := range handIns {
		entries = append(entries, h.entry)
		for _, file := range h.files {
			if twoStudents {
				r.fileKeys[file] = r.previous.fileKeys[file]
			}
			member.Files = append(member.Files, file)
			member.Keys = append(member.Keys, r.fileKeys[file]...)
		}
	}
	slices.Sort(member.Keys)
	member.Keys = slices.Compact(member.Keys)
	switch {
	case twoStudents:
		r.Faults = append(r.Faults, quoteAll(entries)+" are different students with one name; give each a name of their own")
	case len(member.Keys) == 0 && !slices.ContainsFunc(handIns, func(h handIn) bool { return h.faulty }):
		r.Faults = append(r.Faults, quoteAll(entries)+": it holds no public key")
	}
	for _, key := range member.Keys {
		r.listers[key] = append(r.listers[key], member.Name)
	}
	r.Members = append(r.Members, member)
}

// findSharedKeys sets apart each key that two members list. Only the stored players can tell whose it is.
func (r rosterReader) findSharedKeys() {
	files := map[string][]string{}
	for i := range r.Members {
		member := &r.Members[i]
		own := []string{}
		for _, key := range member.Keys {
			if len(r.listers[key]) == 1 {
				own = append(own, key)
				continue
			}
			member.Shared = append(member.Shared, key)
			for _, file := range member.Files {
				if slices.Contains(r.fileKeys[file], key) {
					files[key] = append(files[key], file)
				}
			}
		}
		member.Keys = own
	}
	for _, key := range slices.Sorted(maps.Keys(files)) {
		slices.Sort(files[key])
		r.Faults = append(r.Faults, fmt.Sprintf("%s have the same key, %s, so it stays with the player who has it already, "+
			"or else is left out; a key belongs in one player's file", quoteAll(files[key]), key))
	}
}

// readEntry reads one file or folder of the roster. It is false for one that stands for nobody.
func (r rosterReader) readEntry(entry string) (h handIn, ok bool) {
	h, nameErr := describe(entry, isFolder(filepath.Join(r.dir, entry)))
	faults := len(r.Faults)
	if h.folder {
		h.files = r.readFolder(entry)
	} else if r.readFile(entry, !h.student) {
		h.files = []string{entry}
	}
	h.faulty = len(r.Faults) > faults
	if len(h.files) == 0 && !h.student {
		return h, false
	}
	if nameErr != nil {
		r.fault(entry, fmt.Errorf("%w; name it for its player", nameErr))
	}
	return h, nameErr == nil
}

// readFolder reads a student's folder, and lists its key files.
func (r rosterReader) readFolder(folder string) []string {
	files, err := walkFolder(r.dir, folder)
	if err != nil {
		return r.keepFolder(folder, err)
	}
	keyFiles := slices.DeleteFunc(files, func(file string) bool { return !r.readFile(file, false) })
	if err := checkOneStudent(keyFiles); err != nil {
		return r.keepFolder(folder, err)
	}
	return keyFiles
}

// keepFolder notes a folder's fault, and keeps the key files that it had in the previous roster.
func (r rosterReader) keepFolder(folder string, err error) (keyFiles []string) {
	for _, file := range slices.Sorted(maps.Keys(r.previous.fileKeys)) {
		keys := r.previous.fileKeys[file]
		if len(keys) > 0 && strings.HasPrefix(file, folder+string(filepath.Separator)) {
			r.fileKeys[file] = keys
			keyFiles = append(keyFiles, file)
		}
	}
	r.fault(folder, fmt.Errorf("%w%s", err, keptNote(keyFiles)))
	return keyFiles
}

// checkOneStudent keeps a whole class, unpacked into one folder, from becoming one player.
func checkOneStudent(keyFiles []string) error {
	if slices.ContainsFunc(keyFiles, func(file string) bool { return filepath.Dir(file) != filepath.Dir(keyFiles[0]) }) {
		return errors.New("it has keys in several folders; put each student's folder in the roster itself")
	}
	if len(keyFiles) > maxFolderKeyFiles {
		return fmt.Errorf("it has more than the limit of %d key files; put each student's file in the roster itself, "+
			"or one student's keys in one file", maxFolderKeyFiles)
	}
	return nil
}

// readFile notes a file's keys, and says whether it is a key file at all: by what it holds, by its name,
// or because it was one. A file that is alone may be all that a student has handed in.
func (r rosterReader) readFile(file string, alone bool) (isKeyFile bool) {
	found, err := readKeyFile(filepath.Join(r.dir, file))
	earlier := r.previous.fileKeys[file]
	isKeyFile = namedAsKey(file) || len(earlier) > 0
	switch {
	case err == nil:
		r.fileKeys[file] = slices.Collect(maps.Keys(found.keys))
	case isKeyFile && errors.Is(err, errEmpty):
		r.fault(file, err)
	case isKeyFile:
		r.fileKeys[file] = earlier
		r.fault(file, fmt.Errorf("%w%s", err, keptNote(earlier)))
	case !alone:
		r.note(file, err)
	case errors.As(err, new(keylessError)) && hostsNote.MatchString(file):
		r.note(file, errEmpty)
	default:
		r.fault(file, fmt.Errorf("%w; if it is nobody's key, move it out of the roster", err))
	}
	for _, warning := range found.warnings {
		if len(found.keys) == 0 {
			r.fault(file, warning)
		} else {
			r.note(file, warning)
		}
	}
	return isKeyFile || err == nil
}

func keptNote(kept []string) string {
	if len(kept) == 0 {
		return ""
	}
	return " (its earlier keys get in until the next restart)"
}

func quoteAll(files []string) string {
	var quoted []string
	for _, file := range files {
		quoted = append(quoted, fmt.Sprintf("%q", file))
	}
	return strings.Join(quoted, " and ")
}

func (r *Roster) fault(file string, err error) {
	r.Faults = append(r.Faults, fmt.Sprintf("%q: %v", file, err))
}

func (r *Roster) note(file string, err error) {
	r.Notes = append(r.Notes, fmt.Sprintf("%q: %v", file, err))
}

// Lists says whether any member lists a key.
func (r *Roster) Lists(fingerprint string) bool { return len(r.listers[fingerprint]) > 0 }

// Admitted counts the members who have a key.
func (r *Roster) Admitted() (count int) {
	for _, member := range r.Members {
		if len(member.Keys) > 0 {
			count++
		}
	}
	return count
}
