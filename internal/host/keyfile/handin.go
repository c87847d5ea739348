package keyfile

import (
	"errors"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"arcade.example/arcade/internal/text/names"
)

// handIn is one file or folder of a roster.
type handIn struct {
	entry, name string
	// number is the student's number at the course site, if the entry's name has one.
	number string
	folder bool
	// student says that it stands for somebody, whatever it holds.
	student bool
	// files has its key files, and faulty says that a fault names it or one of them.
	files  []string
	faulty bool
}

var (
	// Moodle names a folder, or begins a file's name, as in "Ann Lee_12345_assignsubmission_file_".
	moodleName = regexp.MustCompile(`^(.+?)_(\d+)_assignsubmission_`)
	// Notepad and browsers add .txt, and Windows then hides it.
	keyEnding      = regexp.MustCompile(`(?i)\.(pub|keys)(\.txt)?$`)
	textEnding     = regexp.MustCompile(`(?i)(\.(pub|keys?|pem|text|md|rtf|html?|docx?|odt|pdf))?(\.txt)*$`)
	setAsideEnding = regexp.MustCompile(`(?i)\.(pub|keys|txt)\PL`)
	hostsNote      = regexp.MustCompile(`(?i)^(readme|notes?|instructions|licen[cs]e)\b`)
	// A browser or a desktop may have added to the name, as in "id_ed25519 (1)" or "Copy of id_rsa".
	toolsName = regexp.MustCompile(`(?i)(^|of )id[_-](rsa|dsa|ecdsa|ed25519)|^(authorized|public|pub|ssh|my)?[ _-]?keys?(\PL|copy)*$`)
	// An editor or a course site gives these to anybody's file.
	defaultName = regexp.MustCompile(`(?i)^(submission|attachment|upload|download|untitled|onlinetext|file|(new )?(text )?document)(\PL|copy)*$`)
)

// describe reads an entry's name. Its error says why that names no player.
func describe(entry string, folder bool) (h handIn, err error) {
	h = handIn{entry: entry, folder: folder, student: folder}
	stem := entry
	if parts := moodleName.FindStringSubmatch(entry); parts != nil {
		stem, h.number = parts[1], parts[2]
		h.student = true
	} else if !folder {
		stem = textEnding.ReplaceAllString(entry, "")
	}
	h.name, err = names.Real(stem)
	switch {
	case toolsName.MatchString(h.name), defaultName.MatchString(h.name):
		err = errors.New("it still has the name that ssh-keygen or another program gave it")
	case !h.student && !namedAsKey(entry) && setAsideEnding.MatchString(stem):
		err = errors.New("it looks like a spare copy of a key file")
	}
	return h, err
}

// namedAsKey says that a file's name promises keys.
func namedAsKey(file string) bool { return keyEnding.MatchString(filepath.Base(file)) }

// hasTwoStudents says that the course site knows hand-ins of one name as different people's.
func hasTwoStudents(handIns []handIn) bool {
	var numbers []string
	for _, h := range handIns {
		if h.number != "" && !slices.Contains(numbers, h.number) {
			numbers = append(numbers, h.number)
		}
	}
	return len(numbers) > 1
}

// isClutter says that a file is hidden, or is what a desktop leaves in folders and zips.
func isClutter(file string) bool {
	clutter := []string{"thumbs.db", "desktop.ini", "__macosx", "icon\r"}
	return strings.HasPrefix(file, ".") || slices.Contains(clutter, strings.ToLower(file))
}
