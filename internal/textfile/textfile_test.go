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
		unicode.UTF8, unicode.UTF8BOM,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		utf32.UTF32(utf32.LittleEndian, utf32.UseBOM), utf32.UTF32(utf32.BigEndian, utf32.UseBOM),
	} {
		for _, mark := range []string{"", "\ufeff"} {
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

func TestWhatWindowsShellsWrite(t *testing.T) {
	for _, c := range []struct {
		writer string
		saved  encoding.Encoding
		want   string
	}{
		{"cmd /u", unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), "guests = false\n# end\n"},
		{"Out-File -Encoding utf32", utf32.UTF32(utf32.LittleEndian, utf32.UseBOM), "name = 'Zoë 李雷'\n# end\n"},
	} {
		file, err := c.saved.NewEncoder().String(strings.ReplaceAll(c.want, "\n", "\r\n"))
		if err != nil {
			t.Fatal(err)
		}
		if got, err := textfile.Read(strings.NewReader(file), 1024); err != nil || got != c.want {
			t.Errorf("%s: %q, %v", c.writer, got, err)
		}
	}
}

func TestOddButHarmlessFiles(t *testing.T) {
	for file, want := range map[string]string{
		"": "", "a": "a", "\ufeffa\n\ufeffb\n": "a\nb\n", "a\r\n\x1a": "a\n", "# caf\xe9\n": "# caf\xe9\n",
		"one\nt\x00w\x00o\x00": "one\ntwo", // after >> in Windows PowerShell
	} {
		if got, err := textfile.Read(strings.NewReader(file), 1024); err != nil || got != want {
			t.Errorf("%q: %q, %v", file, got, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	if _, err := textfile.Read(strings.NewReader("a\n\x00\x00\x00"), 1024); err == nil || !strings.Contains(err.Error(), "line 2 is not text") {
		t.Errorf("a file that a crash filled with zeros: %v", err)
	}
	if _, err := textfile.Read(strings.NewReader(strings.Repeat("a", 1025)), 1024); err == nil || !strings.Contains(err.Error(), "limit of 1 KiB") {
		t.Errorf("a large file: %v", err)
	}
	if _, err := textfile.ReadFile(filepath.Join(t.TempDir(), "none"), 1024); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file: %v", err)
	}
}
