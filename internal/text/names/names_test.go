package names

import (
	"errors"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"github.com/charmbracelet/x/ansi"
)

func TestWelcomeNames(t *testing.T) {
	for _, want := range []string{
		"Zoë", "李雷", "Q", "lucky-otter", "Ada Lovelace", "O'Brien", "J. R. R.", "2pac", "Наташа", "Γιώργος",
		"محمد", "שרה", "प्रिया", "สมศักดิ์", "山田たろう", "サーラ", "佐々木", "김民수", "Nguyễn", "İpek", "Łukasz",
		"ジョン・スミス", "علی\u200cرضا", "Gal·la", "ג׳ורג׳-בוש", "רמב״ם", "α͵β", "ශ්\u200dරී", "അവന്\u200d", "क्\u200cष", "བསྟན་འཛིན",
		"DJたろう", "Tanaka太郎", "민수TV", "小明Max", "DJ一郎", "MCサーラ", "Ivan Иванов", "DJ محمد", "Nok-นก",
		"ʻAlani", "Kaʻiulani", "'t Hart", "阿依·买买提", "ann・lee", "Oʻtkir",
		"Þór", "Саша", "arcade-fan", "robot", "young", strings.Repeat("a", MaxWidth), strings.Repeat("李", MaxWidth/2),
	} {
		if got, key, err := Clean(want); err != nil || got != want || key == "" {
			t.Errorf("Clean(%q) = %q, %q, %v", want, got, key, err)
		}
	}
}

func TestNamesAreTidied(t *testing.T) {
	for raw, want := range map[string]string{
		"  Ada   Lovelace\r\n":        "Ada Lovelace",
		"Zoe\u0308":                   "Zoë",
		"Ｚｏｅ":                         "Zoe",
		"O’Brien":                     "O'Brien",
		"O´Brien":                     "O'Brien",
		"’t Hart":                     "'t Hart",
		"\u200fשרה\u200e":             "שרה",
		"\u2068a\u202eb\u2069":        "ab",
		"\ufeffAn\u00adn\u200b\u3164": "Ann",
		"a\u200db":                    "ab",
		"علی\u200c":                   "علی",
		"محـــمد":                     "محمد",
		"Ann\u00a0Lee\u202fX":         "Ann Lee X",
		"Anne\u2011Marie–Li":          "Anne-Marie-Li",
		"בן־גוריון":                   "בן-גוריון",
		"ジャン＝ポール":                     "ジャン-ポール",
		"阿依•买买提":                      "阿依·买买提",
		"ｼﾞｮﾝ･ｽﾐｽ":                    "ジョン・スミス",
		"葛\U000e0100城":                "葛城",
		"\u1100\u1175\u11b7":          "김",
		"か\u3099く":                    "がく",
	} {
		if got, _, err := Clean(raw); err != nil || got != want {
			t.Errorf("Clean(%q) = %q, %v; want %q", raw, got, err, want)
		}
		if got, err := Real(raw); err != nil || got != want {
			t.Errorf("Real(%q) = %q, %v; want %q", raw, got, err, want)
		}
	}
}

func TestRealNames(t *testing.T) {
	for _, want := range []string{
		"ʻAlani", "'t Hart", "阿依·买买提", "ʿAlī", "Lee, Ann (2B)", `Robert "Bob" Lee`, "Ann & Ben", "0073150", "a+b@example.org", "Wang王", "pаypal",
	} {
		if got, err := Real(want); err != nil || got != want {
			t.Errorf("Real(%q) = %q, %v", want, got, err)
		}
	}
	for raw, want := range map[string]error{"\u200f": errEmpty, "ʻ": errEmpty, "'": errStart, "'=1": errStart, "+1": errStart, "a\x1b": errRealCharacters, "a\xff": errRealCharacters} {
		if _, err := Real(raw); !errors.Is(err, want) {
			t.Errorf("Real(%q): %v; want %v", raw, err, want)
		}
	}
}

func TestANameStoredWithAnApostropheIsStillTheOkinasOwner(t *testing.T) {
	if stored, listed := "Ka'iulani", "Kaʻiulani"; Fold(stored) != Fold(listed) || Key(stored) != Key(listed) {
		t.Errorf("%q and %q are two players", stored, listed)
	}
}

func refusals() map[error][]string {
	return map[error][]string{
		errEmpty: {"", " \t", "1234", "\u200f", "ʻ"},
		errLong: {
			strings.Repeat("a", 5000), strings.Repeat("a", MaxWidth+1), strings.Repeat("李", MaxWidth/2+1),
			strings.Repeat("क्", 32) + "क", strings.Repeat("का", MaxWidth/2+1),
		},
		errCharacters: {
			"a:b", "=1+1", "\x1b[31m", "a\x00", "a\xffb", "a\u009bb", "ann🎲", "ann (bot)", "ㅋㅋ",
		},
		errStart:      {"-ann", "--json", ".ann", "・ジョン", "''t", "' t"},
		errSeparators: {"a--b", "ジョン・・スミス"},
		errMarks:      {"\u0301a", "a-\u0301", "x\u0301\u0301", "x\u0300\u0301\u0302\u0303"},
		errScripts:    {"p\u0430ypal", "annα", "たろ김", "ann٣", "Ada L\u043evelace", "Сашаたろう"},
		errDisguise:   {"ναν", "Zoë ναν", "annーlee", "ann一lee", "ann 一 lee"},
		errReserved: {
			"Computer", "COMPUTER", "cornputer", "C0mputer", "Computer 2", "computer-l0", "comþuter", "admin", "Admin_7",
			"ADMlN", "a.d.m.i.n", "ａｄｍｉｎ", "arcade", "You", "Y0U", "guest", "guest-1042", "guest-K7QM", "Computer easy", "bot", "ВОТ", "'admin", "ʻadmin", "ad\u200fmin", "ad·min",
		},
	}
}

func TestRefusalsStateTheRule(t *testing.T) {
	for want, raws := range refusals() {
		for _, raw := range raws {
			if _, _, err := Clean(raw); !errors.Is(err, want) {
				t.Errorf("Clean(%.30q): %v; want %v", raw, err, want)
			}
		}
	}
}

func TestLookAlikesShareAKey(t *testing.T) {
	owners := map[string]string{}
	for _, alike := range [][]string{
		{"Alice", "alice", "ALICE", "AIice", "A1ice", "Ａｌｉｃｅ", "Al\u200bice", "Al\u0131ce", "Ali\u0307ce"},
		{"lucky-otter", "Lucky Otter", "lucky_otter", "luckyotter", "lucky-0tter"},
		{"Bob", "B0B", "ВОВ", "вов", "ΒΟΒ"},
		{"coco", "сосо"},
		{"Ann Cope", "Ann Соре", "ann·cope", "'Ann Cope", "ʻAnn Cope", "\u200fAnn Cope"},
		{"DJカ", "dj力", "ＤＪ・カ"},
		{"阿依·买买提", "阿依・买买提", "阿依•买买提", "阿依买买提"},
		{"Mia", "rnia", "MIA"},
		{"Straße", "STRASSE"},
		{"Zoë", "ZOË", "Zoe\u0308"},
		{"Zoe"},
		{"peter", "þeter", "ƿeter"},
		{"wax", "шах"},
		{"ali"},
		{"ʕali"},
		{"ジョン・スミス", "ジョンスミス", "ジョン スミス", "ｼﾞｮﾝ･ｽﾐｽ"},
		{"علی\u200cرضا", "علیرضا", "علی رضا"},
		{"Gal·la", "Galla", "Gal.la", "Gaŀla"},
		{"ג׳ון", "ג'ון"},
		{"α͵β", "αβ"},
		{"അവന്\u200d", "അവന്", "അവൻ"},
		{"വാക്\u200d", "വാൿ"},
		{"শরত্\u200d", "শরৎ"},
		{"दर्\u200dया", "दऱ्या"},
		{"カ", "力"},
		{"李雷"},
		{"Наташа", "НАТАША"},
		{"Γιώργος", "ΓΙΏΡΓΟΣ"},
	} {
		key := Key(alike[0])
		if other, taken := owners[key]; taken {
			t.Errorf("%q and %q share a key", other, alike[0])
		}
		owners[key] = alike[0]
		for _, name := range alike[1:] {
			if Key(name) != key {
				t.Errorf("Key(%q) = %q, but Key(%q) = %q", name, Key(name), alike[0], key)
			}
		}
	}
}

func TestKeysChangeOnlyWithTheirVersion(t *testing.T) {
	for name, want := range map[string]string{"Mia": "rnla", "lucky-otter-10": "luckyotterlo", "Zoë": "zoe\u0308", "李雷": "李雷", "Þór": "po\u0301r", "ʕ": "\ua7ce"} {
		if got := Key(name); got != want {
			t.Errorf("Key(%q) = %q; want %q", name, got, want)
		}
	}
}

func TestSuggestionsAreCleanStableAndVaried(t *testing.T) {
	seen := map[string]bool{}
	for i := range 1000 {
		seed, attempt := strconv.Itoa(i), i%10
		name := Suggest(seed, attempt)
		if got, _, err := Clean(name); err != nil || got != name || name != Suggest(seed, attempt) {
			t.Fatalf("Suggest(%q, %d) = %q, cleaned to %q, %v", seed, attempt, name, got, err)
		}
		if strings.ContainsFunc(name, unicode.IsDigit) != (attempt > 0) {
			t.Fatalf("attempt %d gave %q", attempt, name)
		}
		seen[name] = true
	}
	if len(seen) < 990 {
		t.Errorf("only %d different names in 1000", len(seen))
	}
	for _, word := range strings.Fields(adjectives + " " + animals) {
		if len(word) > 6 {
			t.Errorf("%q leaves no room for digits", word)
		}
	}
}

func FuzzClean(f *testing.F) {
	for _, raw := range []string{"Zoë", "李雷", "Ada Lovelace", "น้ำฝน", "ﷺ", "ǅ", "ジョン・スミス", "علی\u200cرضا", "ශ්\u200dරී"} {
		f.Add(raw)
	}
	for _, raws := range refusals() {
		f.Add(raws[0])
	}
	f.Fuzz(func(t *testing.T, raw string) {
		name, key, err := Clean(raw)
		if err != nil {
			return
		}
		if again, sameKey, err := Clean(name); err != nil || again != name || sameKey != key {
			t.Errorf("%q cleans to %q, and that to %q, %v", raw, name, again, err)
		}
		if width := max(ansi.StringWidth(name), ansi.StringWidthWc(name)); width < 1 || width > MaxWidth {
			t.Errorf("%q is %d cells wide", name, width)
		}
		if strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsPrint(r) && !unicode.Is(unicode.Join_Control, r) }) {
			t.Errorf("%q is not plain text", name)
		}
	})
}
