package recordfile_test

import (
	"fmt"
	"strings"
	"testing"

	"arcade.example/arcade/internal/host/recordfile"
)

const sample = `{"format":1,"match":"m1","game":"pig","rules":1,"commitment":"3f","later":{"seat":null,"n":1e999},
"seats":[{"name":"Zoë","kind":"human"}],
"steps":[{"seat":1,"action":"roll","faces":[4]}],"scores":[0,4]}
`

func TestARecordWithUnknownFieldsFromWindows(t *testing.T) {
	match, err := recordfile.Read(strings.NewReader("\ufeff" + strings.ReplaceAll(sample, "\n", "\r\n")))
	if err != nil || match.Seats[0].Name != "Zoë" || match.Steps[0].Seat != 1 || match.Steps[0].Faces[0] != 4 {
		t.Errorf("%+v, %v", match, err)
	}
}

func TestWhatIsNotOneClearRecordIsRefused(t *testing.T) {
	edit := func(old, with string) string { return strings.Replace(sample, old, with, 1) }
	for _, c := range []struct{ text, want string }{
		{"", "not a match's record"},
		{"Pig, match m1\n", "not a match's record"},
		{`{"type":"error"}`, `the field "format" is missing`},
		{sample[:len(sample)-9], "line 3: not one whole JSON record"},
		{sample + sample, "line 4: not one whole JSON record"},
		{edit("ë", "\xeb"), "not UTF-8"},
		{edit("[4]", `["4"]`), "line 3: steps.faces must be a whole number"},
		{edit(`"seat":1,`, ""), `line 3: the field "seat" is missing`},
		{edit(`"seat":1`, `"seat":null`), "line 3: steps[].seat must be a whole number"},
		{edit(`"faces"`, `"Faces":[6],"faces"`), `line 3: "faces" is given twice`},
		{edit(`"seats"`, `"options":[],"seats"`), "options must be an object"},
		{edit(`"seats"`, `"options":{"goal":null},"seats"`), "options must be a whole number"},
		{sample + strings.Repeat(" ", 16<<20), "larger than the limit"},
	} {
		if _, err := recordfile.Read(strings.NewReader(c.text)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%v; want %s", err, c.want)
		}
	}
}

func TestAHugeShapeIsRefusedAtItsLimit(t *testing.T) {
	list := func(item string, count int) string { return "[" + strings.Repeat(item+",", count-1) + item + "]" }
	var fields strings.Builder
	for i := range 1001 {
		fmt.Fprintf(&fields, `"f%d":0,`, i)
	}
	for want, members := range map[string]string{
		`the field "seat" is missing`:                           `"steps":` + list("{}", 200_000),
		`"steps" has more than the limit of 100000 items`:       `"steps":` + list("null", 100_001),
		`"seats" has more than the limit of 1000 items`:         `"seats":` + list("{}", 1001),
		`"steps[].faces" has more than the limit of 1000 items`: `"steps":[{"faces":` + list("1", 1001) + "}]",
		"limit of 1000000 values":                               `"later":` + list(list("[]", 1000), 1000),
		"limit of 1000 fields":                                  fields.String() + `"last":0`,
		"nested deeper than the limit of 32":                    `"later":` + strings.Repeat("[", 33) + strings.Repeat("]", 33),
		"limit of 4096 bytes":                                   `"match":"` + strings.Repeat("m", 4097) + `"`,
	} {
		if _, err := recordfile.Read(strings.NewReader("{" + members + "}")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v; want %s", err, want)
		}
	}
}

func BenchmarkRefusingEmptySteps(b *testing.B) {
	text := `{"steps":[` + strings.Repeat("{},", 5_000_000) + "{}]}"
	b.ReportAllocs()
	for b.Loop() {
		if _, err := recordfile.Read(strings.NewReader(text)); err == nil {
			b.Fatal("it was read")
		}
	}
}
