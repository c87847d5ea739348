package daily

import (
	"testing"
	"time"
	_ "time/tzdata"

	"arcade.example/arcade/internal/testkit"
)

func zoneOf(name string) *time.Location { return testkit.Must(time.LoadLocation(name)) }

// Santiago and Havana move their clocks at midnight, and Lord Howe by half an hour.
var zones = []string{
	"UTC", "Europe/Paris", "America/Santiago", "America/Havana", "Australia/Lord_Howe", "Asia/Kathmandu",
	"Pacific/Auckland", "Pacific/Honolulu", "Pacific/Kiritimati", "Etc/GMT+12",
}

var newYear = time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC)

func TestAYearOfDaysFollowsTheLocalCalendar(t *testing.T) {
	for _, name := range zones {
		zone := zoneOf(name)
		last := dayAfter(Day{}, newYear, zone)
		for range 365 {
			day := dayAfter(last, last.Ends, zone)
			first, final := last.Ends.In(zone).Format(time.DateOnly), day.Ends.Add(-time.Second).In(zone).Format(time.DateOnly)
			if day.Date != first || day.Date != final || day.Date <= last.Date || day.Number != last.Number+1 {
				t.Fatalf("%s: %s (%d) runs from %s to %s, after %s (%d)", name, day.Date, day.Number, first, final, last.Date, last.Number)
			}
			if late := dayAfter(last, day.Ends.Add(-time.Second), zone); late != day {
				t.Fatalf("%s: %s depends on when the first player comes", name, day.Date)
			}
			if next := dayAfter(last, day.Ends, zone); next.Number != last.Number+2 {
				t.Fatalf("%s: nobody came on %s, and that breaks no streak", name, day.Date)
			}
			last = day
		}
	}
}

func TestAChangeOfZoneRepeatsNoDateAndSkipsNoNumber(t *testing.T) {
	for _, from := range zones {
		for _, to := range zones {
			last := dayAfter(Day{}, newYear, zoneOf(from))
			for range 3 {
				day := dayAfter(last, last.Ends, zoneOf(to))
				if length := day.Ends.Sub(last.Ends); day.Date <= last.Date || day.Number != last.Number+1 || length < shortestDay/2 {
					t.Errorf("%s to %s: %s (%d) lasts %v, after %s (%d)", from, to, day.Date, day.Number, length, last.Date, last.Number)
				}
				last = day
			}
		}
	}
}
