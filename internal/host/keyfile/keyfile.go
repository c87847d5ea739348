// Package keyfile reads lists of SSH public keys and says whom they let in.
// It fails closed: a list with a line that is damaged, or that asks for something
// the arcade cannot enforce, is an error. A key that could never sign in is left out.
package keyfile

import (
	"encoding/base64"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/crypto/ssh"

	"arcade.example/arcade/internal/text/textfile"
)

const (
	maxBytes     = 16 << 20
	maxLines     = 1_000_000
	maxLineBytes = 64 << 10
	maxWarnings  = 20

	beginBlock = "---- BEGIN SSH2 PUBLIC KEY ----"
	endBlock   = "---- END SSH2 PUBLIC KEY ----"
)

var errDamaged = errors.New("not a whole public key; copy the one line of a .pub file, without breaking it")

// keySet holds SHA-256 fingerprints, as ssh-keygen -l prints them.
type keySet map[string]bool

// list is what one file holds.
type list struct {
	keys     keySet
	unusable int
	warnings []error // about the first of the unusable keys
}

func read(path string) (list, error) {
	text, err := textfile.ReadFile(path, maxBytes)
	if err != nil {
		return list{}, err
	}
	return parse(text)
}

// parse reads authorized_keys lines and RFC 4716 blocks, in any mix.
func parse(text string) (list, error) {
	if strings.Count(text, "\n") > maxLines {
		return list{}, fmt.Errorf("it has more than the limit of %d lines", maxLines)
	}
	// Mail and chat programs leave these in pasted keys, and joined files keep their byte order marks.
	lines := strings.Split(strings.NewReplacer("\u00a0", " ", "\u200b", "", "\ufeff", "").Replace(text), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimSpace(line)
	}
	found := list{keys: keySet{}}
	for at := 0; at < len(lines); at++ {
		if lines[at] == "" || lines[at][0] == '#' {
			continue
		}
		key, length, err := parseEntry(lines[at:])
		if err == nil {
			err = CheckStrength(key)
		}
		switch {
		case err == nil:
			found.keys[Fingerprint(key)] = true
		case errors.As(err, new(unusableError)):
			found.unusable++
			if found.unusable <= maxWarnings {
				found.warnings = append(found.warnings, fmt.Errorf("line %d: %w, so it cannot sign in", at+1, err))
			}
		default:
			return list{}, fmt.Errorf("line %d: %w", at+1, err)
		}
		at += length - 1
	}
	if more := found.unusable - maxWarnings; more > 0 {
		found.warnings = append(found.warnings, fmt.Errorf("%d more keys cannot sign in", more))
	}
	return found, nil
}

// parseEntry reads the key that lines begin with, and counts the lines it takes.
func parseEntry(lines []string) (key ssh.PublicKey, length int, err error) {
	switch first := lines[0]; {
	case len(first) > maxLineBytes:
		return nil, 0, fmt.Errorf("it is longer than the limit of %d KiB", maxLineBytes>>10)
	case first == beginBlock:
		end := slices.Index(lines, endBlock)
		if end < 0 {
			return nil, 0, fmt.Errorf("this key is cut short: it has no %q line", endBlock)
		}
		key, err = parseBlock(lines[1:end])
		return key, end + 1, err
	case strings.HasSuffix(first, "PRIVATE KEY-----"), strings.HasPrefix(first, "PuTTY-User-Key-File"):
		return nil, 0, errors.New("this is a private key; keep it secret, and list its public key (the .pub file)")
	case strings.HasPrefix(first, "-----BEGIN"):
		return nil, 0, errors.New("this is PEM, not an SSH key; convert it with ssh-keygen -i -m PKCS8")
	case strings.Contains(first, "SHA256:") && !strings.Contains(first, "AAAA"):
		return nil, 0, errors.New("this is a fingerprint; list the public key itself (the .pub file)")
	}
	key, err = parseLine(lines[0])
	return key, 1, err
}

func parseBlock(lines []string) (ssh.PublicKey, error) {
	var body strings.Builder
	continued := false
	for _, line := range lines {
		if continued || strings.Contains(line, ":") { // a header
			continued = strings.HasSuffix(line, `\`)
			continue
		}
		body.WriteString(line)
	}
	return decode(body.String())
}

func decode(blob string) (ssh.PublicKey, error) {
	wire, err := base64.StdEncoding.DecodeString(blob)
	if err != nil {
		return nil, errDamaged
	}
	key, err := ssh.ParsePublicKey(wire)
	if err == nil {
		return key, nil
	}
	var header struct {
		Type string
		Rest []byte `ssh:"rest"`
	}
	if ssh.Unmarshal(wire, &header) != nil {
		return nil, errDamaged
	}
	return nil, unreadable(header.Type)
}

// unreadable says why the library could not read a key of this type.
func unreadable(keyType string) error {
	if isKnownType(keyType) {
		return errDamaged
	}
	return unusableError(fmt.Sprintf("the arcade does not accept keys of type %.50q", keyType))
}

func parseLine(line string) (ssh.PublicKey, error) {
	key, comment, options, _, err := ssh.ParseAuthorizedKey([]byte(line))
	if err != nil {
		// Whatever its type, a key's base64 begins AAAA and follows the type's name.
		words := strings.Fields(line)
		if at := slices.IndexFunc(words, func(word string) bool { return strings.HasPrefix(word, "AAAA") }); at > 0 {
			return nil, unreadable(words[at-1])
		}
		return nil, errDamaged
	}
	for _, option := range options {
		if name, _, _ := strings.Cut(option, "="); !harmless(name) {
			return nil, fmt.Errorf("the arcade cannot enforce the option %.30q; remove it, or the key", name)
		}
	}
	for word := range strings.FieldsSeq(comment) {
		if !strings.HasPrefix(word, "AAAA") {
			continue
		}
		if _, err := decode(word); err == nil {
			return nil, errors.New("two keys are on one line; give each its own")
		}
	}
	return key, nil
}

// harmless reports whether ignoring an option gives a key no more access than
// its author meant: the arcade has no shell and forwards nothing.
func harmless(option string) bool {
	switch strings.TrimPrefix(strings.ToLower(option), "no-") {
	case "agent-forwarding", "port-forwarding", "x11-forwarding", "user-rc", "pty", "touch-required",
		"restrict", "permitopen", "permitlisten", "tunnel":
		return true
	}
	return false
}
