package admin

import (
	"testing"

	"arcade.example/arcade/internal/db"
	"arcade.example/arcade/internal/testkit"
	"arcade.example/arcade/internal/testkit/dbtest"
)

func TestSQL(t *testing.T) {
	dbtest.Each(t, map[string]func(*testing.T, db.DB){
		"bans and audit": testBansAndAudit,
		"totals":         testTotals,
	})
}

func testBansAndAudit(t *testing.T, s db.DB) {
	ban := Ban{Kind: BanPlayer, Target: "a", Name: "Ann", Reason: "rude", Created: dbtest.At(1), Until: dbtest.At(2)}
	dbtest.Change(t, s, func(tx *db.Tx) []error {
		errs := []error{
			putBan(tx, Ban{Kind: BanPlayer, Target: "a"}), putBan(tx, ban),
			putBan(tx, Ban{Kind: BanAddress, Target: "a"}), deleteBan(tx, BanAddress, "a"),
		}
		for i := range 4 {
			errs = append(errs, addAudit(tx, AuditEntry{At: dbtest.At(i), Admin: "key", Action: "kick", Target: "a", Name: "Ann", Detail: "why"}))
		}
		return errs
	})
	testkit.Equal(t, testkit.Must(readBans(s)), []Ban{ban})
	last := AuditEntry{ID: 4, At: dbtest.At(3), Admin: "key", Action: "kick", Target: "a", Name: "Ann", Detail: "why"}
	testkit.Equal(t, testkit.Must(readAudit(s, 3, 10)), []AuditEntry{last})
	newest := testkit.Must(readAudit(s, 0, 2))
	testkit.Equal(t, []int64{newest[0].ID, newest[1].ID}, []int64{3, 4})
}

func testTotals(t *testing.T, s db.DB) {
	dbtest.AddPlayers(t, s, "a", "b")
	testkit.Equal(t, testkit.Must(readTotals(s)), Totals{Players: 2})
}

func TestTheFirstReleasesTotals(t *testing.T) {
	testkit.Equal(t, testkit.Must(readTotals(dbtest.Restored(t, "../../db/testdata/schema-1.tar.gz"))), Totals{Players: 3, Matches: 2})
}
