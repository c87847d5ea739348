package sheet

import (
	"strings"
	"testing"

	"arcade.example/arcade/internal/testkit"
)

func TestTextStaysTextAndNumbersStayNumbers(t *testing.T) {
	var out strings.Builder
	w := NewWriter(&out)
	testkit.Check(t, w.Row("Zoë", "Lee, Ann", "", "-0.25", "+3"), w.Flush(), w.Row("=1+1", "\t@A1", "-2+3", "-Inf", "＝1"), w.Flush())
	testkit.Equal(t, out.String(), "\ufeffZoë,\"Lee, Ann\",,-0.25,+3\r\n'=1+1,'\t@A1,'-2+3,'-Inf,'＝1\r\n")
}
