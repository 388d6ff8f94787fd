package main

import (
	"bufio"
	"fmt"
	"strconv"
	"strings"

	"clawa/home"
	"clawa/home/audience"
	"clawa/home/trust"
	"clawa/memory/plain"
)

// offerVoice asks which sections the first room should see.
func offerVoice(a *app, h *home.Home, tier trust.Tier) error {
	if !a.interactive() {
		fmt.Fprintln(a.stderr, "This is the first room that sees only shared text. Choose what to share on the Rooms screen: run `clawa` and press 6.")
		return nil
	}
	fmt.Fprintln(a.stderr, audience.VoiceAdvice)
	answers, scanner := bufio.NewReader(a.stdin), h.Scanner()
	for _, file := range audience.Voice(h, audience.Survey(h)) {
		fmt.Fprintf(a.stderr, "\n%s\n", plain.Line(file.Path))
		wanted := make([]bool, len(file.Sections))
		for i, section := range file.Sections {
			fmt.Fprintf(a.stderr, "%4d%s%s", i+1, strings.Repeat("  ", section.Level), plain.Line(scanner.Screen(section.Text)))
			if wanted[i] = file.Shows(tier, section.Line); wanted[i] {
				fmt.Fprint(a.stderr, " (shared)")
			}
			fmt.Fprintln(a.stderr)
		}
		fmt.Fprintf(a.stderr, "Numbers of the sections to share with %v (enter adds none): ", tier)
		answer, _ := answers.ReadString('\n')
		if err := shareSections(h, file, tier, wanted, answer); err != nil {
			return fmt.Errorf("the room is admitted, but %w; choose what to share on the Rooms screen", err)
		}
	}
	fmt.Fprintln(a.stderr)
	return nil
}

func shareSections(h *home.Home, file audience.Shared, tier trust.Tier, wanted []bool, numbers string) error {
	chosen := strings.Fields(strings.ReplaceAll(numbers, ",", " "))
	if len(chosen) == 0 {
		return nil
	}
	for _, word := range chosen {
		n, err := strconv.Atoi(word)
		if err != nil || n < 1 || n > len(wanted) {
			return fmt.Errorf("%q is not the number of a section", word)
		}
		wanted[n-1] = true
	}
	plan, err := audience.PlanSections(h, file, tier, wanted)
	if err != nil {
		return err
	}
	return plan.Apply()
}
