package tui_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"clawa/home/hometest"
	"clawa/tui/tuitest"
)

// BenchmarkKeyToFrame reports the 95th percentile from a key to its frame, on every screen.
func BenchmarkKeyToFrame(b *testing.B) {
	h := hometest.Copy(b)
	term := tuitest.Start(b, h, 160, 45)
	term.Wait("Nothing waits")
	term.Gone("checking the vault")
	for i := range 20 {
		hometest.Write(b, h, fmt.Sprintf("memory/new/%d.md", i), strings.Repeat("A new line to review.\n", 200))
	}
	term.Wait("Review 20")
	const stroll = "down down down pgdown tab down down pgdown pgup up tab up end home"
	for _, story := range [][2]string{
		{"home", "1 " + stroll + " tab"}, {"documents", "2 " + stroll}, {"memory", "3 down right down right esc " + stroll},
		{"next-call", "4 " + stroll}, {"review", "5 s " + stroll}, {"rooms", "6 " + stroll}, {"crew", "7 " + stroll},
		{"palette", "ctrl+k g a t e w a y down pgdown esc"}, {"search", "/ t h e space g a t e down down pgdown esc"}, {"help", "? down pgdown esc"},
	} {
		b.Run(story[0], func(b *testing.B) {
			term.Frames()
			for b.Loop() {
				for key := range strings.FieldsSeq(story[1]) {
					term.Press(key)
					time.Sleep(15 * time.Millisecond) // Twice as fast as a held key repeats.
				}
			}
			frames := slices.Sorted(slices.Values(term.Frames()))
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(frames[len(frames)*95/100].Seconds()*1000, "p95-ms")
			b.ReportMetric(frames[len(frames)-1].Seconds()*1000, "worst-ms")
		})
	}
}
