package pulse_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"
	_ "time/tzdata"

	"clawa/home"
	"clawa/home/hometest"
	"clawa/home/pulse"
)

func file(lines string) string { return "---\ntitle: T\n" + lines + "\n---\nDo it.\n" }

// reviewed makes a home whose baseline holds a pulse for each id.
func reviewed(t testing.TB, pulses map[string]string) *home.Home {
	files := hometest.Files{}
	for id, lines := range pulses {
		files["pulses/"+id+"/PULSE.md"] = file(lines)
	}
	h := hometest.New(t, files)
	if _, err := h.Ledger(); err != nil {
		t.Fatal(err)
	}
	return h
}

func berlin(t *testing.T, text string) time.Time {
	zone, _ := time.LoadLocation("Europe/Berlin")
	at, err := time.ParseInLocation("2006-01-02 15:04", text, zone)
	if err != nil {
		t.Fatal(err)
	}
	return at
}

func idle(string) bool { return false }

// runs plays serve between two times, sleeping exactly as long as it is told to.
func runs(t *testing.T, h *home.Home, from, to string) string {
	t.Helper()
	var log []string
	for now := berlin(t, from); !now.IsZero() && now.Before(berlin(t, to)); {
		due, next, err := pulse.Claim(h, now, idle)
		if err != nil {
			t.Fatal(err)
		}
		for _, p := range due {
			log = append(log, p.ID+now.Format(" 02 15:04"))
		}
		if len(due) == 0 {
			now = next
		}
	}
	return strings.Join(log, ", ")
}

func TestSchedule(t *testing.T) {
	for _, c := range []struct{ lines, from, to, want string }{
		{"schedule: daily 1:30", "2026-03-28 12:00", "2026-03-31 00:00", "p 29 01:30, p 30 01:30"},
		{"schedule: daily 2:30", "2026-03-28 12:00", "2026-03-31 00:00", "p 29 03:00, p 30 02:30"},
		{"schedule: daily 2:30", "2026-10-24 12:00", "2026-10-27 00:00", "p 25 02:30, p 26 02:30"},
		{"schedule: weekly sun 2:30", "2026-03-23 00:00", "2026-04-06 00:00", "p 29 03:00, p 05 02:30"},
		{"schedule: weekly sun 2:30", "2026-10-19 00:00", "2026-11-02 00:00", "p 25 02:30, p 01 02:30"},
		{"schedule: every 1h", "2026-10-25 00:30", "2026-10-25 04:00", "p 25 01:30, p 25 02:30, p 25 02:30, p 25 03:30"},
		{"schedule: daily 1:00\nquietHours: 22:00-2:30", "2026-03-28 12:00", "2026-03-31 00:00", "p 29 03:00, p 30 02:30"},
		{"schedule: daily 1:00\nquietHours: 22:00-2:30", "2026-10-24 12:00", "2026-10-27 00:00", "p 25 02:30, p 26 02:30"},
		{"schedule: every 4h\nquietHours: 22:00-7:00", "2026-06-01 17:00", "2026-06-02 12:00", "p 01 21:00, p 02 07:00, p 02 11:00"},
		{"schedule: at 2026-06-02 9:00", "2026-06-01 00:00", "2026-07-01 00:00", "p 02 09:00"},
		{"schedule: at 2020-06-02 9:00", "2026-06-01 00:00", "2026-07-01 00:00", ""},
		{"schedule: every 1m\nenabled: false # note", "2026-06-01 00:00", "2026-07-01 00:00", ""},
	} {
		if got := runs(t, reviewed(t, map[string]string{"p": c.lines, "broken": "schedule: ?"}), c.from, c.to); got != c.want {
			t.Errorf("%q: got %q, want %q", c.lines, got, c.want)
		}
	}
}

func TestThePlanIsWhatThenRuns(t *testing.T) {
	for _, lines := range []string{"schedule: daily 2:30", "schedule: every 5h\nquietHours: 22:00-7:00", "schedule: at 2026-03-30 9:00"} {
		h := reviewed(t, map[string]string{"p": lines})
		all, err := pulse.Overview(h, berlin(t, "2026-03-27 12:00"))
		if err != nil {
			t.Fatal(err)
		}
		var plan []string
		for _, at := range all[0].Runs(berlin(t, "2026-04-01 00:00")) {
			plan = append(plan, at.Format("p 02 15:04"))
		}
		if got := runs(t, h, "2026-03-27 12:00", "2026-04-01 00:00"); got == "" || got != strings.Join(plan, ", ") {
			t.Errorf("%q: planned %q, ran %q", lines, plan, got)
		}
	}
}

func TestDowntimeGivesOneLateRunFromPiClawasState(t *testing.T) {
	h := reviewed(t, map[string]string{"p": "schedule: daily 9:00"})
	hometest.Write(t, h, pulse.StatePath, fmt.Sprintf(`{"pulses":{"main:p":{"lastRunAt":%d},"main:gone":{"lastRunAt":1}}}`, berlin(t, "2026-05-01 09:00").UnixMilli()))
	if got := runs(t, h, "2026-06-01 15:00", "2026-06-02 12:00"); got != "p 01 15:00, p 02 09:00" {
		t.Errorf("got %q", got)
	}
	if state := hometest.Read(t, h, pulse.StatePath); !strings.Contains(state, `"daily:2026-06-02:9:0"`) || strings.Contains(state, "gone") {
		t.Errorf("state: %s", state)
	}
}

func TestADamagedStateFileIsReportedAndKept(t *testing.T) {
	h := reviewed(t, map[string]string{"p": "schedule: every 1m"})
	hometest.Write(t, h, pulse.StatePath, `{"pulses": {`)
	if _, _, err := pulse.Claim(h, time.Now(), idle); err == nil || hometest.Read(t, h, pulse.StatePath) != `{"pulses": {` {
		t.Errorf("got %v", err)
	}
	if all, err := pulse.Overview(h, time.Now()); len(all) != 1 || !strings.Contains(fmt.Sprint(err), pulse.StatePath) {
		t.Errorf("got %d pulses, and %v", len(all), err)
	}
}

func TestHeldUntilReviewed(t *testing.T) {
	h := reviewed(t, map[string]string{"asks": "schedule: daily 9:00\ntools: bash", "changed": "schedule: daily 9:00", "resaved": "schedule: manual"})
	hometest.Write(t, h, "pulses/changed/PULSE.md", file("schedule: daily 9:00")+"And more.\n")
	hometest.Write(t, h, "pulses/new/pulse.md", file("schedule: daily 9:00"))
	hometest.Write(t, h, "pulses/resaved/PULSE.md", "\ufeff"+strings.ReplaceAll(file("schedule: manual"), "\n", "\r\n"))
	if got := runs(t, h, "2026-06-01 08:00", "2026-06-03 00:00"); got != "" {
		t.Fatalf("ran %q", got)
	}

	// Switching it off and on is no way round the review.
	p, _ := pulse.Find(h, "asks")
	if err := errors.Join(pulse.SetEnabled(h, p, false), pulse.SetEnabled(h, p, true)); err != nil {
		t.Fatal(err)
	}
	p, _ = pulse.Find(h, "pulse:main:asks")
	if _, err := pulse.Run(t.Context(), h, p); !errors.Is(err, home.ErrRefused) || p.Room().Has("bash") {
		t.Fatalf("got %v in %+v", err, p.Room())
	}

	ledger, _ := h.Ledger()
	items, err := ledger.Queue()
	if err != nil || ledger.Decide("accept", items[0].Accept()) != nil {
		t.Fatal(err)
	}
	if p, _ = pulse.Find(h, "asks"); !p.Room().Has("bash") {
		t.Errorf("after review: %+v", p.Room())
	}
	if got := runs(t, h, "2026-06-03 00:00", "2026-06-03 01:00"); got != "asks 03 00:00" {
		t.Errorf("after review it ran %q", got)
	}
}

func TestCreate(t *testing.T) {
	h := reviewed(t, nil)
	for _, want := range []string{"cafe-brief", "cafe-brief-2"} {
		if _, err := pulse.Create(h, "Café: brief\n", "every 2h", "Go."); err != nil {
			t.Fatal(err)
		}
		if p, err := pulse.Find(h, want); err != nil || p.Status() != pulse.On || p.Title != "Café: brief" || p.Body != "Go." {
			t.Errorf("got %+v, %v", p, err)
		}
	}
	if _, err := pulse.Find(h, "café: brief"); err == nil || !strings.Contains(err.Error(), "say which") {
		t.Errorf("an ambiguous title: %v", err)
	}
}

func BenchmarkClaim(b *testing.B) {
	for _, n := range []int{10, 100} {
		pulses := map[string]string{}
		for i := range n {
			pulses[fmt.Sprint("p", i)] = "schedule: every 9d\nquietHours: 22:00-7:00"
		}
		h := reviewed(b, pulses)
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				if _, _, err := pulse.Claim(h, time.Now(), idle); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
