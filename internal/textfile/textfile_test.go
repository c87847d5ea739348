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

	"arcade.example/arcade/internal/textfile"
)

func TestEveryEncodingAndLineEndingReadsAlike(t *testing.T) {
	const want = "name = \"Zoë 李雷 🎲\"\n\n# end\n"
	for _, saved := range []encoding.Encoding{
		unicode.UTF8,
		unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
		utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM), utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM),
	} {
		for _, mark := range []string{"", "\ufeff", "\ufeff\ufeff"} {
			for _, ending := range []string{"\n", "\r\n", "\r", "\r\r\n"} {
				file, err := saved.NewEncoder().String(mark + strings.ReplaceAll(want, "\n", ending))
				if err != nil {
					t.Fatal(err)
				}
				if got, err := textfile.Read(strings.NewReader(file), 1024); err != nil || got != want {
					t.Errorf("%v, mark %q, ending %q: %q, %v", saved, mark, ending, got, err)
				}
			}
		}
	}
}

func TestOddButHarmlessFiles(t *testing.T) {
	for file, want := range map[string]string{
		"": "", "a": "a", "\ufeffa\n\ufeffb\n": "a\nb\n", "a\r\n\x1a": "a\n", "# caf\xe9\n": "# caf\xe9\n",
	} {
		if got, err := textfile.Read(strings.NewReader(file), 1024); err != nil || got != want {
			t.Errorf("%q: %q, %v", file, got, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	for file, want := range map[string]string{
		strings.Repeat("a", 1025): "limit of 1 KiB",
		"one\nt\x00w\x00o\x00":    "line 2 is not text",
	} {
		if _, err := textfile.Read(strings.NewReader(file), 1024); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: %v; want %s", file, err, want)
		}
	}
	if _, err := textfile.ReadFile(filepath.Join(t.TempDir(), "none"), 1024); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file: %v", err)
	}
}
