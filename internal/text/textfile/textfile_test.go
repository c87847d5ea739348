package textfile_test

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"arcade.example/arcade/internal/text/textfile"
)

func TestEveryEncodingAndLineEndingReadsAlike(t *testing.T) {
	const want = "name = \"Zoë 李雷 🎲\"\n\n# end\n"
	for _, saved := range []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		for _, ending := range []string{"\n", "\r\n", "\r"} {
			file, err := saved.NewEncoder().String(strings.ReplaceAll(want, "\n", ending))
			if err != nil {
				t.Fatal(err)
			}
			if got, err := textfile.Read(strings.NewReader(file), 1024); err != nil || got != want {
				t.Errorf("%v, ending %q: %q, %v", saved, ending, got, err)
			}
		}
	}
}

func TestOtherEncodingsAreNamedAndNotGuessed(t *testing.T) {
	for _, saved := range []encoding.Encoding{
		unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
		utf32.UTF32(utf32.LittleEndian, utf32.UseBOM), utf32.UTF32(utf32.BigEndian, utf32.UseBOM),
	} {
		file, err := saved.NewEncoder().String("guests = false\r\n")
		if err != nil {
			t.Fatal(err)
		}
		if _, err := textfile.Read(strings.NewReader(file), 1024); err == nil || !strings.Contains(err.Error(), "UTF-32, UTF-16 with no byte order mark") {
			t.Errorf("%v: %v", saved, err)
		}
	}
}

func TestOddButHarmlessFiles(t *testing.T) {
	for file, want := range map[string]string{
		"": "", "a": "a", "# caf\xe9\n": "# caf\xe9\n",
	} {
		if got, err := textfile.Read(strings.NewReader(file), 1024); err != nil || got != want {
			t.Errorf("%q: %q, %v", file, got, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	for file, want := range map[string]string{
		"a\n\x00\x00\x00":      "line 2 has zero bytes", // after a crash
		"one\nt\x00w\x00o\x00": "line 2 has zero bytes", // after >> in Windows PowerShell
		"a\r\n\x1a":            "line 2 has a ctrl+z",
	} {
		if _, err := textfile.Read(strings.NewReader(file), 1024); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v; want %s", file, err, want)
		}
	}
	if _, err := textfile.Read(strings.NewReader(strings.Repeat("a", 1025)), 1024); err == nil || !strings.Contains(err.Error(), "limit of 1 KiB") {
		t.Errorf("a large file: %v", err)
	}
	if _, err := textfile.ReadFile(filepath.Join(t.TempDir(), "none"), 1024); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file: %v", err)
	}
}
