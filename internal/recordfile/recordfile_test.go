package recordfile_test

import (
	"strings"
	"testing"

	"arcade.example/arcade/internal/recordfile"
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
		{sample + strings.Repeat(" ", 16<<20), "larger than the limit"},
	} {
		if _, err := recordfile.Read(strings.NewReader(c.text)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%v; want %s", err, c.want)
		}
	}
}
